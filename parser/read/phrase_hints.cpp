#include <algorithm>
#include <ranges>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "parser/read/messages.h"

namespace headwater::parser {
namespace {

/// A stray keyword is taken for a name, so the error shows a little later.
constexpr std::uint32_t kTokensBack = 8;
/// How many tokens from the error on another reading must get past.
constexpr std::uint32_t kTokensPast = 3;

/// Other dialects have these too, but here they are likelier a slip of another kind.
constexpr Symbol kUnhelpful[] = {sym::LEADING_FROM, sym::EMPTY_SELECT, sym::COMMA,      sym::TRAILING_COMMA,
                                 sym::MORE_COLUMNS, sym::FIELD_AS,     sym::PIPE_ALIAS, sym::OTHER,
                                 sym::INTERVAL_OF,  sym::TABLE_SUFFIX};
/// The phrases that people leave unfinished.
constexpr Symbol kOftenUnfinished[] = {sym::GROUP_BY,     sym::ORDER_BY,   sym::PARTITION_BY, sym::JOIN,
                                       sym::SET_OPERATOR, sym::TEST,       sym::INSERT,       sym::DELETE,
                                       sym::MERGE,        sym::NULL_ORDER, sym::FIXED_BOUND};

struct Place {
  Position position;
  std::uint32_t index;
};

/// Where the parser was before each of the last few tokens, found by reading the text again.
std::vector<Place> recent_places(const SyntaxError& error) {
  std::vector<Place> places;
  Position position{error.start};
  for (const TreeNode& node : error.read) {
    if (!node.is_token()) continue;
    if (!node.is_missing() && node.first_token + kTokensBack >= error.index)
      places.push_back({position, node.first_token});
    position = error.readings.stack().after(position, node.symbol);
  }
  places.push_back({position, error.index});
  return places;
}

Span span_of(Tokens tokens, std::uint32_t index, std::uint16_t count) {
  return tokens[index].span.to(tokens[index + count - 1].span);
}

std::optional<Problem> unfinished_phrase(const SyntaxError& error, Place place) {
  const Syntax& syntax = error.readings.syntax();
  const Token& token = error.readings.tokens()[place.index];
  for (const Phrase* phrase : syntax.word(token).phrases) {
    if (!std::ranges::contains(kOftenUnfinished, phrase->symbol()) ||
        !error.readings.stack().takes(place.position, phrase->symbol()))
      continue;
    const Phrase::Beginning begun = phrase->beginning(syntax, &token);
    if (begun.taken == 0 || place.index + begun.taken < error.index ||
        syntax.spells(token, {phrase->symbol()}))
      continue;
    std::vector<std::string> words;
    for (const Name word : begun.awaited) words.push_back(shown(word.text()));
    const Span span = span_of(error.readings.tokens(), place.index, begun.taken);
    return Problem{rules::kSyntaxError, span,
                   formatted("expected {} after {}", join(words, " or "), shown(span.in(error.text)))};
  }
  return std::nullopt;
}

std::optional<Problem> foreign_phrase(const SyntaxError& error, Place place) {
  const Syntax& syntax = error.readings.syntax();
  const std::uint32_t horizon = error.index + kTokensPast;
  std::uint16_t longest = 0;
  for (const Phrase& phrase : syntax.foreign_phrases()) {
    const Reading reading{phrase.symbol(), phrase.match(syntax, &error.readings.tokens()[place.index]).taken};
    if (reading.token_count > longest && !std::ranges::contains(kUnhelpful, reading.symbol) &&
        error.readings.stack().takes(place.position, reading.symbol) &&
        error.readings.reach_with(reading, place.position, place.index, horizon) == horizon) {
      longest = reading.token_count;
    }
  }
  if (longest == 0) return std::nullopt;
  const Span span = span_of(error.readings.tokens(), place.index, longest);
  // BigQuery has `union`, but not on its own.
  if (auto unfinished = unfinished_phrase(error, place); unfinished && unfinished->span == span)
    return unfinished;
  return Problem{rules::kSyntaxError, span,
                 formatted("{} is not available in {}", shown(span.in(error.text)), syntax.name())};
}

}  // namespace

std::optional<Problem> explain_by_phrase(const SyntaxError& error) {
  const CallStack::Trial trial(error.readings.stack());
  const std::vector<Place> places = recent_places(error);
  for (const Place place : places) {
    if (std::optional<Problem> problem = foreign_phrase(error, place)) return problem;
  }
  for (const Place place : places | std::views::reverse) {
    if (std::optional<Problem> problem = unfinished_phrase(error, place)) return problem;
  }
  return std::nullopt;
}

}  // namespace headwater::parser
