#include "project/yaml/abridged_text.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace headwater::project {
namespace {

// No UTF-8 text holds these bytes, and yaml-cpp takes them for letters.
constexpr char kCutMark = '\xF8';
constexpr char kHiddenQuestionMark = '\xFF';

/// YAML refuses a key of over 1,024 characters, so a line that could hold one is left whole.
constexpr std::size_t kLongestCutLine = 1000;

/// A set of characters that is quick to ask.
class Characters {
 public:
  consteval Characters(std::string_view members) {
    for (const char member : members) has_[static_cast<unsigned char>(member)] = true;
  }
  bool contains(char character) const { return has_[static_cast<unsigned char>(character)]; }

 private:
  std::array<bool, 256> has_{};
};

/// A word that follows one of these is in a scalar, whether that is plain, quoted or a block.
constexpr Characters kBeforeWords(" \n[{,'\"");
/// Within some kind of scalar, each of these may end it or start an escape.
constexpr Characters kAfterWords(":#,[]{}'\"\\\t\r?");
/// The words after these may be a comment, an anchor, a tag, a directive or the header of a block.
constexpr Characters kBeforeOtherText("#&*!%|>");

/// The library has to see a word that means null.
bool is_worth_cutting(std::string_view words) {
  return words.size() > 2 && !equals_ignoring_case(words, "null");
}

}  // namespace

AbridgedText::AbridgedText(std::string_view text) : original_(text) {
  abridged_.reserve(text.size());
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    end - begin > kLongestCutLine ? copy(begin, end) : add_line(begin, end);
    if (end < text.size()) abridged_ += '\n';
    begin = end + 1;
  }
}

void AbridgedText::add_line(std::size_t begin, std::size_t end) {
  std::size_t copied = begin;
  for (std::size_t at = begin; at < end && !kBeforeOtherText.contains(original_[at]); ++at) {
    if (!is_letter(original_[at]) || (at > 0 && !kBeforeWords.contains(original_[at - 1]))) continue;
    std::size_t last = at;
    for (std::size_t next = at + 1; next < end && !kAfterWords.contains(original_[next]); ++next) {
      if (original_[next] != ' ') last = next;
    }
    if (const Span words = span_at(at, last + 1 - at); is_worth_cutting(words.in(original_))) {
      copy(copied, at);
      cuts_.push_back({static_cast<std::uint32_t>(abridged_.size()), words});
      abridged_ += kCutMark;
      copied = words.end;
    }
    at = last;
  }
  copy(copied, end);
}

/// Within brackets, yaml-cpp ends a plain scalar at any `?`, as in a URL, and dbt does not. So it is shown
/// only those that may start a key.
void AbridgedText::copy(std::size_t begin, std::size_t end) {
  const std::string_view part = original_.substr(begin, end - begin);
  const std::size_t start = abridged_.size();
  abridged_ += part;
  for (std::size_t at = part.find('?'); at != kNotFound; at = part.find('?', at + 1)) {
    if (!may_start_key(begin + at)) abridged_[start + at] = kHiddenQuestionMark;
  }
}

bool AbridgedText::may_start_key(std::size_t question_mark) const {
  if (question_mark == 0) return true;
  const std::size_t before = original_.find_last_not_of(" \t", question_mark - 1);
  const bool starts_value = before == kNotFound || std::string_view("\n{[,-:").contains(original_[before]);
  return starts_value && (question_mark + 1 == original_.size() || is_space(original_[question_mark + 1]));
}

std::vector<AbridgedText::Cut>::const_iterator AbridgedText::first_cut_from(std::size_t offset) const {
  return std::ranges::lower_bound(cuts_, offset, {}, [](const Cut& cut) -> std::size_t { return cut.at; });
}

std::size_t AbridgedText::original_offset(std::size_t offset) const {
  const auto next = first_cut_from(offset);
  if (next == cuts_.begin()) return offset;
  const Cut& last = *std::prev(next);
  return last.original.end + (offset - last.at - 1);
}

void AbridgedText::restore(std::string_view scalar, std::size_t offset, std::string& value) const {
  value.clear();
  auto cut = first_cut_from(offset);
  for (const char byte : scalar) {
    if (byte == kCutMark && cut != cuts_.end()) {
      value += (cut++)->original.in(original_);
    } else {
      value += byte == kHiddenQuestionMark ? '?' : byte;
    }
  }
}

}  // namespace headwater::project
