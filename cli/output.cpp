#include "cli/output.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <ostream>
#include <random>
#include <ranges>
#include <string>
#include <vector>

#include "base/format.h"

namespace headwater::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

struct Handler {
  int signal;
  void (*previous)(int);
};

constexpr std::array<Handler, 3> kEndingSignals = {{{SIGINT}, {SIGTERM}, {SIGHUP}}};

std::string scratch_name(const fs::path& beside) {
  return formatted("{}.{:08x}.tmp", beside.string(), std::random_device()());
}

/// A file that is removed when it goes out of scope, or when a signal ends the program first.
class ScratchFile {
 public:
  explicit ScratchFile(const fs::path& beside) : path_(scratch_name(beside)) {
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
  static void remove_and_stop(int signal) {
    std::remove(current_path);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }

  static inline std::atomic<const char*> current_path;

  std::string path_;
  std::array<Handler, 3> handlers_ = kEndingSignals;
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

/// Changes to files that are taken back unless they are committed. No signal ends the program meanwhile.
class Transaction {
 public:
  Transaction() {
    for (auto& [signal, previous] : handlers_) previous = std::signal(signal, SIG_IGN);
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    std::error_code error;
    for (const Move& move : std::span(moves_).first(done_) | std::views::reverse)
      fs::rename(move.to, move.from, error);
    // What could not be moved back is the only copy.
    for (const fs::path& path : error ? std::vector<fs::path>() : scratch_) fs::remove(path, error);
    for (const auto& [signal, previous] : handlers_) std::signal(signal, previous);
  }

  std::error_code prepare(const FileContent& file) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(file.path, error);  // A link keeps pointing at its file.
    if (error) return error;
    if (file.replaces != file.path && fs::exists(target, error))
      return std::make_error_code(std::errc::file_exists);
    const fs::path scratch = scratch_.emplace_back(scratch_name(target));
    error = write_directly(scratch.string(), "wbx", [&](std::ostream& out) { out << file.bytes; });
    if (!error && !file.replaces.empty()) {
      const fs::path& old = file.replaces == file.path ? target : file.replaces;
      const fs::perms rights = fs::status(old, error).permissions();
      if ((rights & fs::perms::owner_write) == fs::perms::none)
        return std::make_error_code(std::errc::permission_denied);
      if (!error) fs::permissions(scratch, rights, error);
      moves_.push_back({old, scratch_.emplace_back(scratch_name(old)), file.path});
    }
    moves_.push_back({scratch, target, file.path});
    return error;
  }

  std::expected<void, WriteError> commit() {
    for (std::error_code error; done_ < moves_.size(); ++done_) {
      fs::rename(moves_[done_].from, moves_[done_].to, error);
      if (error) return std::unexpected(WriteError{moves_[done_].subject, error});
    }
    done_ = 0;
    return {};
  }

 private:
  struct Move {
    fs::path from;
    fs::path to;
    fs::path subject;
  };

  std::vector<Move> moves_;
  std::size_t done_ = 0;  ///< How many of them there are to take back.
  std::vector<fs::path> scratch_;
  std::array<Handler, 3> handlers_ = kEndingSignals;
};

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

std::expected<void, WriteError> write_files(std::span<const FileContent> files) {
  Transaction transaction;
  for (const FileContent& file : files) {
    if (const std::error_code error = transaction.prepare(file))
      return std::unexpected(WriteError{file.path, error});
  }
  return transaction.commit();
}

}  // namespace headwater::cli
