#include "operands.hpp"

#include <rocsparse/rocsparse.h>

#include <algorithm>
#include <sstream>

#include "runtime.hpp"
#include "trace.hpp"

namespace amd_trace {
namespace {

using clients::check;

constexpr std::size_t array_bytes = 8 << 10;
constexpr std::size_t workspace_bytes = 256 << 10;
constexpr double threshold = 0.375;

}  // namespace

Operands::Operands(std::size_t precision, std::string_view flipped, bool on_device)
    : letter_("sdcz"[precision]) {
  add_sizes_and_enumerators(precision, flipped);
  add_arrays();
  add_descriptors();
  void* const scalar = word("threshold").ours.address;
  if (letter_ == 's') *static_cast<float*>(scalar) = threshold;
  if (letter_ == 'd') *static_cast<double*>(scalar) = threshold;

  words_["mode"].traced = on_device ? "on_device" : "";
  if (on_device) check(hipsparseSetPointerMode(handle_, HIPSPARSE_POINTER_MODE_DEVICE));
  check(hipsparseSetStream(handle_, word("stream").ours.as<hipStream_t>()));
  check(sparsebridgeSetRoute(handle_, SPARSEBRIDGE_ROUTE_VENDOR));
  check(sparsebridgeSetCheckedMode(handle_, 0));
}

void Operands::add_number(const std::string& name, double ours, double theirs) {
  words_[name] = {{ours}, (std::ostringstream() << theirs).str()};
}

void Operands::add_sizes_and_enumerators(std::size_t precision, std::string_view flipped) {
  const std::map<std::string, double> numbers{
      {"m", 13},       {"n", 17},    {"nnz", 11},          {"ld", 19},
      {"width", 7},    {"rowsA", 3}, {"columnsA", 4},      {"rowsC", 5},
      {"columnsC", 6}, {"0", 0},     {"tolerance", 0.625}, {"percentage", 40}};
  for (const auto& [name, value] : numbers) add_number(name, value, value);

  add_number("zero", HIPSPARSE_INDEX_BASE_ZERO, rocsparse_index_base_zero);
  add_number("one", HIPSPARSE_INDEX_BASE_ONE, rocsparse_index_base_one);
  add_number("by_row", HIPSPARSE_DIRECTION_ROW, rocsparse_direction_row);
  add_number("by_column", HIPSPARSE_DIRECTION_COLUMN, rocsparse_direction_column);
  add_number("row_major", HIPSPARSE_ORDER_ROW, rocsparse_order_row);
  add_number("column_major", HIPSPARSE_ORDER_COL, rocsparse_order_column);
  add_number("symbolic", HIPSPARSE_ACTION_SYMBOLIC, rocsparse_action_symbolic);
  add_number("numeric", HIPSPARSE_ACTION_NUMERIC, rocsparse_action_numeric);
  add_number("i32", HIPSPARSE_INDEX_32I, rocsparse_indextype_i32);
  add_number("i64", HIPSPARSE_INDEX_64I, rocsparse_indextype_i64);
  add_number("type", std::array{HIP_R_32F, HIP_R_64F, HIP_C_32F, HIP_C_64F}[precision],
             std::array{rocsparse_datatype_f32_r, rocsparse_datatype_f64_r,
                        rocsparse_datatype_f32_c, rocsparse_datatype_f64_c}[precision]);

  const auto either = [&](const char* name, const char* usual, const char* other) {
    words_[name] = word(flipped == name ? other : usual);
  };
  either("baseA", "zero", "one");
  either("baseC", "zero", "one");
  either("direction", "by_row", "by_column");
  either("order", "column_major", "row_major");
  either("offset_type", "i32", "i64");
  words_["other_order"] = word(flipped == "order" ? "column_major" : "row_major");
}

void Operands::add_arrays() {
  for (const std::string& name :
       split("A.values A.offsets A.indices A.rows C.values C.offsets C.indices C.rows dense "
             "permutation counts total threshold bytes workspace stream",
             ' ')) {
    void* const array = runtime().allocate(name == "workspace" ? workspace_bytes : array_bytes);
    words_[name] = {{0, array}, name};
    names_[array] = name;
  }
  words_["null"].traced = "0";
  // Both libraries read offsets back. These put every entry in the first row of any matrix.
  for (const std::string matrix : {"A", "C"}) {
    auto* const offsets = word(matrix + ".offsets").ours.as<int*>();
    offsets[0] = word("base" + matrix).ours.as<int>();
    std::fill(offsets + 1, offsets + 100, offsets[0] + word("nnz").ours.as<int>());
  }
}

template <class Object, class Destroy>
void Operands::add_object(const std::string& name, const Function& create, const std::string& words,
                          Destroy destroy) {
  Object object = nullptr;
  check(create(values_of({0, static_cast<void*>(&object)}, words)));
  objects_.emplace_back(object, destroy);
  words_[name].ours.address = object;
}

void Operands::add_descriptors() {
  for (const std::string matrix : {"A", "C"}) {
    add_object<void*>(matrix, hipsparseCreateMatDescr, "", hipsparseDestroyMatDescr);
    check(Function(hipsparseSetMatIndexBase)(values_of(word(matrix).ours, "base" + matrix)));
  }
  add_object<pruneInfo_t>("prune_info", hipsparseCreatePruneInfo, "", hipsparseDestroyPruneInfo);
  add_object<void*>("Csr", hipsparseCreateCsr,
                    "m n nnz A.offsets A.indices A.values offset_type i32 baseA type",
                    hipsparseDestroySpMat);
  add_object<void*>("Csc64", hipsparseCreateCsc,
                    "m n nnz A.offsets A.indices A.values i64 i64 baseA type",
                    hipsparseDestroySpMat);
  add_object<void*>("Coo", hipsparseCreateCoo,
                    "m n nnz A.rows A.indices A.values offset_type baseA type",
                    hipsparseDestroySpMat);
  add_object<void*>("DnMat", hipsparseCreateDnMat, "m n ld dense type order",
                    hipsparseDestroyDnMat);
  add_object<void*>("SpVec64", hipsparseCreateSpVec, "n nnz A.indices A.values i64 baseA type",
                    hipsparseDestroySpVec);
  add_object<void*>("SpVec", hipsparseCreateSpVec, "n nnz A.indices A.values i32 baseA type",
                    hipsparseDestroySpVec);
  add_object<void*>("DnVec", hipsparseCreateDnVec, "n dense type", hipsparseDestroyDnVec);
}

const Operands::Word& Operands::word(const std::string& name) const {
  if (!words_.contains(name)) throw std::logic_error("no operand is called " + name);
  return words_.at(name);
}

std::vector<Argument> Operands::values_of(Argument first, const std::string& words) const {
  std::vector<Argument> values{first};
  for (const std::string& name : split(words, ' ')) {
    if (!name.ends_with(':')) values.push_back(word(name).ours);
  }
  return values;
}

std::vector<Argument> Operands::arguments(const std::string& words) const {
  return values_of({0, handle_.get()}, words);
}

std::string Operands::as_traced(const std::string& calls, bool by_spies) const {
  std::string text;
  for (const std::string& call : split(calls, ';')) {
    std::vector<std::string> words = split(call, ' ');
    std::replace(words[0].begin(), words[0].end(), '?', letter_);
    if (by_spies) text += words[0];
    for (std::string name : std::span(words).subspan(1)) {
      if (name.starts_with('(')) name = by_spies ? name.substr(1, name.size() - 2) : "";
      const std::string& traced = words_.contains(name) ? word(name).traced : name;
      if (!traced.empty()) text += " " + traced;
    }
    text += ";\n";
  }
  return text;
}

std::string Operands::name_of(const void* address) const {
  if (address == nullptr) return "null";
  const void* const start = runtime().allocation_of(address);
  if (start == nullptr) return "local";
  if (!names_.contains(start)) return "scratch";
  const std::string& name = names_.at(start);
  return address == start || name == "workspace" ? name : "inside:" + name;
}

}  // namespace amd_trace
