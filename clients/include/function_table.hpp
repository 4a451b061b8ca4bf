// The tables of docs/functions.md, which tests hold the library to.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace clients {

struct DocumentedFunction {
  std::string section;
  std::string name;  // With a "?" for the precision.
  std::string nvidia_vendor;
  std::string nvidia_auto;
  std::string amd;
  std::string waits;
};

inline std::vector<DocumentedFunction> documented_functions(const std::filesystem::path& source) {
  std::vector<DocumentedFunction> functions;
  std::ifstream page(source / "docs/functions.md");
  std::string section;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("## ")) section = line.substr(3);
    if (!line.starts_with("| `")) continue;
    std::vector<std::string> cells;
    std::istringstream row(line.substr(1));
    for (std::string cell; std::getline(row, cell, '|');)
      cells.push_back(cell.empty() ? cell : cell.substr(1, cell.size() - 2));
    if (cells.size() != 5 || !cells[0].ends_with('`')) continue;
    functions.push_back(
        {section, cells[0].substr(1, cells[0].size() - 2), cells[1], cells[2], cells[3], cells[4]});
  }
  return functions;
}

}  // namespace clients
