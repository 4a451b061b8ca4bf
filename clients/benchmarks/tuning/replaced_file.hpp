// A file that keeps its old contents until the new ones are all on the disk.
#pragma once

#include <filesystem>
#include <string>

namespace clients::bench {

class ReplacedFile {
 public:
  // It throws if the file could not be written now. It leaves nothing behind.
  explicit ReplacedFile(const std::string& name);

  void write(const std::string& text) const;
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  [[nodiscard]] std::filesystem::path write_beside(const std::string& text) const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::string name_;
  std::filesystem::path path_;  // Absolute, and past any symbolic links.
};

}  // namespace clients::bench
