#include "trace.hpp"

#include <rocsparse/rocsparse.h>

#include <cstdio>
#include <map>
#include <sstream>
#include <utility>

namespace amd_trace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

Trace read_trace(const std::string& log, const std::function<std::string(const void*)>& name_of) {
  std::map<std::string, std::string> descriptors;
  const auto words_of = [&](const std::vector<std::string>& fields, std::size_t first) {
    std::string words;
    for (std::size_t k = first; k < fields.size(); ++k) {
      void* address = nullptr;
      if (descriptors.contains(fields[k])) {
        words += " {" + descriptors[fields[k]] + " }";
      } else if (fields[k].starts_with("0x") &&
                 std::sscanf(fields[k].c_str(), "%p", &address) == 1) {
        words += " " + name_of(address);
      } else {
        words += " " + fields[k];
      }
    }
    return words;
  };

  Trace trace;
  std::string handle;
  std::string stream = "the default stream";
  std::string mode;
  std::vector<std::string> ours;  // The latest call that a spy saw.
  bool awaits_own_line = false;
  for (const std::string& line : split(log, '\n')) {
    const std::vector<std::string> fields = split(line, ',');
    if (fields[0] == ">made") {
      const std::string kind = split(ours[0], '_')[2];  // As in rocsparse_create_csr_descr.
      if (kind == "handle") handle = fields[1];
      descriptors[fields[1]] = kind == "mat" ? "" : " " + kind + words_of(ours, 2);
    } else if (line.starts_with('>')) {
      ours = fields;
      trace.routines.insert(ours[0].substr(1));
      const std::string routine = ours[0].substr(ours[0].find('_') + 1);
      const bool sets = routine.find("set_") != std::string::npos;
      awaits_own_line = !sets && ours[1] == handle && routine != "get_version";
      if (awaits_own_line) {
        trace.spied += routine + words_of(ours, 2).append(mode) + ";\n";
        trace.streams.insert(stream);
      } else if (routine == "set_stream") {
        stream = words_of(ours, 2).substr(1);
      } else if (routine == "set_pointer_mode") {
        mode = ours.at(2) == std::to_string(rocsparse_pointer_mode_device) ? " on_device" : "";
      } else if (routine == "spmv_set_input") {
        descriptors[ours[2]] += " " + ours[3] + " " + ours.back();
      } else if (sets && ours[1] != handle) {
        descriptors[ours[1]] += words_of(ours, 2);
      } else if (routine.starts_with("destroy_")) {
        descriptors.erase(ours[1]);  // Something else may get its address.
      }
    } else if (std::exchange(awaits_own_line, false)) {
      trace.own += words_of(fields, 1) + mode + ";\n";
    }
  }
  return trace;
}

}  // namespace amd_trace
