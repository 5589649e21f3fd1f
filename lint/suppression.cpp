#include "lint/suppression.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/text.h"

namespace headwater::lint {
namespace {

constexpr std::string_view kMarker = "headwater:";
constexpr std::size_t kNowhere = std::string_view::npos;

struct CommentSyntax {
  std::string_view opener;
  std::string_view closer;  ///< Empty for a comment that ends with its line.
};

constexpr auto kComments =
    std::to_array<CommentSyntax>({{"{#-", "#}"}, {"{#", "#}"}, {"/*", "*/"}, {"--"}, {"//"}, {"#"}});

struct Comment {
  Span span;
  Span lines;  ///< From the start of its first line to the end of its last.
  bool affects_rendering = false;
};

std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}
std::size_t line_end(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

/// Whether quotes on its line enclose the offset. One that is never closed is an apostrophe.
bool is_in_string(std::string_view line, std::size_t offset) {
  for (std::size_t quote = line.find_first_of("'\""); quote < offset;) {
    const std::size_t closing = line.find(line[quote], quote + 1);
    if (closing != kNowhere && closing > offset) return true;
    quote = line.find_first_of("'\"", (closing == kNowhere ? quote : closing) + 1);
  }
  return false;
}

/// The comment that starts with the marker at this offset.
std::optional<Comment> comment_at(std::string_view text, std::size_t marker) {
  const std::string_view before = text.substr(0, text.substr(0, marker).find_last_not_of(" \t\n") + 1);
  const auto syntax = std::ranges::find_if(
      kComments, [&](const CommentSyntax& each) { return before.ends_with(each.opener); });
  if (syntax == kComments.end()) return std::nullopt;
  const std::size_t begin = before.size() - syntax->opener.size();
  const std::size_t closer =
      syntax->closer.empty() ? line_end(text, begin) : text.find(syntax->closer, marker);
  if (closer == kNowhere || closer < marker) return std::nullopt;
  const std::size_t end = closer + syntax->closer.size();
  const std::size_t first = line_start(text, begin);
  const Span lines = span_at(first, line_end(text, end) - first);
  if (is_in_string(lines.in(text), begin - first)) return std::nullopt;
  const Span span = span_at(begin, end - begin);
  const std::string_view whole = span.in(text);
  return Comment{span, lines,
                 whole.starts_with("{#-") || whole.ends_with("-#}") || whole.substr(1).contains('{')};
}

class Reader {
 public:
  explicit Reader(const SourceFilePtr& file) : file_(file), text_(file->text()) {}

  std::vector<Suppression> read() && {
    for (std::size_t marker = text_.find(kMarker); marker != kNowhere;
         marker = text_.find(kMarker, marker + 1)) {
      if (const std::optional<Comment> comment = comment_at(text_, marker))
        read_comment(*comment, marker + kMarker.size());
    }
    return std::move(found_);
  }

 private:
  Span span_of(std::string_view part) const {
    return span_at(static_cast<std::size_t>(part.data() - text_.data()), part.size());
  }
  bool is_blank(std::uint32_t begin, std::uint32_t end) const {
    return trim(Span{begin, end}.in(text_)).empty();
  }

  void read_comment(const Comment& comment, std::size_t offset) {
    const std::string_view order = trim(text_.substr(offset, comment.span.end - offset));
    if (!order.starts_with("ignore")) return;
    const bool is_for_file = order.starts_with("ignore-file");
    const std::string_view word = order.substr(0, is_for_file ? 11 : 6);
    const std::string_view list = trim(order.substr(word.size()));
    const std::size_t closing = list.find(']');
    std::vector<std::string_view> names;
    if (list.starts_with('[') && closing != kNowhere) names = split(list.substr(1, closing - 1), ',');
    for (std::string_view& name : names) name = trim(name);
    std::erase(names, "");
    if (names.empty()) return found_.push_back({.rule = {file_, span_of(word)}, .is_malformed = true});

    const bool ends_line = is_blank(comment.span.end, comment.lines.end);
    const bool is_alone = ends_line && is_blank(comment.lines.begin, comment.span.begin);
    const std::uint32_t own_line = file_->position_of(comment.span.begin).line;
    const std::uint32_t line = is_alone ? file_->position_of(comment.span.end).line + 1 : own_line;
    // Several such lines in a row are all for the line below them.
    for (auto above = found_.rbegin(); is_alone && above != found_.rend() && above->line == own_line; ++above)
      above->line = line;

    for (std::size_t index = 0; index < names.size(); ++index) {
      Suppression& suppression = found_.emplace_back(Location{file_, span_of(names[index])});
      if (!is_for_file) suppression.line = line;
      if (names.size() > 1) {
        suppression.removal = index == 0 ? Span{span_of(names[0]).begin, span_of(names[1]).begin}
                                         : Span{span_of(names[index - 1]).end, span_of(names[index]).end};
      } else if (ends_line && !comment.affects_rendering) {
        suppression.removal = removal_of(comment, is_alone);
      }
    }
  }

  Span removal_of(const Comment& comment, bool is_alone) const {
    if (is_alone) return {comment.lines.begin, std::min(comment.lines.end + 1, file_->whole().end)};
    const std::size_t code_end = text_.substr(0, comment.span.begin).find_last_not_of(" \t") + 1;
    return {static_cast<std::uint32_t>(code_end), comment.lines.end};
  }

  const SourceFilePtr& file_;
  std::string_view text_;
  std::vector<Suppression> found_;
};

}  // namespace

std::vector<Suppression> find_suppressions(const SourceFilePtr& file) { return Reader(file).read(); }

}  // namespace headwater::lint
