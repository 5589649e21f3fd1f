#include "parser/lower/context.h"

#include <algorithm>
#include <utility>

#include "base/format.h"

namespace headwater::parser {

void Context::start(const ReadStatement& statement) {
  read = &statement;
  problems.clear();
  select_into = nullptr;
  brackets.clear();
}

Span Context::extent(const ast::Expr* expr) const {
  const auto found = brackets.find(expr);
  return found == brackets.end() ? expr->span : found->second;
}

ast::List<ast::RowModifier> Context::with_modifier(ast::List<ast::RowModifier> modifiers,
                                                   const TreeNode& first, Span span) {
  std::vector<ast::RowModifier> all(modifiers.begin(), modifiers.end());
  Fingerprint& wording = all.emplace_back(span).wording;
  for (const Token& token : tokens.subspan(first.first_token)) {
    if (token.span.begin >= span.end) break;
    wording = combine(wording, token.is_name() ? token.key().hash() : fingerprint_of(token.span.in(text)));
  }
  return arena.copy(all);
}

void Context::note_variables() {
  // Only where DECLARE is a statement of its own does a bare name read a variable.
  if (!tokens.front().is("declare") || !has(Feature::kScripting) || has(Feature::kDeclareSections)) return;
  const Token* name = &tokens[1];
  while (name->is("or") || name->is("replace") || name->is("variable") || name->is("var")) ++name;
  for (; name->is_name(); name += 2) {
    variables.push_back(name->name.lower());
    if (name[1].kind != sym::COMMA) break;
  }
}

bool Context::has_word(const TreeNode& leaf, std::string_view word) const {
  return std::ranges::any_of(tokens.subspan(leaf.first_token, leaf.token_count),
                             [&](const Token& token) { return token.is(word); });
}

std::string Context::words(const TreeNode& leaf) const {
  std::string joined;
  for (const Token& token : tokens.subspan(leaf.first_token, leaf.token_count)) {
    if (!joined.empty()) joined += ' ';
    joined += token.key().text();
  }
  return joined;
}

UnknownReason Context::hole_reason(const TreeNode& leaf) const {
  return hole_in(leaf.span.in(text)).value_or(UnknownReason::kEarlierError);
}

std::optional<UnknownReason> Context::doubt_in(Span span) const {
  const auto touches = [span](Span other) { return other.begin <= span.end && span.begin <= other.end; };
  if (std::ranges::any_of(read->damage, touches)) return UnknownReason::kEarlierError;
  const auto hole = std::ranges::lower_bound(read->loose_holes, span.begin, {}, &Span::begin);
  return hole != read->loose_holes.end() && hole->end <= span.end ? hole_in(hole->in(text)) : std::nullopt;
}

void Context::refuse(Span span, std::string message, std::string help) {
  constexpr std::size_t kMostProblems = 25;
  if (problems.size() < kMostProblems)
    problems.push_back({rules::kSyntaxError, span, std::move(message), std::move(help)});
}

void Context::require(Feature feature, Span span, std::string_view what) {
  if (!has(feature)) refuse(span, formatted("{} is not available in {}", what, syntax.name()));
}

std::optional<UnknownReason> hole_in(std::string_view text) {
  const std::size_t found = find_hole(text);
  return found == std::string_view::npos ? std::nullopt : hole_at(text.substr(found));
}

}  // namespace headwater::parser
