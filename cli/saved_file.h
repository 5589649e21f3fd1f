#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/project_root.h"

// A file on disk has bytes. The analysis sees its text, which has no byte-order mark and no CRLF.
namespace headwater::cli {

/// A file of a project, and what is to become of it.
struct SavedFile {
  struct Edit {
    std::size_t begin;
    std::size_t end;
    std::string bytes;
  };

  std::string path;  ///< Empty for a new file.
  std::string new_path;
  std::string bytes;
  std::vector<Edit> edits;  ///< In order.

  /// Fails if it is no longer what was analysed.
  static Result<SavedFile> read(const ProjectRoot& root, const SourceFile& analysed);

  /// For a span of the text that comes after those of the earlier edits. Line breaks become the file's own.
  void replace(Span span, std::string_view text);
  std::string new_bytes() const;

  // How far `replace` has come in the bytes and in the text.
  std::size_t byte_offset = 0;
  std::uint32_t text_offset = 0;
};

/// Writes all or none, and none if one has changed since it was read.
Result<void> save_files(const ProjectRoot& root, std::span<const SavedFile> files);

}  // namespace headwater::cli
