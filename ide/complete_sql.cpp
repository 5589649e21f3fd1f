#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "ide/completion.h"
#include "ide/describe.h"
#include "ide/scope.h"
#include "ide/template_support.h"
#include "semantic/catalog/function.h"

namespace headwater::ide {
namespace {

using Items = std::vector<Completion>;
using ItemKind = Completion::Kind;

/// Stands in for the word being typed, so that `select o. from` parses.
constexpr std::string_view kPlaceholder = "headwater_cursor";

/// A FROM item as far as completion cares.
struct Table {
  Name name;
  std::vector<semantic::Field> columns;
};

/// What the text before the cursor asks for.
struct Request {
  std::vector<Name> qualifiers;  ///< In lower case.
  bool wants_table = false;
  bool wants_type = false;
};

/// Whether the tokens end in `::`, or in the AS of a cast.
bool leads_to_type(std::span<const Lexeme> before) {
  if (before.empty() || !before.back().is("as")) return !before.empty() && before.back().is("::");
  int depth = 0;
  for (std::size_t index = before.size() - 1; index > 0; --index) {
    depth +=
        static_cast<int>(before[index].closes_bracket()) - static_cast<int>(before[index].opens_bracket());
    const Lexeme& name = before[index - 1];
    if (depth < 0) return name.is("cast") || name.is("try_cast") || name.is("safe_cast");
  }
  return false;
}

Request read_request(const project::ScannedSql& scanned, std::uint32_t word_start) {
  std::span<const Lexeme> before = scanned.sql;
  while (!before.empty() && before.back().span.end > word_start) before = before.first(before.size() - 1);
  Request request;
  while (before.size() >= 2 && before.back().is(".") && before[before.size() - 2].is_name()) {
    request.qualifiers.insert(request.qualifiers.begin(), Name(before[before.size() - 2].text).lower());
    before = before.first(before.size() - 2);
  }
  // After `from {{ ref('a') }}`, the table has been named.
  const auto has_tag_since = [&](const Lexeme& keyword) {
    return std::ranges::any_of(scanned.jinja.tags, [&](const jinja::Tag& tag) {
      return tag.keyword.empty() && Span{keyword.span.end, word_start}.contains(tag.span);
    });
  };
  request.wants_table = !before.empty() && (before.back().is("from") || before.back().is("join")) &&
                        !has_tag_since(before.back());
  request.wants_type = leads_to_type(before);
  return request;
}

Table table_of(const resolved::Tree& tree, Name name, std::span<const resolved::DefinitionId> columns) {
  Table table{name};
  for (const resolved::DefinitionId index : columns)
    table.columns.push_back({tree[index].name, tree[index].type});
  return table;
}

std::optional<Table> table_of(const lineage::Relation& relation) {
  if (!relation.schema) return std::nullopt;
  Table table{relation.name};
  for (const semantic::Column& column : relation.schema->columns)
    table.columns.push_back({column.name, column.type});
  return table;
}

/// `name` is in lower case.
std::optional<Table> table_named(const Analysis& analysis, Name name, std::span<const Table> ctes) {
  for (const Table& cte : ctes) {
    if (cte.name.lower() == name) return cte;
  }
  if (!analysis.project().kind->finds_tables_by_name) return std::nullopt;
  for (const lineage::RelationPtr& relation : analysis.snapshot().relations) {
    if (relation->name.lower() == name) return table_of(*relation);
  }
  return std::nullopt;
}

/// For a query that does not parse: each relation or CTE that the text names after FROM or JOIN, under its
/// alias too.
std::vector<Table> tables_in_text(Analysis& analysis, const Cursor& cursor, std::span<const Lexeme> tokens,
                                  std::span<const Table> ctes) {
  std::vector<Table> tables;
  const auto add = [&](const std::optional<Table>& table, std::uint32_t end) {
    if (!table) return;
    tables.push_back(*table);
    std::span<const Lexeme> after = lexemes_in(tokens, {end, cursor.file->whole().end});
    if (!after.empty() && after.front().is("as")) after = after.subspan(1);
    if (!after.empty() && after.front().is_name())
      tables.push_back({Name(after.front().text), table->columns});
  };
  for (const CallSite& call : analysis.template_calls(*cursor.file)) {
    const std::optional<Symbol> symbol = analysis.templates()->meaning_of(analysis, cursor.file, call);
    if (symbol && symbol->as<RelationSymbol>() != nullptr)
      add(table_of(*symbol->as<RelationSymbol>()->relation), call.inside.end);
  }
  for (std::size_t index = 1; index < tokens.size(); ++index) {
    if (!tokens[index - 1].is("from") && !tokens[index - 1].is("join")) continue;
    while (index + 2 < tokens.size() && tokens[index + 1].is(".")) index += 2;
    add(table_named(analysis, Name(tokens[index].text).lower(), ctes), tokens[index].span.end);
  }
  return tables;
}

struct Scope {
  std::vector<Table> tables;
  std::vector<Table> ctes;
  std::vector<semantic::Field> aliases;  ///< The select items before the cursor.
};

Scope bound_scope(Analysis& analysis, const Cursor& cursor, Span word) {
  std::string patched(cursor.file->text());
  patched.replace(word.begin, word.size(), kPlaceholder);
  Scope scope;
  for (const InspectedStatement& statement :
       analysis.inspect(make_source_file(cursor.file->path(), std::move(patched))).statements) {
    const std::optional<std::uint32_t> offset = rendered_offset(statement, word.begin);
    if (!offset) continue;
    const resolved::Tree& tree = tree_of(statement);
    for (const resolved::Source* const source : sources_at(tree, *offset))
      scope.tables.push_back(table_of(tree, source->name, source->columns));
    for (const resolved::Definition& definition : tree.definitions) {
      if (definition.kind == resolved::Definition::Kind::kCte && definition.query &&
          tree[definition.query].span.end <= *offset)
        scope.ctes.push_back(table_of(tree, definition.name, tree[definition.query].columns));
    }
    if (const resolved::Query* const query = query_at(tree, *offset)) {
      for (const resolved::DefinitionId index : query->columns) {
        const resolved::Definition& item = tree[index];
        const bool has_alias = item.expression && tree[item.expression].span.end < item.span.end;
        if (has_alias && item.span.end < *offset) scope.aliases.push_back({item.name, item.type});
      }
    }
    break;
  }
  return scope;
}

/// The columns of `table`, or the fields of `column.field` or `table.column.field`.
std::vector<semantic::Field> fields_at(std::span<const Table> tables, std::span<const Name> path) {
  const auto descend = [](std::span<const semantic::Field> fields, std::span<const Name> rest) {
    for (const Name step : rest) {
      const auto next =
          std::ranges::find(fields, step, [](const semantic::Field& field) { return field.name.lower(); });
      const bool is_struct = next != fields.end() && next->type.kind() == semantic::TypeKind::kStruct;
      fields = is_struct ? next->type.fields() : std::span<const semantic::Field>();
    }
    return std::vector(fields.begin(), fields.end());
  };
  for (const Table& table : tables) {
    if (table.name.lower() == path.front()) return descend(table.columns, path.subspan(1));
  }
  for (const Table& table : tables) {
    if (std::vector<semantic::Field> fields = descend(table.columns, path); !fields.empty()) return fields;
  }
  return {};
}

bool is_in_prose(std::span<const Lexeme> tokens, std::uint32_t offset) {
  return std::ranges::any_of(tokens, [&](const Lexeme& token) {
    const bool is_prose = token.kind == Lexeme::Kind::kString || token.kind == Lexeme::Kind::kComment;
    return is_prose && token.span.begin < offset && offset <= token.content.end;
  });
}

Items complete_tables(const Analysis& analysis, const Cursor& cursor, const Request& request,
                      std::span<const Table> ctes) {
  Items items = analysis.templates() != nullptr && request.qualifiers.empty()
                    ? analysis.templates()->complete_table(cursor)
                    : Items();
  for (const Table& cte : ctes)
    items.push_back({ItemKind::kCte, as_identifier(analysis.dialect(), cte.name), "CTE"});
  for (const lineage::RelationPtr& relation : analysis.snapshot().relations) {
    if (analysis.project().kind->finds_tables_by_name && relation->location.file &&
        !lineage::is_consumer(relation->kind))
      items.push_back(
          {ItemKind::kRelation, as_identifier(analysis.dialect(), relation->name), relation->qualified_name});
  }
  return items;
}

}  // namespace

std::vector<Completion> complete_type(const semantic::Dialect& dialect) {
  Items items;
  for (std::string& name : type_names(dialect)) items.push_back({ItemKind::kType, std::move(name)});
  return items;
}

std::vector<Completion> complete_sql(Analysis& analysis, const Cursor& cursor,
                                     const project::ScannedSql& scanned) {
  if (is_in_prose(scanned.sql, cursor.offset) || is_in_prose(scanned.jinja.comments, cursor.offset))
    return {};
  const Span word = word_at(cursor.file->text(), cursor.offset);
  const Request request = read_request(scanned, word.begin);
  if (request.wants_type) return complete_type(analysis.dialect());
  Scope scope = bound_scope(analysis, cursor, word);
  Items items;
  const auto add = [&](ItemKind kind, Name name, std::string detail) {
    if (!name.empty() && name.lower() != kPlaceholder)
      items.push_back({kind, as_identifier(analysis.dialect(), name), std::move(detail)});
  };
  const auto add_fields = [&](ItemKind kind, std::span<const semantic::Field> fields) {
    for (const semantic::Field& field : fields) add(kind, field.name, describe_type(field.type));
  };

  if (request.wants_table) return complete_tables(analysis, cursor, request, scope.ctes);
  if (!request.qualifiers.empty()) {
    std::vector<semantic::Field> members = fields_at(scope.tables, request.qualifiers);
    if (members.empty())
      members = fields_at(tables_in_text(analysis, cursor, scanned.sql, scope.ctes), request.qualifiers);
    add_fields(ItemKind::kField, members);
    return items;
  }
  for (const Table& table : scope.tables) add(ItemKind::kAlias, table.name, "table");
  if (scope.tables.empty()) scope.tables = tables_in_text(analysis, cursor, scanned.sql, scope.ctes);
  for (const Table& table : scope.tables) add_fields(ItemKind::kColumn, table.columns);
  add_fields(ItemKind::kColumn, scope.aliases);
  for (const std::string_view name : semantic::function_names(analysis.dialect()))
    items.push_back({ItemKind::kFunction, std::string(name)});
  return items;
}

}  // namespace headwater::ide
