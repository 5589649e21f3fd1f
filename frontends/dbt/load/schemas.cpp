#include "frontends/dbt/load/schemas.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "base/format.h"
#include "base/text.h"
#include "engine/schemas.h"
#include "frontends/dbt/config.h"
#include "frontends/dbt/load/external_tables.h"
#include "frontends/dbt/load/seed_checks.h"
#include "frontends/dbt/load/seed_keys.h"
#include "frontends/dbt/render/adapter.h"
#include "project/sources/imported_schemas.h"
#include "project/sources/source_tables.h"
#include "project/unmatched_patterns.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"
#include "semantic/types/base_type.h"
#include "semantic/types/type_names.h"

namespace headwater::dbt {
namespace {

using semantic::Type;

bool has_quotes(std::string_view name) {
  return name.size() > 2 && name.front() == name.back() && (name.front() == '"' || name.front() == '`');
}

std::string_view without_quotes(std::string_view name) {
  return has_quotes(name) ? name.substr(1, name.size() - 2) : name;
}

/// YAML gives a type to those of the listed columns that have none.
semantic::Schema with_types_of(const semantic::Schema& documented, semantic::Schema listed) {
  if (documented.columns.empty()) return listed;
  for (semantic::Column& column : listed.columns) {
    if (column.type.is_known()) continue;
    const std::optional<std::size_t> position = engine::position_of(documented, column.name);
    if (position && documented.columns[*position].type.is_known())
      column.type = documented.columns[*position].type;
  }
  return listed;
}

}  // namespace

Type SchemaMaker::declared_type(std::string_view text) {
  if (const std::size_t hole = find_hole(text); hole != std::string_view::npos)
    return Type::unknown(*hole_at(text.substr(hole)));
  if (text.empty()) return Type::unknown(UnknownReason::kUndeclaredSource);
  const std::scoped_lock lock(mutex_);
  if (const auto found = types_.find(text); found != types_.end()) return found->second;
  return types_.emplace(text, semantic::parse_type(*project_.dialect, text)).first->second;
}

void SchemaMaker::type_seed(Node& seed, FileCache& files, Findings& findings) {
  const Json config = final_config(seed, *empty_object());
  const auto give_up = [&](UnknownReason reason) { seed.schema = semantic::open_schema(reason); };
  if (flag_member(config, "enabled") == false) return give_up(UnknownReason::kUndeclaredSource);
  const std::string delimiter = text_member(config, "delimiter").value_or(",");
  if (has_hole(delimiter)) return give_up(UnknownReason::kUnsetVariable);
  if (count_code_points(delimiter) != 1) {
    findings.diagnostics.push_back(
        {.rule = rules::kInvalidSeed,
         .location = seed.properties.file ? seed.properties : seed.definition,
         .message = formatted("the seed's delimiter `{}` is not one character", delimiter),
         .help = "a tab is `\"\\t\"`, in double quotes"});
    return give_up(UnknownReason::kEarlierError);
  }

  const auto file = files.read_seed(seed.path, delimiter);
  std::optional<Diagnostic> problem = file ? (*file)->problem : file.error();
  if (file) seed.definition = {(*file)->header};
  if (problem) {
    // dbt would load a seed that is too large for us.
    const bool too_large = problem->rule == rules::kLimitExceeded;
    if (too_large) problem->rule = as_warning(problem->rule);
    findings.diagnostics.push_back(std::move(*problem));
    return give_up(too_large ? UnknownReason::kUnsupported : UnknownReason::kEarlierError);
  }
  semantic::Schema schema;
  for (const SeedColumn& column : (*file)->columns) schema.columns.push_back(seed_column(column, config));
  std::ranges::move(check_seed(project_, **file, schema, config), std::back_inserter(seed.refusals));
  std::ranges::move(find_duplicate_rows(seed, schema, files.source(), delimiter),
                    std::back_inserter(findings.diagnostics));
  seed.schema = std::make_shared<const semantic::Schema>(std::move(schema));
}

semantic::Column SchemaMaker::seed_column(const SeedColumn& column, const Json& config) {
  const Json* const types = find_member(config, "column_types");
  const std::optional<std::string> declared = types == nullptr     ? std::nullopt
                                              : types->is_object() ? text_member(*types, column.name)
                                                                   : scalar_text(*types);
  const std::optional<bool> configured = flag_member(config, "quote_columns");
  const bool quoted = configured.value_or(find_adapter(project_.target.type)->quotes_seed_columns);
  const std::string_view name = quoted ? column.name : trim(column.name);
  return {.name = project_.dialect->names().stored(Name(quoted ? name : without_quotes(name)),
                                                   quoted || has_quotes(name)),
          .type = declared ? declared_type(*declared) : inferred_type(column),
          .any_case = !configured && find_member(config, "quote_columns") != nullptr};
}

Type SchemaMaker::inferred_type(const SeedColumn& column) {
  const auto adapters = [&](semantic::SeedKind kind) { return semantic::seed_type(*project_.dialect, kind); };
  switch (column.values) {
    // dbt makes it an integer, but the table is usually filled or altered by other means.
    case SeedValues::kNone: return Type::unknown(UnknownReason::kUndeclaredSource);
    case SeedValues::kInteger: return adapters(semantic::SeedKind::kInteger);
    case SeedValues::kFraction: return adapters(semantic::SeedKind::kNumber);
    case SeedValues::kDate: return adapters(semantic::SeedKind::kDate);
    case SeedValues::kDateTime: return adapters(semantic::SeedKind::kDateTime);
    case SeedValues::kBoolean: return adapters(semantic::SeedKind::kBoolean);
    case SeedValues::kText: break;
  }
  if (find_adapter(project_.target.type)->sizes_seed_text)
    return declared_type(formatted("varchar({})", column.longest_bytes));
  return adapters(semantic::SeedKind::kText);
}

bool SchemaMaker::is_declared_complete(const Node& source) const {
  for (const JsonPtr& config : {source.config_overrides, source.config}) {
    const Json* const meta = find_member(*config, "meta");
    const Json* const ours = meta == nullptr ? nullptr : find_member(*meta, "headwater");
    if (const auto complete = ours == nullptr ? std::nullopt : flag_member(*ours, "complete"))
      return *complete;
  }
  return source.source &&
         std::ranges::any_of(project_.settings.complete_sources, [&](const WrittenPattern& pattern) {
           return names_source(pattern.text, source);
         });
}

/// `address.city` may document a field, and then tells only that there is a column `address`. But some tables
/// have dots in their columns' own names.
bool SchemaMaker::documents_field(const Node& source, std::string_view name) {
  if (!name.contains('.')) return false;
  if (project_.dialect->names().has(semantic::NameFeature::kDottedFields)) return true;
  const Name head = Name(name.substr(0, name.find('.'))).lower();
  const auto column =
      std::ranges::find(source.columns, head, [](const DocumentedColumn& it) { return it.name.lower(); });
  if (column == source.columns.end()) return false;
  const Type type = declared_type(column->data_type);
  return type.is_unknown() || type.kind() == semantic::TypeKind::kVariant || type.base()->is_container();
}

void SchemaMaker::type_source(Node& source) {
  semantic::Schema schema = documented_schema(source, UnknownReason::kUndeclaredSource);
  const semantic::Dialect& dialect = *project_.dialect;
  if (const ListedTable* const table =
          project_.imported->find(source.id, address_of(*source.source, dialect))) {
    schema = with_types_of(schema, project_.imported->schema_of(*table, dialect));
    source.is_imported = true;
  } else if (std::optional<semantic::Schema> file = external_file_schema(project_, source)) {
    schema = with_types_of(schema, std::move(*file));
  } else if (source.columns.empty()) {
    source.schema = undeclared_;
    return;
  } else if (is_made_from_yaml(source)) {
    add_external_columns(source, schema);
  }
  source.schema = std::make_shared<const semantic::Schema>(std::move(schema));
}

void SchemaMaker::add_external_columns(const Node& source, semantic::Schema& schema) {
  semantic::Schema added;
  for (const auto& [name, type] : columns_added_by_external(source, *project_.dialect)) {
    added.columns.push_back({.name = project_.dialect->names().stored(Name(name), false),
                             .type = declared_type(type),
                             .any_case = true});
  }
  engine::add_missing_columns(schema, added);
  if (schema.open == UnknownReason::kUndeclaredSource) schema.open.reset();
}

semantic::Schema SchemaMaker::documented_schema(const Node& node, UnknownReason reason) {
  semantic::Schema schema{.origin = semantic::Schema::Origin::kDeclared};
  if (node.columns.empty() || !is_declared_complete(node)) schema.open = reason;
  std::unordered_set<Name> seen;
  for (const DocumentedColumn& column : node.columns) {
    std::string_view name = column.name.text();
    if (has_hole(name)) {
      schema.open = UnknownReason::kUnsetVariable;
      continue;
    }
    const bool quoted = column.quote || has_quotes(name);
    const bool is_field = !quoted && documents_field(node, name);
    name = is_field ? name.substr(0, name.find('.')) : without_quotes(name);
    const Name stored = project_.dialect->names().stored(Name(name), quoted);
    if (!seen.insert(quoted ? stored : stored.lower()).second) continue;
    schema.columns.push_back(
        {.name = stored, .type = declared_type(is_field ? "" : column.data_type), .any_case = true});
  }
  return schema;
}

}  // namespace headwater::dbt
