#include "parser/read/readings.h"

#include <algorithm>

namespace headwater::parser {
namespace {

/// How many tokens decide between two readings. `interval - 1 day` needs four.
constexpr std::uint32_t kLookahead = 4;
/// Above that of any phrase.
constexpr std::uint16_t kFirstRank = 100;

/// Whether a name could be the token before this one, while a keyword hardly could.
bool follows_only_names(const Token& token) {
  switch (token.kind) {
    case sym::COMMA:
    case sym::RPAREN:
    case sym::DOT:
    case sym::COLON:
    case sym::EQ:
    case sym::LT:
    case sym::GT:
    case sym::OPERATOR: return true;
    default: return token.is("as") || token.is("from") || token.is("is");
  }
}

bool is_before_table(const Token& token) { return token.is("from") || token.is("join"); }

bool may_end_list(const Token& token) {
  return token.word != 0 || token.closes() || token.kind == sym::END_OF_TEXT;
}

}  // namespace

void Readings::Candidates::add(Reading reading, std::uint16_t rank) {
  if (size_ == kCapacity) return;
  // Of phrases of equal length the last comes first. Plain readings, of rank 0, keep their order.
  std::size_t place = size_++;
  for (; place > 0 && rank != 0 && ranks_[place - 1] <= rank; --place) {
    readings_[place] = readings_[place - 1];
    ranks_[place] = ranks_[place - 1];
  }
  readings_[place] = reading;
  ranks_[place] = rank;
}

Reading Readings::best(Position position, std::uint32_t index) const {
  if (const Symbol only = only_reading(index); only != sym::NONE && stack_.takes(position, only))
    return {only, 1};
  const Candidates found = candidates(position, index);
  if (found.empty()) return {};
  Reading best = found.all().front();
  if (found.all().size() == 1) return best;
  const std::uint32_t horizon = index + std::max<std::uint32_t>(kLookahead, best.token_count + 1U);
  std::uint32_t farthest = 0;
  for (const Reading reading : found.all()) {
    const std::uint32_t reached = reach_with(reading, position, index, horizon);
    if (reached == horizon) return reading;
    if (reached > farthest) {
      farthest = reached;
      best = reading;
    }
  }
  return best;
}

/// The short way for half of all tokens: NONE, unless `candidates` could find no other reading beside this
/// one.
Symbol Readings::only_reading(std::uint32_t index) const {
  const Token& token = tokens_[index];
  if (token.word != 0) return sym::NONE;
  if (token.kind == sym::DOT || token.kind == sym::RPAREN || token.kind == sym::STRING) return token.kind;
  const bool is_lone_name = (token.kind == sym::IDENT || token.kind == sym::NAME) &&
                            tokens_[index + 1].kind != sym::NAMED_ARROW &&
                            !syntax_.has(Feature::kDashedNames);
  return is_lone_name ? sym::IDENT : sym::NONE;
}

std::uint32_t Readings::reach(Position position, std::uint32_t index, std::uint32_t horizon) const {
  const Candidates found = candidates(position, index);
  std::uint32_t farthest = index;
  for (const Reading reading : found.all()) {
    farthest = std::max(farthest, reach_with(reading, position, index, horizon));
    if (farthest == horizon) break;
  }
  return farthest;
}

std::uint32_t Readings::reach_with(Reading reading, Position position, std::uint32_t index,
                                   std::uint32_t horizon) const {
  index += reading.token_count;
  if (index >= horizon || reading.symbol == sym::END_OF_TEXT) return horizon;
  const CallStack::Trial trial(stack_);
  return reach(stack_.after(position, reading.symbol), index, horizon);
}

Readings::Candidates Readings::candidates(Position position, std::uint32_t index) const {
  Candidates found;
  if (tokens_[index].word != 0) add_phrases(found, position, index);
  add_plain(found, position, index);
  if (found.empty()) add_last_resort(found, position, index);
  return found;
}

void Readings::add_phrases(Candidates& found, Position position, std::uint32_t index) const {
  const TokenSet allowed = stack_.next_tokens(position);
  for (const Phrase* phrase : syntax_.word(tokens_[index]).phrases) {
    if (!allowed[phrase->symbol()]) continue;
    if (const Phrase::Match match = phrase->match(syntax_, &tokens_[index]); match.taken != 0)
      found.add({phrase->symbol(), match.taken}, match.seen);
  }
}

void Readings::add_plain(Candidates& found, Position position, std::uint32_t index) const {
  const auto offer = [&](Symbol symbol, std::uint16_t rank = 0, std::uint16_t token_count = 1) {
    const bool taken = stack_.takes(position, symbol);
    if (taken) found.add({symbol, token_count}, rank);
    return taken;
  };
  const Token& token = tokens_[index];
  if (token.kind == sym::END_OF_TEXT) {
    offer(token.kind);
    return;
  }
  const Token& next = tokens_[index + 1];
  const bool may_be_dashed = syntax_.has(Feature::kDashedNames) &&
                             (token.is_name() || token.kind == sym::NUMBER) &&
                             stack_.takes(position, sym::DASHED_NAME);
  if (const std::uint16_t size = may_be_dashed ? dashed_name_size(index) : 0; size != 0)
    offer(sym::DASHED_NAME, kFirstRank, size);
  switch (token.kind) {
    case sym::IDENT:
    case sym::NAME:
      if ((next.kind != sym::NAMED_ARROW || !offer(sym::ARGUMENT_NAME, kFirstRank)) && is_name(index))
        offer(sym::IDENT);
      break;
    case sym::HOLE:
      for (const Symbol symbol :
           {sym::HOLE, sym::TRAILING_HOLE, sym::IDENT, sym::QUERY_HOLE, sym::LEADING_HOLE})
        offer(symbol);
      if (found.empty() && !offer(sym::NUMBER) && !offer(sym::STRING)) offer(sym::UNIT);
      break;
    case sym::LPAREN:
      offer(sym::LPAREN);
      if (stack_.takes(position, sym::QUERY_PAREN)) {
        found.add({sym::QUERY_PAREN, 1}, starts_query_operand(position, index) ? kFirstRank : 0);
      }
      break;
    case sym::COMMA:
      offer(sym::COMMA);
      if (may_end_list(next) && syntax_.allows_trailing_comma(stack_.taker(position, sym::TRAILING_COMMA))) {
        found.add({sym::TRAILING_COMMA, 1});
      }
      break;
    default: offer(token.kind);
  }
}

void Readings::add_last_resort(Candidates& found, Position position, std::uint32_t index) const {
  const Token& token = tokens_[index];
  if (token.kind == sym::END_OF_TEXT || token.opens() || token.closes()) return;
  // Skipping SELECT or CREATE would hide a forgotten AS or `;`.
  if (stack_.takes(position, sym::OTHER) && !token.is("select") && !token.is("create")) {
    found.add({sym::OTHER, 1});
    return;
  }
  if (token.kind != sym::IDENT || !stack_.takes(position, sym::IDENT)) return;
  const Token& next = tokens_[index + 1];
  const bool is_label = syntax_.has(Feature::kBareLabels) && stack_.takes(position, sym::FROM) &&
                        stack_.takes(position, sym::AS) && (next.kind == sym::COMMA || next.is("from"));
  if (is_label) found.add({sym::IDENT, 1});
}

/// Whether a reserved word before this token may be a name, where no word is wholly reserved.
bool Readings::ends_name(const Token& token) const {
  return follows_only_names(token) || syntax_.spells(token, {sym::JOIN, sym::ON, sym::WHERE, sym::GROUP_BY});
}

bool Readings::is_name(std::uint32_t index) const {
  const Token& token = tokens_[index];
  if (token.word == 0) return true;
  const Token& previous = tokens_[index == 0 ? 0 : index - 1];
  if (previous.kind == sym::DOT) return !follows_dangling_dot(index);
  const Word& word = syntax_.word(token);
  return !word.reserved || (word.callable && tokens_[index + 1].kind == sym::LPAREN) ||
         (previous.kind == sym::COLON &&
          (previous.touches(token) || syntax_.spells(previous, {sym::PATH_COLON}))) ||
         (previous.is("as") && (word.label || syntax_.has(Feature::kReservedLabels))) ||
         (syntax_.has(Feature::kKeywordsAsNames) &&
          (ends_name(tokens_[index + 1]) || (token.is("join") && is_before_table(previous))));
}

/// Any word may follow a dot, but in `select o. from orders o` a name is still to be typed.
bool Readings::follows_dangling_dot(std::uint32_t index) const {
  const Token& token = tokens_[index];
  if (tokens_[index - 1].touches(token) || follows_only_names(tokens_[index + 1])) return false;
  return syntax_.word(token).reserved || syntax_.spells(token, {sym::JOIN, sym::GROUP_BY, sym::ORDER_BY});
}

/// Tells `((select 1) union ...)` from `((select 1) + 1)`, by what follows the inner brackets.
bool Readings::starts_query_operand(Position position, std::uint32_t index) const {
  if (tokens_[index].partner == 0) return false;
  const Token& after = tokens_[index + tokens_[index].partner + 1];
  if (syntax_.spells(after, {sym::SET_OPERATOR, sym::PIPE})) return true;
  // Among a call's arguments, these are the call's own: `array_agg((a) order by b)`.
  return !stack_.takes(position, sym::ARGUMENT_NAME) &&
         syntax_.spells(after, {sym::ORDER_BY, sym::LIMIT, sym::OFFSET, sym::FETCH});
}

/// The tokens of `my-project-1.logs.events_*`, or 0 if it is an ordinary name.
std::uint16_t Readings::dashed_name_size(std::uint32_t index) const {
  constexpr std::uint16_t kMostTokens = 256;
  bool is_ordinary = true;
  std::uint16_t size = 0;
  for (; size < kMostTokens && (size == 0 || tokens_[index + size - 1].touches(tokens_[index + size]));
       ++size) {
    const Token& token = tokens_[index + size];
    if (token.is_name() || token.kind == sym::DOT) continue;
    if (token.kind != sym::NUMBER && token.kind != sym::STAR && token.kind != sym::COLON && !token.is("-"))
      break;
    is_ordinary = false;
  }
  return is_ordinary ? 0 : size;
}

}  // namespace headwater::parser
