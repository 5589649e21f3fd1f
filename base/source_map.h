#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/name.h"
#include "base/source_file.h"

namespace headwater {

/// Where a part of the rendered text comes from.
struct Origin {
  Location location;      ///< In the rendered template: the text itself, or the expression that printed it.
  bool is_exact = false;  ///< `location` holds the very same text.
  Location in_macro;      ///< The text or expression in the macro that produced it. No file if none did.
  Name macro;
};

/// Leads from rendered text back to the template.
class SourceMap {
 public:
  /// Where an object with a `tag` was printed.
  struct Tagged {
    Span span;
    Name tag;
  };

  class Builder;

  SourceMap() = default;
  /// The map of text that is `source` as it stands.
  static SourceMap identity(const Location& source);

  /// A span over several pieces leads from the start of the first to the end of the last. An empty span is
  /// a position, and may be the end of the text.
  Origin origin_of(Span rendered) const;
  /// Where the character at an offset in the template's file first appears, if it is literal text that was
  /// printed.
  std::optional<std::uint32_t> rendered_offset(std::uint32_t source_offset) const;
  /// All that the innermost expression around an offset in the template's file printed, the first time.
  std::optional<Span> printed_by(std::uint32_t source_offset) const;
  /// For a template that was a copy of `file`, with some of its characters replaced.
  void point_into(SourceFilePtr file) { source_.file = std::move(file); }
  /// In the order of the text.
  const std::vector<Tagged>& tagged() const { return tagged_; }

 private:
  struct Piece {
    std::uint32_t begin;  ///< In the rendered text. It ends where the next one begins.
    Span source;
    Span in_macro;
    std::uint16_t macro;  ///< A position in `macros_` plus one, or zero.
    bool is_literal;
    bool is_literal_in_macro;
  };
  struct MacroFile {
    Name macro;
    SourceFilePtr file;
  };

  const Piece& piece_at(std::uint32_t offset) const;
  std::uint32_t end_of(const Piece& piece) const;

  Location source_;
  std::uint32_t size_ = 0;
  std::vector<Piece> pieces_;
  std::vector<MacroFile> macros_;
  std::vector<Tagged> tagged_;
};

/// Puts a map together while a template language writes its output from left to right.
class SourceMap::Builder {
 public:
  /// Where a piece of the output was written.
  struct Written {
    Span span;
    bool is_literal = false;  ///< The piece is a copy of the text that starts at `span.begin`.
  };

  /// `source` is the outermost template. `expected_pieces` only saves allocations.
  explicit Builder(Location source, std::size_t expected_pieces = 0);

  /// Starts a piece at an offset of the output. The first starts at 0, and each ends where the next starts.
  void add(std::uint32_t begin, Written in_template);
  /// Says that a macro, which is defined in `file`, produced the piece that was added last.
  void attribute_to_macro(Name macro, const SourceFilePtr& file, Written in_macro);
  /// Tags are added in the order of the text.
  void add_tag(Tagged tagged) { map_.tagged_.push_back(tagged); }
  /// `size` is that of the whole output.
  SourceMap finish(std::size_t size) &&;

 private:
  SourceMap map_;
};

}  // namespace headwater
