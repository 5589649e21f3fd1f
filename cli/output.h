#pragma once

#include <cstdio>
#include <expected>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <streambuf>
#include <string>
#include <system_error>

namespace headwater::cli {

/// Lets a stream write to a C file, and remembers why that failed, which a stream cannot tell.
class FileBuffer final : public std::streambuf {
 public:
  explicit FileBuffer(std::FILE* file) : file_(file) {}

  std::error_code error() const { return error_; }

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;
  int sync() override;
  /// Keeps the first failure.
  bool check(bool succeeded);

  std::FILE* file_;
  std::error_code error_;
};

/// Replaces the file with what `write` writes, all at once: a failure or Ctrl-C leaves the old one as it was.
/// A device or a pipe is written directly.
std::error_code write_file(const std::filesystem::path& path,
                           const std::function<void(std::ostream&)>& write);

struct FileContent {
  std::filesystem::path path;
  std::string bytes;
  /// The file whose place it takes, which is then gone. It is `path` itself for an edit, and empty for a new
  /// file.
  std::filesystem::path replaces;
};

struct WriteError {
  std::filesystem::path path;
  std::error_code error;
};

/// Writes all or none. Each is written in full under another name before the first one takes its place.
std::expected<void, WriteError> write_files(std::span<const FileContent> files);

}  // namespace headwater::cli
