#include "cli/output.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <ostream>
#include <random>
#include <string>

#include "base/format.h"

namespace headwater::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

/// A file that is removed when it goes out of scope, or when a signal ends the program first.
class ScratchFile {
 public:
  explicit ScratchFile(const fs::path& beside)
      : path_(formatted("{}.{:08x}.tmp", beside.string(), std::random_device()())) {
    current_path = path_.c_str();
    for (auto& [signal, previous] : handlers_) {
      previous =
          std::signal(signal, remove_and_stop);  // NOLINT(bugprone-signal-handler): `remove` is `unlink`
      if (previous == SIG_IGN) std::signal(signal, SIG_IGN);
    }
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() {
    std::remove(path_.c_str());
    for (const auto& [signal, previous] : handlers_) std::signal(signal, previous);
  }

  const std::string& path() const { return path_; }

 private:
  struct Handler {
    int signal;
    void (*previous)(int);
  };

  static void remove_and_stop(int signal) {
    std::remove(current_path);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }

  static inline std::atomic<const char*> current_path;

  std::string path_;
  std::array<Handler, 3> handlers_ = {{{SIGINT}, {SIGTERM}, {SIGHUP}}};
};

std::error_code write_directly(const std::string& path, const char* mode,
                               const std::function<void(std::ostream&)>& write) {
  std::FILE* const file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return last_error();
  FileBuffer buffer(file);
  std::ostream out(&buffer);
  write(out);
  return std::fclose(file) != 0 && !buffer.error() ? last_error() : buffer.error();
}

}  // namespace

std::streamsize FileBuffer::xsputn(const char* bytes, std::streamsize count) {
  const auto size = static_cast<std::size_t>(count);
  return check(std::fwrite(bytes, 1, size, file_) == size) ? count : 0;
}

FileBuffer::int_type FileBuffer::overflow(int_type byte) {
  if (byte == traits_type::eof()) return traits_type::not_eof(byte);
  return check(std::fputc(byte, file_) != EOF) ? byte : traits_type::eof();
}

int FileBuffer::sync() { return check(std::fflush(file_) == 0) ? 0 : -1; }

bool FileBuffer::check(bool succeeded) {
  if (!succeeded && !error_) error_ = last_error();
  return succeeded;
}

std::error_code write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::error_code error;
  const fs::file_status old_file = fs::status(path, error);
  if (fs::exists(old_file) && !fs::is_regular_file(old_file))
    return write_directly(path.string(), "wb", write);

  const fs::path target = fs::weakly_canonical(path, error);  // A link keeps pointing at its file.
  if (error) return error;
  const ScratchFile scratch(target);
  error = write_directly(scratch.path(), "wbx", write);
  if (!error && fs::exists(old_file)) fs::permissions(scratch.path(), old_file.permissions(), error);
  if (!error) fs::rename(scratch.path(), target, error);
  return error;
}

}  // namespace headwater::cli
