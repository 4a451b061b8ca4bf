#include "host_array.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace clients {
namespace {

template <std::size_t width>
void gather(char* to, const char* from, const int* origins, std::size_t count, int first) {
  static constexpr std::array<char, width> zero{};
  for (std::size_t i = 0; i < count; ++i) {
    const char* const source =
        origins[i] < first ? zero.data() : from + (origins[i] - first) * width;
    std::memcpy(to + i * width, source, width);
  }
}

}  // namespace

void HostArray::copy_to(void* target, std::size_t offset, std::size_t length) const {
  if (length == 0) return;
  const auto* const from = static_cast<const char*>(elements_.get());
  if (!origins_) {
    std::memcpy(target, from + offset, length);
    return;
  }
  const auto routine = width_ == 4 ? gather<4> : (width_ == 8 ? gather<8> : gather<16>);
  routine(static_cast<char*>(target), from, origins_.get() + offset / width_, length / width_,
          first_);
}

bool HostArray::equals(const void* other, std::size_t offset, std::size_t length) const {
  std::array<char, 1 << 14> own{};
  for (std::size_t done = 0; done < length; done += own.size()) {
    const std::size_t count = std::min(own.size(), length - done);
    copy_to(own.data(), offset + done, count);
    if (std::memcmp(own.data(), static_cast<const char*>(other) + done, count) != 0) return false;
  }
  return true;
}

}  // namespace clients
