// Sequential references for ELL and HYB.
#pragma once

#include "reference.hpp"

namespace clients {

// Padded at the end of each row with index -1 and value 0.
template <class T>
struct Ell {
  int rows = 0;
  int columns = 0;
  int base = 0;
  int width = 0;
  std::vector<int> indices;
  std::vector<T> values;

  [[nodiscard]] std::size_t position(int row, int slot) const {
    return static_cast<std::size_t>(slot) * rows + row;
  }
};

// The entries that do not fit the ELL part follow as triplets, in its base.
template <class T>
struct Hyb {
  Ell<T> ell;
  std::vector<int> coo_rows;
  std::vector<int> coo_columns;
  std::vector<T> coo_values;
};

template <class T>
int host_ell_width(const Csr<T>& csr) {
  int width = 0;
  for (int row = 0; row < csr.rows; ++row) width = std::max(width, csr.end(row) - csr.start(row));
  return width;
}

// Entries past the width are left out.
template <class T>
Ell<T> host_csr_to_ell(const Csr<T>& csr, int width, int base) {
  const std::size_t slots = static_cast<std::size_t>(csr.rows) * width;
  Ell<T> ell{csr.rows, csr.columns, base, width, std::vector(slots, -1), std::vector<T>(slots)};
  for (int row = 0; row < csr.rows; ++row) {
    for (int slot = 0; slot < std::min(width, csr.end(row) - csr.start(row)); ++slot) {
      ell.indices[ell.position(row, slot)] = csr.indices[csr.start(row) + slot] - csr.base + base;
      ell.values[ell.position(row, slot)] = csr.values[csr.start(row) + slot];
    }
  }
  return ell;
}

template <class T>
Csr<T> host_ell_to_csr(const Ell<T>& ell, int base) {
  Csr<T> csr{ell.rows, ell.columns, base, {base}, {}, {}};
  for (int row = 0; row < ell.rows; ++row) {
    for (int slot = 0; slot < ell.width && ell.indices[ell.position(row, slot)] != -1; ++slot) {
      csr.indices.push_back(ell.indices[ell.position(row, slot)] - ell.base + base);
      csr.values.push_back(ell.values[ell.position(row, slot)]);
    }
    csr.offsets.push_back(csr.entries() + base);
  }
  return csr;
}

// The automatic width with a factor of 1, and the largest allowed with 2. Division truncates.
template <class T>
int host_hyb_width(const Csr<T>& csr, long factor) {
  if (csr.rows == 0 || csr.columns == 0) return 0;
  return static_cast<int>((factor * csr.entries() - 1) / csr.rows + 1);
}

template <class T>
Hyb<T> host_csr_to_hyb(const Csr<T>& csr, int width) {
  Hyb<T> hyb{host_csr_to_ell(csr, width, csr.base), {}, {}, {}};
  for (int row = 0; row < csr.rows; ++row) {
    for (int entry = csr.start(row) + width; entry < csr.end(row); ++entry) {
      hyb.coo_rows.push_back(row + csr.base);
      hyb.coo_columns.push_back(csr.indices[entry]);
      hyb.coo_values.push_back(csr.values[entry]);
    }
  }
  return hyb;
}

}  // namespace clients
