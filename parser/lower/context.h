#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "base/arena.h"
#include "base/problem.h"
#include "parser/ast_statement.h"
#include "parser/read/reader.h"
#include "parser/syntax_data.h"

namespace headwater::parser {

/// What lowering a statement needs. The grammar is looser than any dialect, so lowering also refuses some
/// text.
struct Context {
  Context(std::string_view whole_text, const Syntax& dialect, Arena& nodes)
      : text(whole_text), syntax(dialect), arena(nodes) {}

  std::string_view text;
  const Syntax& syntax;
  Arena& arena;
  /// The variables that the script has declared so far, in lower case.
  std::vector<Name> variables;

  // Of the current statement.
  Tokens tokens;
  const ReadStatement* read = nullptr;
  std::vector<Problem> problems;
  const TreeNode* select_into = nullptr;
  /// A hole among the joins of the SELECT being lowered.
  std::optional<UnknownReason> table_hole;
  /// What the names of BigQuery's `with(a as 1, a + 1)` stand for, and how often they have been used.
  std::vector<ast::Named> bindings;
  std::size_t binding_uses = 0;
  /// The outermost brackets around each expression that has any.
  std::unordered_map<const ast::Expr*, Span> brackets;

  void start(const ReadStatement& statement);
  /// Adds to `variables`, if the current statement is a DECLARE.
  void note_variables();

  bool has(Feature feature) const { return syntax.has(feature); }
  const Token& token(const TreeNode& leaf, std::size_t offset = 0) const {
    return tokens[leaf.first_token + offset];
  }
  /// The last word of a phrase, in lower case; empty if the phrase is missing.
  Name last_word(const TreeNode& leaf) const {
    return leaf.is_missing() ? Name() : token(leaf, leaf.token_count - 1U).key();
  }
  bool has_word(const TreeNode& leaf, std::string_view word) const;
  /// All its words, in lower case.
  std::string words(const TreeNode& leaf) const;
  /// Its span with the brackets around it, which is what it takes up of a larger expression.
  Span extent(const ast::Expr* expr) const;
  /// `modifiers`, and one more for the text in `span`.
  ast::List<ast::RowModifier> with_modifier(ast::List<ast::RowModifier> modifiers, const TreeNode& first,
                                            Span span);
  /// The reason of the hole that a token is.
  UnknownReason hole_reason(const TreeNode& leaf) const;
  /// Why the text in `span` may be other than its tree says: a syntax error, or a hole beside an operand.
  std::optional<UnknownReason> doubt_in(Span span) const;

  void refuse(Span span, std::string message, std::string help = "");
  /// Refuses `what` unless the dialect has the feature.
  void require(Feature feature, Span span, std::string_view what);

  template <typename T>
  T* make(Span span) {
    T* const node = std::construct_at(arena.allocate<T>(1));
    node->kind = T::kKind;
    node->span = span;
    return node;
  }

  template <typename T>
  ast::List<T> one(T item) {
    return {arena.make(item), 1};
  }

  /// `lower(*this, child)` for each child of that kind.
  template <typename Lower, typename T = std::invoke_result_t<Lower, Context&, const TreeNode&>>
  ast::List<T> each(const TreeNode& parent, Symbol symbol, Lower lower) {
    const std::size_t count = parent.count(symbol);
    if (count == 0) return {};
    T* const items = arena.allocate<T>(count);
    T* item = items;
    for (const TreeNode& child : parent) {
      if (child.symbol == symbol) std::construct_at(item++, lower(*this, child));
    }
    return {items, count};
  }
};

/// The reason of the first hole in `text`.
std::optional<UnknownReason> hole_in(std::string_view text);

}  // namespace headwater::parser
