#include "base/source_file.h"

#include <algorithm>

#include "base/text.h"

namespace headwater {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// CRLF and a lone CR both end a line, as they do for Jinja and for editors.
void normalize_line_endings(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace

SourceFile::SourceFile(std::string path, std::string bytes)
    : path_(std::move(path)), text_(std::move(bytes)) {
  if (text_.starts_with(kByteOrderMark)) text_.erase(0, kByteOrderMark.size());
  normalize_line_endings(text_);
}

Position SourceFile::position_of(std::uint32_t offset) const {
  offset = std::min(offset, whole().end);
  const std::vector<std::uint32_t>& starts = line_starts();
  const auto line = static_cast<std::uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
  return {line, code_points_before(offset) - code_points_before(starts[line - 1]) + 1};
}

std::uint32_t SourceFile::code_points_before(std::uint32_t offset) const {
  const Span rest{offset - (offset % kBlockBytes), offset};
  return code_points_by_block_[offset / kBlockBytes] +
         static_cast<std::uint32_t>(count_code_points(rest.in(text_)));
}

std::uint32_t SourceFile::line_count() const { return static_cast<std::uint32_t>(line_starts().size()); }

Span SourceFile::line_span(std::uint32_t line) const {
  const std::vector<std::uint32_t>& starts = line_starts();
  return {starts.at(line - 1), line < starts.size() ? starts[line] - 1 : whole().end};
}

const std::vector<std::uint32_t>& SourceFile::line_starts() const {
  std::call_once(lines_indexed_, [this] {
    line_starts_.push_back(0);
    for (std::size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
      line_starts_.push_back(static_cast<std::uint32_t>(end + 1));
    }
    std::size_t code_points = 0;
    for (std::size_t start = 0; start <= text_.size(); start += kBlockBytes) {
      code_points_by_block_.push_back(static_cast<std::uint32_t>(code_points));
      code_points += count_code_points(text().substr(start, kBlockBytes));
    }
  });
  return line_starts_;
}

SourceFilePtr make_source_file(std::string path, std::string bytes) {
  return std::make_shared<const SourceFile>(std::move(path), std::move(bytes));
}

}  // namespace headwater
