#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace headwater::project {

/// Cuts text into fields as leniently as Python's csv module, which decides what dbt sees: a quote counts
/// only at the start of a field, and text may follow the closing one.
class CsvFields {
 public:
  CsvFields(std::string_view text, std::string_view delimiter) : text_(text), delimiter_(delimiter) {}

  bool at_end() const { return offset_ >= text_.size(); }
  std::size_t offset() const { return std::min(offset_, text_.size()); }
  /// Whether the last field ended its row.
  bool row_ended() const { return row_ended_; }
  std::optional<std::size_t> unclosed_quote() const { return unclosed_quote_; }

  void skip_blank_lines() { offset_ = std::min(text_.find_first_not_of('\n', offset_), text_.size()); }

  /// Good until the next call.
  std::string_view next() {
    const bool quoted = !at_end() && text_[offset_] == '"';
    if (quoted) read_quoted();
    const std::size_t start = offset();
    std::size_t end = start;
    while (end < text_.size() && text_[end] != '\n' &&
           (text_[end] != delimiter_.front() || !text_.substr(end).starts_with(delimiter_))) {
      ++end;
    }
    row_ended_ = end == text_.size() || text_[end] == '\n';
    offset_ = end + (row_ended_ ? 1 : delimiter_.size());
    const std::string_view bare = text_.substr(start, end - start);
    return quoted ? unquoted_.append(bare) : bare;
  }

 private:
  void read_quoted() {
    const std::size_t opening = offset_;
    unquoted_.clear();
    while (true) {
      const std::size_t quote = text_.find('"', offset_ + 1);
      if (quote == std::string_view::npos) {
        unclosed_quote_ = opening;
        unquoted_ += text_.substr(offset_ + 1);
        offset_ = text_.size();
        return;
      }
      unquoted_ += text_.substr(offset_ + 1, quote - offset_ - 1);
      offset_ = quote + 1;
      if (at_end() || text_[offset_] != '"') return;
      unquoted_ += '"';
    }
  }

  std::string_view text_;
  std::string_view delimiter_;
  std::size_t offset_ = 0;
  bool row_ended_ = false;
  std::optional<std::size_t> unclosed_quote_;
  std::string unquoted_;
};

}  // namespace headwater::project
