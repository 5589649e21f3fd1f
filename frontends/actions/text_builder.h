#pragma once

#include <string>
#include <string_view>

#include "engine/bound_sql.h"

namespace headwater::actions {

/// Puts SQL together from the parts of a file and from text that something in it gave, and keeps the way
/// back.
class TextBuilder {
 public:
  explicit TextBuilder(const Location& source) : file_(source.file), map_(source) {}

  void copy(Span span);
  void print(std::string_view text, Span cause);
  /// For text that `cause` brought from the definition of `macro` in another file.
  void print_from(std::string_view text, Span cause, Name macro, const Location& written);

  const std::string& text() const { return text_; }
  engine::RenderingPtr finish() &&;

 private:
  SourceFilePtr file_;
  SourceMap::Builder map_;
  std::string text_;
  SourceMap::Builder::Written last_;
};

}  // namespace headwater::actions
