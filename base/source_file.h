#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace headwater {

/// Both count from 1, columns in code points.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;

  friend constexpr auto operator<=>(Position, Position) = default;
};

/// One immutable version of a file, safe to share between threads.
/// Its text has no byte-order mark and ends its lines with `\n`, so no later stage meets either variation.
class SourceFile {
 public:
  SourceFile(std::string path, std::string bytes);

  /// Relative to the project's root, with `/`.
  const std::string& path() const { return path_; }
  std::string_view text() const { return text_; }
  Span whole() const { return span_at(0, text_.size()); }

  /// An offset past the end gives the end.
  Position position_of(std::uint32_t offset) const;
  std::uint32_t line_count() const;
  /// The line without its `\n`; `line` counts from 1.
  Span line_span(std::uint32_t line) const;

 private:
  static constexpr std::uint32_t kBlockBytes = 256;

  const std::vector<std::uint32_t>& line_starts() const;
  std::uint32_t code_points_before(std::uint32_t offset) const;

  std::string path_;
  std::string text_;
  mutable std::once_flag lines_indexed_;
  mutable std::vector<std::uint32_t> line_starts_;
  /// The code points before each block of the text. A generated file may have thousands of findings on one
  /// line, and with these a column costs the same anywhere on it.
  mutable std::vector<std::uint32_t> code_points_by_block_;
};

using SourceFilePtr = std::shared_ptr<const SourceFile>;

SourceFilePtr make_source_file(std::string path, std::string bytes);

/// A place in a file as the user wrote it.
struct Location {
  SourceFilePtr file;  ///< Null for no place.
  Span span;

  Position start() const { return file->position_of(span.begin); }
  Position end() const { return file->position_of(span.end); }
  std::string_view text() const { return span.in(file->text()); }
};

}  // namespace headwater
