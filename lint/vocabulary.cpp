#include "lint/vocabulary.h"

#include <algorithm>

#include "base/text.h"

namespace headwater::lint {
namespace {

bool is_letter_at(std::string_view text, std::size_t offset) {
  return offset < text.size() && is_letter(text[offset]);
}

/// Whether the letter at `offset` has neighbours in its word. A first or last one tells `xmin` from `ymin`,
/// and `order` from `orders`.
bool is_inner_letter(std::string_view text, std::size_t offset) {
  return offset > 0 && is_letter_at(text, offset - 1) && is_letter_at(text, offset) &&
         is_letter_at(text, offset + 1);
}

}  // namespace

Slip slip_between(std::string_view written, std::string_view meant) {
  const auto [shorter, longer] = std::ranges::minmax({written, meant}, {}, &std::string_view::size);
  if (longer.size() > shorter.size() + 1 || written == meant) return Slip::kNone;
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(shorter, longer).in1 - shorter.begin());
  if (shorter.size() < longer.size())
    return shorter.substr(at) == longer.substr(at + 1) && is_inner_letter(longer, at) ? Slip::kLetter
                                                                                      : Slip::kNone;
  if (shorter.substr(at + 1) == longer.substr(at + 1))
    return is_inner_letter(shorter, at) && is_inner_letter(longer, at) ? Slip::kLetter : Slip::kNone;
  const bool is_swap = shorter[at] == longer[at + 1] && shorter[at + 1] == longer[at] &&
                       shorter.substr(at + 2) == longer.substr(at + 2);
  return is_swap && (is_letter(shorter[at]) || is_letter(longer[at])) ? Slip::kSwap : Slip::kNone;
}

std::vector<std::string_view> words_in(std::string_view name) {
  std::vector<std::string_view> words;
  for (auto start = std::ranges::find_if(name, is_letter); start != name.end();) {
    const auto end = std::find_if_not(start, name.end(), is_letter);
    words.emplace_back(start, end);
    start = std::find_if(end, name.end(), is_letter);
  }
  return words;
}

void Vocabulary::add(Name name) {
  if (!names_.insert(name.text()).second) return;
  for (const std::string_view word : words_in(name.text())) {
    if (++uses_[word] == 1) by_initial_[word.front()].push_back(word);
  }
}

std::size_t Vocabulary::uses_of(std::string_view word) const {
  const auto found = uses_.find(word);
  return found == uses_.end() ? 0 : found->second;
}

bool Vocabulary::may_be_part(std::string_view word) const {
  // Most pairs of letters stand for something somewhere.
  return uses_of(word) >= (word.size() == 2 ? 10 : word.size() == 3 ? 2 : 1);
}

bool Vocabulary::is_pair(std::string_view word) const {
  for (std::size_t cut = 3; cut + 2 <= word.size(); ++cut) {
    if (may_be_part(word.substr(0, cut)) && may_be_part(word.substr(cut))) return true;
  }
  return false;
}

bool Vocabulary::is_compound(std::string_view word) const {
  constexpr std::size_t kLongestWord = 24;
  // Whether the word can be made up to each offset.
  std::vector<bool> is_reached(word.size() + 1);
  is_reached[0] = true;
  for (std::size_t start = 0; start < word.size(); ++start) {
    for (std::size_t size = 2; is_reached[start] && size <= std::min(kLongestWord, word.size() - start);
         ++size) {
      if (size < word.size() && may_be_part(word.substr(start, size))) is_reached[start + size] = true;
    }
  }
  return is_reached.back();
}

const std::vector<std::string_view>& Vocabulary::words_like(std::string_view word) const {
  return by_initial_.at(word.front());
}

}  // namespace headwater::lint
