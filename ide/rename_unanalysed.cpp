// The search for a renamed column's old name in text that no analysis reaches. It reads the project after the
// edits, so whatever it finds has been left behind.

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "ide/rename_checks.h"
#include "ide/template_support.h"

namespace headwater::ide {
namespace {

/// Whether the binder has recorded what the text at `span` means.
bool is_recorded(const engine::Inspection& file, Span span) {
  return std::ranges::any_of(file.statements, [&](const InspectedStatement& statement) {
    const std::optional<std::uint32_t> offset = statement.rendering->map.rendered_offset(span.begin);
    const auto holds_it = [&](const auto& record) { return record.span.contains(*offset); };
    const resolved::Tree& tree = tree_of(statement);
    return offset && statement.span.contains(*offset) &&
           (std::ranges::any_of(tree.uses, holds_it) || std::ranges::any_of(tree.definitions, holds_it) ||
            std::ranges::any_of(tree.expressions, holds_it));
  });
}

/// Indexes, constraints, comments, grants and the bodies of routines are passed over by the binder.
void find_in_plain_file(Analysis& analysis, const SourceFilePtr& file, const Words& relations, Name name,
                        Obstacles& obstacles) {
  const project::ScannedSql scanned = project::scan_sql(
      {file, file->whole()}, project::sql_language_of(analysis.project()), project::DollarQuotes::kAsSql);
  const auto holds = [](const Lexeme& token, std::string_view word) {
    return token.kind != Lexeme::Kind::kComment && !find_word(token.text, word).empty();
  };
  const auto names_relation = [&](const Lexeme& token) {
    return std::ranges::any_of(relations,
                               [&](const std::string& relation) { return holds(token, relation); });
  };
  const auto is_one_statement = [](const Lexeme& left, const Lexeme& /*right*/) { return !left.is(";"); };
  for (const auto statement : scanned.sql | std::views::chunk_by(is_one_statement)) {
    for (const Lexeme& token : statement) {
      if (!holds(token, name.text())) continue;
      // A column may be called as its table is.
      const auto is_other_name = [&](const Lexeme& other) {
        return &other != &token && names_relation(other);
      };
      const bool is_about_it =
          token.is_name() ? std::ranges::any_of(statement, is_other_name) : names_relation(token);
      if (is_about_it && !is_recorded(analysis.inspect(file), token.span))
        obstacles.push_back(left_behind(
            {file, token.span}, "in SQL that is not analysed, such as an index, a constraint or a routine"));
    }
  }
}

/// Whether the token of a model's file is a key of its header, or a description.
bool is_key_or_prose(std::span<const Lexeme> tokens, std::size_t at) {
  const bool is_key = at + 1 < tokens.size() && tokens[at + 1].is(":");
  if (at == 0 || is_key) return is_key;
  const Lexeme& last = tokens[at - 1];
  if (tokens[at].kind != Lexeme::Kind::kWord)
    return tokens[at].text.contains(' ') && (last.is(":") || last.is("=") || last.is("description"));
  const bool is_in_header =
      tokens.front().is("model") &&
      std::ranges::none_of(tokens.first(at), [](const Lexeme& token) { return token.is(";"); });
  return is_in_header && (last.is("(") || last.is(",")) && at + 1 < tokens.size() &&
         tokens[at + 1].kind != Lexeme::Kind::kOther;
}

/// Such a file need not spell the relation's name, so any use of the word counts that no rendering has bound.
void find_in_model_file(Analysis& analysis, const SourceFilePtr& file, Name name, Obstacles& obstacles) {
  std::vector<Lexeme> tokens = analysis.scan(file).sql;
  std::erase_if(tokens, [](const Lexeme& token) { return token.kind == Lexeme::Kind::kComment; });
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    for (const Span word : find_word(file->text(), tokens[at].span, name.text())) {
      if (!is_key_or_prose(tokens, at) && !is_recorded(analysis.inspect(file), word))
        obstacles.push_back(left_behind({file, word}, "in code, or in a branch that is not rendered here"));
    }
  }
}

}  // namespace

Words relation_names(const Usages& usages, const Analysis& analysis) {
  Words names;
  for (const lineage::ColumnName& column : usages.stored) {
    if (const lineage::Relation* const relation = analysis.snapshot().find_relation(column.relation))
      names.insert(relation->name.lower().str());
  }
  return names;
}

void find_unanalysed_uses(const Usages& usages, Name old_name, Analysis& after, Obstacles& obstacles) {
  if (after.templates() != nullptr)
    return after.templates()->find_unanalysed_uses(usages, old_name, after, obstacles);
  const Words relations = relation_names(usages, after);
  if (relations.empty()) return;
  for (const SourceFilePtr& script : after.project().scripts) {
    const SourceFilePtr file = after.file(script->path());
    if (!file || project::is_yaml_path(file->path()) || find_word(file->text(), old_name.text()).empty())
      continue;
    const bool uses_it = std::ranges::any_of(
        usages.files, [&](const engine::Inspection* user) { return user->file->path() == file->path(); });
    uses_it&& after.project().kind->names_models_by_file
        ? find_in_model_file(after, file, old_name, obstacles)
        : find_in_plain_file(after, file, relations, old_name, obstacles);
  }
}

}  // namespace headwater::ide
