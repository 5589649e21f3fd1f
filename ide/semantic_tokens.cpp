#include "ide/semantic_tokens.h"

#include <algorithm>

#include "base/text.h"
#include "ide/template_support.h"

namespace headwater::ide {
namespace {

using TokenKind = SemanticToken::Kind;
using SemanticTokens = std::vector<SemanticToken>;

TokenKind kind_of(const resolved::Definition& definition) {
  using enum resolved::Definition::Kind;
  switch (definition.kind) {
    case kTable: return TokenKind::kTable;
    case kCte: return TokenKind::kCte;
    case kTableAlias: return TokenKind::kAlias;
    case kLambdaParameter: return TokenKind::kParameter;
    case kFunction: return TokenKind::kFunction;
    case kTableColumn:
    case kColumn: break;
  }
  return TokenKind::kColumn;
}

void add_sql_tokens(const InspectedStatement& statement, const SourceFile& file, SemanticTokens& tokens) {
  const auto add = [&](Span span, const resolved::Definition& definition, bool is_declaration) {
    const Origin origin = origin_of(statement, span);
    if (origin.is_exact && origin.location.file->path() == file.path())
      tokens.push_back({origin.location.span, kind_of(definition), is_declaration});
  };
  const resolved::Tree& tree = tree_of(statement);
  for (const resolved::Use& use : tree.uses) add(use.span, tree[use.definition], false);
  for (const resolved::Definition& definition : tree.definitions) {
    const bool has_own_name =
        !definition.expression || !tree[definition.expression].span.contains(definition.span);
    if (!definition.span.empty() && has_own_name) add(definition.span, definition, true);
  }
}

void add_template_tokens(Analysis& analysis, const SourceFilePtr& file, SemanticTokens& tokens) {
  for (const TemplateVariable& variable : template_variables(jinja::scan(file->text()))) {
    for (const Span use : variable.uses)
      tokens.push_back({use, variable.macro.empty() ? TokenKind::kVariable : TokenKind::kParameter,
                        use == variable.definition});
  }
  for (const CallSite& call : analysis.template_calls(*file)) {
    const std::optional<Symbol> symbol = analysis.templates()->meaning_of(analysis, file, call);
    if (symbol && symbol->as<MacroSymbol>() != nullptr)
      tokens.push_back({symbol->location.span, TokenKind::kMacro});
    if (symbol && symbol->as<RelationSymbol>() != nullptr)
      tokens.push_back({symbol->location.span, TokenKind::kTable});
  }
}

}  // namespace

std::vector<SemanticToken> semantic_tokens(Analysis& analysis, const SourceFilePtr& file) {
  SemanticTokens found;
  if (analysis.templates() != nullptr) add_template_tokens(analysis, file, found);
  for (const InspectedStatement& statement : analysis.inspect(file).statements)
    add_sql_tokens(statement, *file, found);
  std::ranges::stable_sort(found, {}, &SemanticToken::span);
  SemanticTokens tokens;
  for (const SemanticToken& token : found) {
    const bool is_free = tokens.empty() || tokens.back().span.end <= token.span.begin;
    if (is_free && !token.span.empty() && !token.span.in(file->text()).contains('\n'))
      tokens.push_back(token);
  }
  return tokens;
}

}  // namespace headwater::ide
