#include "parser/read/recovery.h"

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

std::optional<Repair> small_repair(const Readings& readings, Position position, std::uint32_t index) {
  const Token& token = readings.tokens()[index];
  const std::uint32_t horizon = index + kHorizon;
  std::optional<Repair> best;
  std::uint32_t farthest = index + kEnough - 1;
  const auto consider = [&](std::uint32_t reached, Repair repair) {
    if (reached <= farthest + repair.skipped && !(reached == horizon && farthest < horizon)) return;
    farthest = reached;
    repair.is_convincing = reached == horizon;
    best = std::move(repair);
  };
  for (const Symbol symbol : kOftenMissing) {
    if (!readings.stack().takes(position, symbol)) continue;
    consider(readings.reach_with({symbol, 0}, position, index, horizon), {.inserted = {symbol}});
  }
  if (token.kind == sym::END_OF_TEXT) return best;
  consider(readings.reach(position, index + 1, horizon), {.skipped = 1});
  if (!token.opens() && !token.closes() && readings.stack().takes(position, sym::IDENT)) {
    consider(readings.reach_with({sym::IDENT, 1}, position, index, horizon),
             {.skipped = 1, .inserted = {sym::IDENT}});
  }
  return best;
}

/// Names and literals fit almost anywhere, so they say little of where the text goes on.
bool is_landmark(const Token& token) {
  return token.kind == sym::COMMA || token.closes() || (token.kind == sym::IDENT && token.word != 0);
}

}  // namespace

Repair find_repair(const Readings& readings, Position position, std::uint32_t index) {
  if (std::optional<Repair> repair = small_repair(readings, position, index)) return std::move(*repair);

  CallStack& stack = readings.stack();
  const CallStack::Trial trial(stack);
  std::vector<Position> way_out{position};
  std::vector<Symbol> closers;
  while (closers.size() < kMostInserted && stack.shortest(way_out.back()) != sym::END_OF_TEXT) {
    closers.push_back(stack.shortest(way_out.back()));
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
