#include "parser/read/recovery.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace headwater::parser {
namespace {

/// How many tokens after an error judge a repair, and how many of them must read well.
constexpr std::uint32_t kHorizon = 12;
constexpr std::uint32_t kEnough = 3;
/// How many tokens may be made up to get to a place where the text goes on.
constexpr std::size_t kMostInserted = 12;

/// What people leave out, likeliest first.
constexpr Symbol kOftenMissing[] = {sym::IDENT, sym::RPAREN, sym::COMMA, sym::RBRACKET, sym::RBRACE,
                                    sym::END,   sym::THEN,   sym::AS,    sym::FROM,     sym::WHERE,
                                    sym::ON,    sym::AND,    sym::EQ,    sym::LPAREN,   sym::SELECT};

/// Making up a bracket that the statement is not short of would only move the error to its partner.
class Brackets {
 public:
  explicit Brackets(Tokens tokens)
      : unclosed_(std::ranges::count_if(tokens, &Token::opens) -
                  std::ranges::count_if(tokens, &Token::closes)) {}

  bool may_insert(Symbol symbol) const {
    const Token token{.kind = symbol};
    return token.opens() ? unclosed_ < 0 : !token.closes() || unclosed_ > 0;
  }

 private:
  std::ptrdiff_t unclosed_;
};

std::optional<Repair> small_repair(const Readings& readings, Position position, std::uint32_t index,
                                   Brackets brackets) {
  const Token& token = readings.tokens()[index];
  // A token goes together with the brackets that it opens.
  const std::uint32_t size = token.partner + 1;
  std::optional<Repair> best;
  std::uint32_t longest = kEnough - 1;
  const auto consider = [&](std::uint32_t skipped, Symbol inserted) {
    if (inserted != sym::NONE && !readings.stack().takes(position, inserted)) return;
    const std::uint32_t resume = index + skipped;
    const std::uint32_t reached =
        inserted == sym::NONE ? readings.reach(position, resume, resume + kHorizon)
                              : readings.reach_with({inserted, 0}, position, resume, resume + kHorizon);
    if (reached - resume <= longest) return;
    longest = reached - resume;
    best = Repair{skipped};
    if (inserted != sym::NONE) best->inserted.push_back(inserted);
  };
  for (const Symbol symbol : kOftenMissing) {
    if (brackets.may_insert(symbol)) consider(0, symbol);
  }
  if (token.kind == sym::END_OF_TEXT) return best;
  const bool is_repeated = index > 0 && readings.tokens()[index - 1].key() == token.key();
  if (!is_repeated && !token.closes()) consider(size, sym::IDENT);
  if (!token.closes() || brackets.may_insert(sym::LPAREN)) consider(size, sym::NONE);
  return best;
}

/// Names and literals fit almost anywhere, so they say little of where the text goes on.
bool is_landmark(const Token& token) {
  return token.kind == sym::COMMA || token.closes() || (token.kind == sym::IDENT && token.word != 0);
}

}  // namespace

Repair find_repair(const Readings& readings, Position position, std::uint32_t index) {
  const Brackets brackets(readings.tokens());
  if (std::optional<Repair> repair = small_repair(readings, position, index, brackets))
    return std::move(*repair);

  CallStack& stack = readings.stack();
  const CallStack::Trial trial(stack);
  std::vector<Position> way_out{position};
  std::vector<Symbol> closers;
  while (closers.size() < kMostInserted) {
    const Symbol next = stack.shortest(way_out.back());
    const bool is_own = std::ranges::count(closers, sym::LPAREN) > std::ranges::count(closers, sym::RPAREN);
    if (next == sym::END_OF_TEXT || !(next == sym::LPAREN || is_own || brackets.may_insert(next))) break;
    closers.push_back(next);
    way_out.push_back(stack.after(way_out.back(), closers.back()));
  }
  const Tokens tokens = readings.tokens();
  std::uint32_t resume = index;
  for (; tokens[resume].kind != sym::END_OF_TEXT; resume += tokens[resume].partner + 1) {
    if (!is_landmark(tokens[resume])) continue;
    for (std::size_t inserted = 0; inserted < way_out.size(); ++inserted) {
      if (readings.reach(way_out[inserted], resume, resume + kEnough) < resume + kEnough) continue;
      closers.resize(inserted);
      return {resume - index, std::move(closers)};
    }
  }
  return {resume - index, std::move(closers)};
}

}  // namespace headwater::parser
