#include "frontends/dbt/scripts/model_text.h"

#include <algorithm>

#include <functional>
#include "base/format.h"
#include "base/words.h"
#include "frontends/dbt/node_schemas.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/materializations.h"
#include "frontends/dbt/scripts/commands.h"
#include "parser/parse.h"
#include "semantic/dialect.h"

namespace headwater::dbt {
namespace {

/// Past white space and the two usual kinds of comment. It spares most models a second pass of the lexer.
std::string_view first_word(std::string_view text) {
  for (text = trim(text); text.starts_with("--") || text.starts_with("/*"); text = trim(text)) {
    const std::string_view closer = text.starts_with("--") ? "\n" : "*/";
    const std::size_t end = text.find(closer);
    text = end == std::string_view::npos ? "" : text.substr(end + closer.size());
  }
  return word_at(text, 0).in(text);
}

/// No engine takes a statement that starts so in the place of a query.
bool starts_command(std::string_view word) {
  static const std::vector<std::string_view> commands = split_words(
      "alter begin call comment copy create declare delete drop grant insert merge revoke set truncate "
      "update use");
  return std::ranges::any_of(commands, std::bind_front(equals_ignoring_case, word));
}

/// Whether we know the statement that the text is run in.
bool is_run_as_standard(const Library& library, const ManifestNode& entry) {
  const NodeKind kind = entry.node->kind;
  const Name materialized = entry.discovery->materialized;
  return (kind == NodeKind::kModel || kind == NodeKind::kSnapshot || kind == NodeKind::kTest) &&
         !entry.node->declaration && is_standard_materialization(materialized) &&
         library.materializations().override_of(materialized.text()) == Override::kNone;
}

/// To enforce a contract, dbt first runs the text as a subquery.
bool is_put_in_brackets(const Adapter& adapter, const Discovery& discovery) {
  const Json* const contract = find_member(*discovery.config, "contract");
  return !adapter.scripts.bare_materializations.contains(discovery.materialized.text()) ||
         (contract != nullptr && flag_member(*contract, "enforced").value_or(false));
}

std::optional<Problem> find_fault(std::span<const Lexeme> tokens, const Adapter& adapter,
                                  const ManifestNode& entry) {
  const std::string_view noun = kind_name(entry.node->kind);
  if (tokens.front().kind == Lexeme::Kind::kWord && starts_command(tokens.front().text)) {
    return Problem{
        rules::kSyntaxError, tokens.front().span,
        formatted("a {} must be a query, but this one starts with `{}`", noun, tokens.front().text),
        "dbt writes the statement around the query; other statements belong in a hook or in `sql_header`"};
  }
  const auto ends_statement = [](const Lexeme& token) { return token.is(";"); };
  const auto end = std::ranges::find_if(tokens, ends_statement);
  // The body of an inline function has its own.
  if (end == tokens.end() || (tokens.size() > 1 && tokens[1].is("function"))) return std::nullopt;

  const bool is_in_brackets = is_put_in_brackets(adapter, *entry.discovery);
  const auto next = std::find_if_not(end, tokens.end(), ends_statement);
  const bool has_second = end != tokens.begin() && next != tokens.end() && !has_hole(next->text);
  if (has_second && (is_in_brackets || !adapter.scripts.takes_several_statements)) {
    return Problem{rules::kSyntaxError, next->span,
                   formatted("a {} is one query, but a second statement starts here", noun),
                   "move it to a hook, or to a model of its own"};
  }
  if (!is_in_brackets) return std::nullopt;
  return Problem{rules::kSyntaxError, end->span,
                 formatted("this {} cannot hold a `;`, since dbt puts its text in brackets", noun),
                 "remove the `;`"};
}

}  // namespace

void check_model_text(const Library& library, const ManifestNode& node, engine::Variant& variant) {
  const std::string& text = variant.rendering->text;
  if (variant.stop || (!text.contains(';') && !starts_command(first_word(text))) ||
      !is_run_as_standard(library, node))
    return;
  const parser::Syntax& syntax = library.project().dialect->syntax();
  const std::vector<Lexeme> tokens = tokens_of(text, syntax);
  const std::optional<Problem> fault =
      tokens.empty() ? std::nullopt : find_fault(tokens, library.adapter(), node);
  // A stray `;` within a query is a syntax error already.
  if (fault && parser::parse(text, syntax).problems.empty())
    variant.diagnostics.push_back(engine::locate(*fault, variant.rendering->map).diagnostic);
}

}  // namespace headwater::dbt
