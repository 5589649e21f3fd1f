#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <streambuf>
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

}  // namespace headwater::cli
