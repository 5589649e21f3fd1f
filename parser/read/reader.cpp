#include "parser/read/reader.h"

#include <algorithm>

#include "base/unknown.h"
#include "parser/parse.h"
#include "parser/read/messages.h"
#include "parser/read/recovery.h"

namespace headwater::parser {
namespace {

/// Brackets are counted before parsing. This bounds what recurses without them, such as `a: b: c: t`.
constexpr std::size_t kMaxRuleDepth = 12 * kMaxNesting;
/// Past so many repairs, the rest of a statement is not worth reading.
constexpr std::size_t kMostRepairs = 25;
/// How many tokens must read well before another error is reported.
constexpr std::uint32_t kQuietTokens = 3;

}  // namespace

Reader::Reader(std::string_view text, Tokens tokens, const Syntax& syntax)
    : text_(text),
      tokens_(tokens),
      readings_(tokens, syntax, stack_),
      end_of_taken_(tokens.front().span.begin) {
  read_.tree.reserve(tokens.size() * 2 + 8);
}

void Reader::take() {
  TreeNode node{.symbol = next_.symbol, .token_count = next_.token_count, .first_token = index_};
  if (next_.token_count == 0 || next_.symbol == sym::END_OF_TEXT) {
    node.span = {end_of_taken_, end_of_taken_};
  } else {
    node.span = tokens_[index_].span.to(tokens_[index_ + next_.token_count - 1].span);
    index_ += next_.token_count;
    end_of_taken_ = node.span.end;
  }
  read_.tree.push_back(node);
  next_ = {};
}

void Reader::enter(Symbol rule, StateId from, StateId start) {
  if (open_rules_.empty()) {
    start_ = start;
  } else {
    stack_.call(from);
  }
  open_rules_.push_back(static_cast<std::uint32_t>(read_.tree.size()));
  read_.tree.push_back({.symbol = rule, .first_token = index_});
}

void Reader::leave() {
  TreeNode& node = read_.tree[open_rules_.back()];
  node.size = static_cast<std::uint32_t>(read_.tree.size()) - open_rules_.back();
  node.span = {node.size > 1 ? node.first().span.begin : end_of_taken_, end_of_taken_};
  open_rules_.pop_back();
  if (!open_rules_.empty()) stack_.leave();
}

void Reader::read_next(StateId state) {
  const Position position{state, stack_.depth()};
  if (open_rules_.size() > kMaxRuleDepth && !read_.too_deep) {
    read_.too_deep = true;
    give_up();
  }
  while (inserted_.empty()) {
    next_ = readings_.best(position, index_);
    if (next_.symbol != sym::NONE) return;
    const bool is_closing = tokens_[index_].kind == sym::END_OF_TEXT && quiet_until_ > tokens_.size();
    if (is_closing) {
      inserted_.push_back(stack_.shortest(position));
    } else {
      recover(position);
    }
  }
  next_ = {inserted_.back(), 0};
  inserted_.pop_back();
}

/// Skips to the end, and closes what is open.
void Reader::give_up() {
  index_ = static_cast<std::uint32_t>(tokens_.size() - 1);
  quiet_until_ = UINT32_MAX;
  inserted_.clear();
}

void Reader::recover(Position position) {
  const Repair repair = find_repair(readings_, position, index_);
  const Token& token = tokens_[index_];
  // A hole may stand for any text, so it excuses every error from the token before it on.
  const Tokens seen = tokens_.first(std::min<std::size_t>(index_ + 2, tokens_.size()));
  const auto holds_hole = [&](const Token& other) { return other.is_name() && has_hole(other.name.text()); };
  const Token& previous = tokens_[index_ == 0 ? 0 : index_ - 1];
  const bool is_beside_hole = token.kind == sym::HOLE || previous.kind == sym::HOLE;
  const bool is_separator = repair.inserted.size() == 1 && repair.skipped == 0 &&
                            (repair.inserted.front() == sym::COMMA || repair.inserted.front() == sym::AND);
  if (is_beside_hole && repair.is_convincing &&
      (is_separator || (token.kind == sym::HOLE && repair.inserted.empty()))) {
    read_.loose_holes.push_back((token.kind == sym::HOLE ? token : previous).span);
  } else if (std::ranges::any_of(seen, holds_hole)) {
    read_.failed_at_hole = true;
    return give_up();
  } else {
    if (index_ >= quiet_until_) {
      read_.problems.push_back(
          describe_error({text_, readings_, read_.tree, start_, position, index_, repair}));
    }
    read_.damage.push_back({end_of_taken_, tokens_[index_ + repair.skipped].span.begin});
    quiet_until_ = index_ + repair.skipped + kQuietTokens;
  }
  index_ += repair.skipped;
  if (read_.damage.size() > kMostRepairs) {
    read_.damage.back().end = tokens_.back().span.begin;
    return give_up();
  }
  if (tokens_[index_].kind == sym::END_OF_TEXT) give_up();
  inserted_.assign(repair.inserted.rbegin(), repair.inserted.rend());
}

}  // namespace headwater::parser
