// Arrays in host memory, and the checks that they pass before anything trusts them.
#ifndef SPARSEBRIDGE_CPP_DETAIL_VALIDATE_HPP
#define SPARSEBRIDGE_CPP_DETAIL_VALIDATE_HPP

#include <sparsebridge/cpp/detail/layout.hpp>

#include <cstring>
#include <vector>

namespace sparsebridge::detail {

struct HostArray {
  const void* data = nullptr;
  Size count = 0;
  int bytes = 0;
  const char* name = "";

  // For an array of indices.
  Size operator[](Size position) const {
    if (bytes == 4) return static_cast<const std::int32_t*>(data)[position];
    Size index = 0;  // Copied, since `long` and `long long` do not alias.
    std::memcpy(&index, static_cast<const char*>(data) + position * bytes, sizeof index);
    return index;
  }

  [[noreturn]] void refuse_at(Size position, const std::string& problem) const {
    refuse(std::string(name) + "[" + std::to_string(position) + "] is " +
           std::to_string((*this)[position]) + ", but " + problem);
  }
};

template <class T>
Size length(const std::vector<T>& elements) {
  return static_cast<Size>(elements.size());
}

template <class T>
HostArray host_array(const std::vector<T>& elements, const char* name) {
  return {elements.data(), length(elements), sizeof(T), name};
}

inline void require_count(const HostArray& array, Size count) {
  if (array.count == count) return;
  refuse(std::string(array.name) + " has " + std::to_string(array.count) +
         " elements, but must have " + std::to_string(count));
}

inline void require_range(const HostArray& indices, int base, Size bound, bool has_padding) {
  for (Size k = 0; k < indices.count; ++k) {
    const Size index = indices[k];
    if ((index >= base && index - base < bound) || (has_padding && index == -1)) continue;
    indices.refuse_at(k, index < base ? "must be at least " + std::to_string(base)
                                      : "must be below " + std::to_string(bound + base));
  }
}

inline void require_offsets(const Layout& layout, const HostArray& offsets) {
  if (offsets[0] != layout.base) {
    offsets.refuse_at(0, "must be the base, " + std::to_string(layout.base));
  }
  for (Size k = 1; k < offsets.count; ++k) {
    if (offsets[k] < offsets[k - 1]) offsets.refuse_at(k, "must not be below the one before it");
  }
  if (offsets[offsets.count - 1] != layout.size + layout.base) {
    offsets.refuse_at(offsets.count - 1, "must be " + std::to_string(layout.size + layout.base) +
                                             ", the number of indices plus the base");
  }
}

inline void require_padding_last(const Layout& ell, const HostArray& indices) {
  for (Size k = ell.rows; k < indices.count; ++k) {
    if (indices[k] != -1 && indices[k - ell.rows] == -1) {
      indices.refuse_at(k, "follows the padding of its row");
    }
  }
}

// Whether valid arrays are sorted and have no duplicates.
inline bool is_in_order(const Layout& layout, const HostArray& major, const HostArray& indices) {
  Size line = 0;
  for (Size k = 1; k < indices.count; ++k) {
    if (layout.format == Format::ell) {
      if (k >= layout.rows && indices[k] != -1 && indices[k] <= indices[k - layout.rows]) {
        return false;
      }
    } else if (layout.format == Format::coo) {
      if (std::pair(major[k], indices[k]) <= std::pair(major[k - 1], indices[k - 1])) return false;
    } else {
      while (major[line] - layout.base < k) ++line;
      if (major[line] - layout.base != k && indices[k] <= indices[k - 1]) return false;
    }
  }
  return true;
}

inline void validate(const Layout& layout, const HostArray& major, const HostArray& indices,
                     const HostArray& values) {
  check_layout(layout);
  require_count(major, layout.major_count());
  require_count(indices, layout.index_count());
  require_count(values, layout.value_count());
  if (layout.has_offsets()) require_offsets(layout, major);
  if (layout.format == Format::coo) require_range(major, layout.base, layout.rows, false);
  require_range(indices, layout.base, layout.line_length(), layout.format == Format::ell);
  if (layout.format == Format::ell) require_padding_last(layout, indices);
}

}  // namespace sparsebridge::detail

#endif
