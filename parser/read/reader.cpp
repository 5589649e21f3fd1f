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
constexpr std::size_t kUsualRuleDepth = 64;
/// Past so many repairs, the rest of a statement is not worth reading.
constexpr std::size_t kMostRepairs = 25;
/// In tokens, as `is not distinct from`.
constexpr std::size_t kLongestPhrase = 4;
/// How many tokens must read well before another error is reported.
constexpr std::uint32_t kQuietTokens = 3;

}  // namespace

Reader::Reader(std::string_view text, Tokens tokens, const Syntax& syntax)
    : text_(text),
      tokens_(tokens),
      readings_(tokens, syntax, stack_),
      end_of_taken_(tokens.front().span.begin) {
  read_.tree.reserve(tokens.size() * 3 + 8);
  open_rules_.reserve(kUsualRuleDepth);
}

TreeNode& Reader::add_node(Symbol symbol) {
  TreeNode& node = read_.tree.emplace_back();
  node.symbol = symbol;
  node.first_token = index_;
  return node;
}

void Reader::take() {
  TreeNode& node = add_node(next_.symbol);
  node.token_count = next_.token_count;
  if (next_.token_count == 0 || next_.symbol == sym::END_OF_TEXT) {
    node.span = {end_of_taken_, end_of_taken_};
  } else {
    node.span = tokens_[index_].span.to(tokens_[index_ + next_.token_count - 1].span);
    index_ += next_.token_count;
    end_of_taken_ = node.span.end;
  }
  if (node.symbol == sym::LEADING_HOLE || node.symbol == sym::TRAILING_HOLE)
    read_.loose_holes.push_back(node.span);
  next_ = {};
}

void Reader::enter(Symbol rule, StateId from, StateId start) {
  if (open_rules_.empty()) {
    start_ = start;
  } else {
    stack_.call(from);
  }
  open_rules_.push_back(static_cast<std::uint32_t>(read_.tree.size()));
  add_node(rule);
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
    if (closing_) {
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
  closing_ = true;
  inserted_.clear();
}

void Reader::recover(Position position) {
  // A hole may stand for any text, so it excuses every error from the phrase that it may end on.
  const Tokens seen = tokens_.first(std::min<std::size_t>(index_ + kLongestPhrase, tokens_.size()));
  if (std::ranges::any_of(seen, [](const Token& token) { return has_hole(token.name.text()); })) {
    read_.failed_at_hole = true;
    return give_up();
  }
  const Repair repair = find_repair(readings_, position, index_);
  if (index_ >= quiet_until_) {
    read_.problems.push_back(
        describe_error({text_, readings_, read_.tree, start_, position, index_, repair}));
  }
  const bool is_hopeless = read_.damage.size() >= kMostRepairs;
  index_ = is_hopeless ? static_cast<std::uint32_t>(tokens_.size() - 1) : index_ + repair.skipped;
  quiet_until_ = index_ + kQuietTokens;
  read_.damage.push_back({end_of_taken_, tokens_[index_].span.begin});
  if (tokens_[index_].kind == sym::END_OF_TEXT) give_up();
  inserted_.assign(repair.inserted.rbegin(), repair.inserted.rend());
}

}  // namespace headwater::parser
