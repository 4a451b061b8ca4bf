// A file that takes the place of an older one only when all of it has reached the disk.
#ifndef SPARSEBRIDGE_CPP_DETAIL_OUTPUT_FILE_HPP
#define SPARSEBRIDGE_CPP_DETAIL_OUTPUT_FILE_HPP

#include <sparsebridge/cpp/error.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

namespace sparsebridge::detail {

[[noreturn]] inline void fail_on_file(const std::filesystem::path& path, int error) {
  throw Error(HIPSPARSE_STATUS_EXECUTION_FAILED,
              path.string() + ": " + std::generic_category().message(error));
}

// The folder in /proc of the process or thread whose descriptor `path` names, or else empty.
inline std::filesystem::path descriptor_owner(const std::filesystem::path& path) {
  std::error_code error;
  const auto folder = std::filesystem::canonical(path.parent_path() / ".", error);
  const bool is_descriptor = folder.filename() == "fd" && folder.native().rfind("/proc/", 0) == 0;
  return is_descriptor ? folder.parent_path() : std::filesystem::path();
}

class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path) : path_(path), target_(path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status older = fs::status(path, error);
    if (!fs::status_known(older)) fail_on_file(path_, error.value());
    while (descriptor_owner(target_).empty() && fs::is_symlink(target_, error)) {
      target_ = target_.parent_path() / fs::read_symlink(target_, error);
      if (error) fail_on_file(path_, error.value());
    }
    if (const fs::path owner = descriptor_owner(target_); !owner.empty()) {
      open_descriptor(owner);
      return;
    }
    // A pipe or a device has nothing to lose, and must not be replaced.
    if (fs::exists(older) && !fs::is_regular_file(older)) {
      file_.reset(std::fopen(path.c_str(), "wb"));
      require(file_ != nullptr);
      return;
    }
    require(!fs::exists(older) || access(path.c_str(), W_OK) == 0);
    for (int attempt = 0; file_ == nullptr; ++attempt) {
      draft_ = target_.parent_path() /
               (".sparsebridge-" + std::to_string(getpid()) + "-" + std::to_string(attempt));
      file_.reset(std::fopen(draft_.c_str(), "wbx"));
      require(file_ != nullptr || errno == EEXIST);
    }
    // Before anything private is in it. Some file systems have no permissions to set.
    if (fs::exists(older)) fs::permissions(draft_, older.permissions(), error);
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() {
    if (!draft_.empty()) (void)std::remove(draft_.c_str());
  }

  void write(const std::string& text) {
    require(std::fwrite(text.data(), 1, text.size(), file_.get()) == text.size());
  }

  void commit() {
    require(std::fflush(file_.get()) == 0);
    // Some file systems report a full disk only now.
    require(draft_.empty() || fsync(fileno(file_.get())) == 0);
    require(std::fclose(file_.release()) == 0);
    require(draft_.empty() || std::rename(draft_.c_str(), target_.c_str()) == 0);
    draft_.clear();
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { (void)std::fclose(file); }
  };

  // Whoever opened it has chosen where the text goes, and may write before and after it.
  void open_descriptor(const std::filesystem::path& owner) {
    std::error_code error;
    // Another process's position in a file cannot be shared. The threads of this one are its tasks.
    if (!std::filesystem::exists("/proc/self/task" / owner.filename(), error)) {
      file_.reset(std::fopen(target_.c_str(), "ab"));
      require(file_ != nullptr);
      return;
    }
    const std::string name = target_.filename();
    int descriptor = -1;
    const char* const end = name.data() + name.size();
    if (std::from_chars(name.data(), end, descriptor).ptr != end) fail_on_file(path_, ENOENT);
    if ((fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) fail_on_file(path_, EBADF);
    require(descriptor != STDOUT_FILENO || std::fflush(stdout) == 0);
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    require(copy >= 0);
    file_.reset(fdopen(copy, "wb"));
    if (file_ != nullptr) return;
    const int cause = errno;
    close(copy);
    fail_on_file(path_, cause);
  }

  void require(bool has_worked) const {
    if (!has_worked) fail_on_file(path_, errno);
  }

  std::filesystem::path path_;
  std::filesystem::path target_;  // With links followed.
  std::filesystem::path draft_;
  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace sparsebridge::detail

#endif
