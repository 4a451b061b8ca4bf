#include "replaced_file.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <stdexcept>

namespace clients::bench {

namespace fs = std::filesystem;

ReplacedFile::ReplacedFile(const std::string& name) : name_(name) {
  std::error_code error;
  const fs::file_status status = fs::status(name, error);
  if (is_directory(status)) fail(std::strerror(EISDIR));
  // Renaming would replace a device or a pipe, and would not heed a file's permissions.
  if (exists(status) && !is_regular_file(status)) fail("it is not a regular file");
  if (exists(status) && access(name.c_str(), W_OK) != 0) fail(std::strerror(errno));
  path_ = fs::weakly_canonical(fs::current_path() / name, error);
  if (error) fail(error.message());
  fs::remove(write_beside("\n"));
}

void ReplacedFile::write(const std::string& text) const {
  const fs::path temporary = write_beside(text);
  std::error_code error;
  if (const fs::file_status old = fs::status(path_, error); exists(old)) {
    fs::permissions(temporary, old.permissions(), error);
  }
  fs::rename(temporary, path_, error);
  if (!error) return;
  fs::remove(temporary);
  fail(error.message());
}

fs::path ReplacedFile::write_beside(const std::string& text) const {
  fs::path temporary = path_.string() + '.' + std::to_string(getpid()) + ".tmp";
  std::FILE* const file = std::fopen(temporary.c_str(), "wx");
  if (file == nullptr) fail(std::strerror(errno));
  const bool is_written =
      std::fputs(text.c_str(), file) >= 0 && std::fflush(file) == 0 && fsync(fileno(file)) == 0;
  const int error = errno;
  std::fclose(file);
  if (is_written) return temporary;
  fs::remove(temporary);
  fail(std::strerror(error));
}

void ReplacedFile::fail(const std::string& cause) const {
  throw std::runtime_error(name_ + ": " + cause);
}

}  // namespace clients::bench
