// A row says: when this function of ours gets these arguments, rocSPARSE gets those calls.
//
// Both are written in the words of operands.cpp, without the handle. In a call to rocSPARSE:
//   ?          is the precision's letter
//   { ... }    is a descriptor: its base, or its kind and what it was created with and then set to
//   mode       at the end, says that the pointer mode is the caller's; on_device, that it is the
//              device's whatever the caller's; with neither it is the host's
//   (word)     is an argument that rocSPARSE leaves out of its own trace, so only the spy sees it
//   scratch    is device memory of our own, and local is host memory of our own
// A row runs in every precision, and with each two-valued operand flipped in turn. Arguments that
// start with `host:` or `device:` keep to that pointer mode.
#pragma once

#include <sparsebridge/sparsebridge.h>

#include <cstdint>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#define ONE(name) Routine(#name, {name})
#define REAL(prefix, name) Routine(#prefix "_" #name, {prefix##S##name, prefix##D##name})
#define ANY(prefix, name) \
  Routine(#prefix "_" #name, {prefix##S##name, prefix##D##name, prefix##C##name, prefix##Z##name})

namespace amd_trace {

// A number or an address, whichever the parameter is.
struct Argument {
  double number = 0;
  void* address = nullptr;

  template <class Parameter>
  [[nodiscard]] Parameter as() const {
    if constexpr (std::is_pointer_v<Parameter>) {
      return static_cast<Parameter>(address);
    } else if constexpr (std::is_enum_v<Parameter>) {
      return static_cast<Parameter>(static_cast<int>(number));
    } else {
      return static_cast<Parameter>(number);
    }
  }
};

// A function of any signature, with arguments that are chosen at run time.
class Function {
 public:
  template <class... Parameters>
  Function(hipsparseStatus_t (*function)(Parameters...))
      : function_(reinterpret_cast<Erased>(function)),
        call_(call<Parameters...>),
        arity_(sizeof...(Parameters)) {}

  hipsparseStatus_t operator()(std::span<const Argument> arguments) const {
    if (arguments.size() != arity_) throw std::logic_error("the wrong number of arguments");
    return call_(function_, arguments.data());
  }

 private:
  using Erased = void (*)();

  template <class... Parameters>
  static hipsparseStatus_t call(Erased erased, const Argument* arguments) {
    return [&]<std::size_t... position>(std::index_sequence<position...>) {
      return reinterpret_cast<hipsparseStatus_t (*)(Parameters...)>(erased)(
          arguments[position].template as<Parameters>()...);
    }
    (std::index_sequence_for<Parameters...>{});
  }

  Erased function_;
  hipsparseStatus_t (*call_)(Erased, const Argument*);
  std::size_t arity_;
};

struct Routine {
  const char* name;
  std::vector<Function> by_precision;  // Or one for all four.

  Routine(const char* label, std::initializer_list<Function> functions)
      : name(label), by_precision(functions) {}
};

struct Setting {
  const char* own_trace = nullptr;  // Where rocSPARSE traces other arguments than it was given.
  bool follows_row_above = false;   // It needs what that call leaves behind.
  std::uint64_t unwritten = 2;  // What is read where a kernel would have written: a small count.
};

struct Row {
  Routine routine;
  const char* arguments;
  const char* calls;
  Setting setting = {};
};

const std::vector<Row>& table();

}  // namespace amd_trace
