#include "base/text.h"
#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

ast::Identifier name_of(const Context& context, const Token& token) {
  ast::Identifier name{.name = token.name, .span = token.span};
  if (token.kind == sym::IDENT) return name;
  const char last = context.text[token.span.end - 1];
  name.quoted = last == '"' || last == '`';
  name.hole = hole_in(token.name.text());
  return name;
}

/// A name that a parameter or an expression gives, so that it may be any.
ast::Identifier computed_name(const Context& context, Span span) {
  return {.name = Name(span.in(context.text)), .span = span, .hole = UnknownReason::kUnsupported};
}

/// Splits `span` of the text at its dots.
void append_dotted(const Context& context, std::vector<ast::Identifier>& parts, Span span) {
  const bool quoted = span.in(context.text).contains('`');
  std::size_t offset = span.begin;
  for (const std::string_view piece : split(span.in(context.text), '.')) {
    std::string name(piece);
    std::erase(name, '`');
    if (!name.empty()) parts.push_back({Name(name), span_at(offset, piece.size()), quoted, hole_in(name)});
    offset += piece.size() + 1;
  }
}

}  // namespace

ast::Identifier made_up_name(std::string_view text, Span span) { return {.name = Name(text), .span = span}; }

ast::Identifier lower_name(Context& context, const TreeNode& leaf) {
  if (leaf.is_missing()) return {.span = leaf.span};
  const Token& token = context.token(leaf);
  if (token.kind == sym::NUMBER) return made_up_name(leaf.span.in(context.text), leaf.span);
  if (token.kind != sym::STRING) return name_of(context, token);
  const std::string value = string_value(context, leaf);
  return {Name(value), leaf.span, true, hole_in(value)};
}

void append_name(Context& context, std::vector<ast::Identifier>& parts, const Token& token) {
  const std::size_t before = parts.size();
  if (token.kind == sym::NAME && context.has(Feature::kQuotedPaths) && token.name.text().contains('.')) {
    append_dotted(context, parts, token.span);
  }
  if (parts.size() == before) parts.push_back(name_of(context, token));
}

ast::List<ast::Identifier> lower_names(Context& context, const TreeNode& parent) {
  return context.each(parent, sym::IDENT, lower_name);
}

ast::Path lower_table_name(Context& context, const TreeNode& table_name) {
  if (const TreeNode* expr = table_name.find(sym::expr)) return lower_identifier_of(context, *expr);
  std::vector<ast::Identifier> parts;
  for (const TreeNode& child : table_name) {
    if (child.symbol == sym::DOT) {
      // Snowflake's `db..orders` is in the default schema.
      if (child.next().symbol == sym::DOT) parts.push_back(made_up_name("public", child.span));
    } else if (child.is_missing()) {
      parts.push_back({.span = child.span});
    } else if (child.symbol == sym::PARAMETER) {
      parts.push_back(computed_name(context, child.span));
    } else if (child.symbol == sym::POSITIONAL) {
      parts.push_back(made_up_name(child.span.in(context.text), child.span));
    } else if (child.symbol == sym::DASHED_NAME) {
      append_dotted(context, parts, child.span);
    } else {
      append_name(context, parts, context.token(child));
    }
  }
  return context.arena.copy(parts);
}

ast::Path lower_identifier_of(Context& context, const TreeNode& expr) {
  const auto* const literal = lower_expr(context, expr)->as<ast::Literal>();
  if (literal == nullptr || literal->text.empty()) {
    return context.one(computed_name(context, expr.span));
  }
  std::vector<ast::Identifier> parts;
  for (std::string_view piece : split(literal->text, '.')) {
    const bool quoted = piece.size() > 2 && (piece.front() == '"' || piece.front() == '`');
    if (quoted) piece = piece.substr(1, piece.size() - 2);
    parts.push_back({Name(piece), expr.span, quoted, hole_in(piece)});
  }
  return context.arena.copy(parts);
}

ast::List<ast::Identifier> lower_column_names(Context& context, const TreeNode& column_paths) {
  return context.each(column_paths, sym::columnPath,
                      [](Context& inner, const TreeNode& path) { return lower_names(inner, path).back(); });
}

ast::List<ast::ColumnAlias> lower_column_aliases(Context& context, const TreeNode& column_aliases) {
  return context.each(column_aliases, sym::columnAlias, [](Context& inner, const TreeNode& column) {
    const TreeNode* const type = column.find(sym::type);
    return ast::ColumnAlias{lower_name(inner, column.first()),
                            type == nullptr ? nullptr : lower_type(inner, *type)};
  });
}

}  // namespace headwater::parser
