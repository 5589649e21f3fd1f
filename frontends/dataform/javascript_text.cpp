#include "frontends/dataform/javascript_text.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.h"
#include "base/words.h"

namespace headwater::dataform {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
/// A shorter run would be found by chance.
constexpr std::size_t kShortestRun = 6;

/// Walks over code, with a stack of the braces and the templates that are open.
class Scanner {
 public:
  Scanner(std::string_view text, std::size_t start) : text_(text), at_(start) {}

  /// Stops at a brace that closes nothing, and tells whether it has found one.
  bool scan() {
    while (at_ < text_.size()) {
      if (open_.ends_with('`')) {
        scan_template();
      } else if (text_[at_] == '}' && open_.empty()) {
        return true;
      } else {
        scan_code();
      }
    }
    return false;
  }

  std::size_t position() const { return at_; }
  std::vector<Span>& runs() { return runs_; }

 private:
  void skip_past(std::string_view end, std::size_t from) {
    at_ = std::min(text_.find(end, from), text_.size() - end.size()) + end.size();
  }

  void scan_code() {
    const std::string_view rest = text_.substr(at_);
    const char c = rest.front();
    if (rest.starts_with("//") || rest.starts_with("/*"))
      return skip_past(rest[1] == '/' ? "\n" : "*/", at_ + 2);
    // After an operand a slash divides, and elsewhere it starts a regular expression.
    const bool is_quote =
        c == '"' || c == '\'' || (c == '/' && std::string_view("(,=:[!&|?").contains(last_mark_));
    if (!is_space(c)) last_mark_ = c;
    ++at_;
    if (is_quote) scan_string(c);
    if (c == '{' || c == '`') open_ += c;
    if (c == '}') open_.pop_back();
  }

  /// A quote that its line does not close is only a character.
  void scan_string(char quote) {
    std::size_t end = at_;
    while (end < text_.size() && text_[end] != quote && text_[end] != '\n') end += text_[end] == '\\' ? 2 : 1;
    if (end >= text_.size() || text_[end] != quote) return;
    const Span content = span_at(at_, end - at_);
    // One without a space is likely a name, which the call would print as a part of a longer one.
    if (quote != '/' && content.in(text_).contains(' ')) runs_.push_back(content);
    at_ = end + 1;
  }

  void scan_template() {
    std::size_t end = at_;
    while ((end = text_.find_first_of("`\\$", end)) != kNone && text_[end] == '$' &&
           !text_.substr(end).starts_with("${"))
      ++end;
    end = std::min(end, text_.size());
    runs_.push_back(span_at(at_, end - at_));
    if (end < text_.size() && text_[end] == '`') open_.pop_back();
    if (end < text_.size() && text_[end] == '$') open_ += '{';
    at_ = end + (end < text_.size() && text_[end] == '`' ? 1 : 2);
    last_mark_ = '`';
  }

  std::string_view text_;
  std::size_t at_;
  std::string open_;
  char last_mark_ = '(';
  std::vector<Span> runs_;
};

bool splits_word(std::string_view text, std::size_t offset) {
  return offset > 0 && offset < text.size() && is_word_character(text[offset - 1]) &&
         is_word_character(text[offset]);
}

}  // namespace

std::optional<std::uint32_t> end_of_code(std::string_view text, std::uint32_t start) {
  Scanner scanner(text, start);
  return scanner.scan() ? std::optional(static_cast<std::uint32_t>(scanner.position())) : std::nullopt;
}

std::vector<Span> literal_runs(std::string_view text, Span code) {
  Scanner scanner(text.substr(0, code.end), code.begin);
  scanner.scan();
  std::vector<Span>& runs = scanner.runs();
  std::erase_if(runs, [&](Span run) { return trim(run.in(text)).size() < kShortestRun; });
  std::ranges::stable_sort(runs, std::greater(), &Span::size);
  return std::move(runs);
}

void write_output(std::string_view output, std::string_view text, std::span<const Span> runs, Span cause,
                  actions::TextBuilder& out) {
  std::vector<Span> ordered(runs.begin(), runs.end());
  std::ranges::stable_sort(
      ordered, {}, [&](Span run) { return std::tuple(UINT32_MAX - run.size(), run.begin < cause.begin); });
  std::map<std::size_t, Span> found;  // By the offset in the output.
  const auto is_free = [&](std::size_t begin, std::size_t end) {
    const auto next = found.lower_bound(begin);
    return (next == found.end() || next->first >= end) &&
           (next == found.begin() || std::prev(next)->first + std::prev(next)->second.size() <= begin) &&
           !splits_word(output, begin) && !splits_word(output, end);
  };
  for (const Span run : ordered) {
    for (std::size_t at = output.find(run.in(text)); at != kNone;
         at = output.find(run.in(text), at + run.size())) {
      if (is_free(at, at + run.size())) found.emplace(at, run);
    }
  }
  std::size_t done = 0;
  for (const auto& [at, run] : found) {
    out.print(output.substr(done, at - done), cause);
    out.copy(run);
    done = at + run.size();
  }
  out.print(output.substr(done), cause);
}

}  // namespace headwater::dataform
