#include "parser/limits.h"

#include <algorithm>

#include "parser/parse.h"

namespace headwater::parser {
namespace {

/// The most operators between two ANDs or ORs, whose own chains stay flat.
std::size_t longest_operator_run(const TreeNode& expr) {
  std::size_t longest = 0;
  std::size_t run = 0;
  bool in_between = false;
  for (const TreeNode& child : expr) {
    if ((child.symbol == sym::AND && !in_between) || child.symbol == sym::OR) {
      run = 0;
    } else if (child.is_token()) {
      longest = std::max(longest, ++run);
      if (child.symbol == sym::AND || child.symbol == sym::BETWEEN) in_between = child.symbol == sym::BETWEEN;
    }
  }
  return longest;
}

/// How many levels the flat list of a rule becomes.
std::size_t levels_of(const TreeNode& node) {
  switch (node.symbol) {
    case sym::expr: return longest_operator_run(node);
    case sym::term:
      return node.count(sym::DOT) + node.count(sym::subscript) + node.count(sym::type) +
             node.count(sym::COLLATE) + node.count(sym::PATH_COLON);
    case sym::joined: return node.count(sym::JOIN) + node.count(sym::lateralView);
    case sym::table:
      return node.count(sym::pivot) + node.count(sym::unpivot) + node.count(sym::matchRecognize);
    case sym::queryBody: return node.count(sym::pipe);
    case sym::moreUnits: return node.count(sym::units);
    case sym::type: return node.count(sym::arraySuffix);
    default: return 0;
  }
}

std::size_t depth_of(const TreeNode& node) {
  std::size_t deepest = 0;
  for (const TreeNode& child : node) {
    if (!child.is_token()) deepest = std::max(deepest, depth_of(child));
  }
  return deepest + levels_of(node);
}

}  // namespace

const Token* find_excess_nesting(Tokens tokens) {
  if (tokens.size() <= kMaxNesting) return nullptr;
  std::size_t depth = 0;
  for (const Token& token : tokens) {
    if (token.opens() || (token.word != 0 && token.is("case"))) {
      if (++depth > kMaxNesting) return &token;
    } else if (depth > 0 && (token.closes() || (token.word != 0 && token.is("end")))) {
      --depth;
    }
  }
  return nullptr;
}

bool is_too_deep(std::span<const TreeNode> tree) {
  return tree.size() > kMaxTreeDepth && depth_of(tree.front()) > kMaxTreeDepth;
}

}  // namespace headwater::parser
