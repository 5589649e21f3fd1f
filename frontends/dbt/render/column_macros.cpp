#include "frontends/dbt/render/column_macros.h"

#include <algorithm>
#include <optional>
#include <string>

#include "base/format.h"
#include "base/spelling.h"
#include "base/words.h"
#include "engine/schemas.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/introspection.h"
#include "frontends/dbt/render/relation.h"
#include "parser/macro_star.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

/// A call whose arguments are found by the macro's own parameters, which differ between versions.
struct MacroCall {
  const jinja::Macro& macro;
  const jinja::Call& call;
  std::vector<Name> parameters = macro.parameters();

  Context& context() const { return Context::of(call); }

  Value get(std::string_view name, Value fallback = Value::none()) const {
    const auto found = std::ranges::find(parameters, name, &Name::text);
    if (found == parameters.end()) return fallback;
    return call.get_or(static_cast<std::size_t>(found - parameters.begin()), name, std::move(fallback));
  }

  Value first() const { return parameters.empty() ? Value() : get(parameters.front().text()); }

  /// Nothing unless it is a list of known names, or none.
  std::optional<std::vector<std::string>> names(std::string_view parameter) const {
    const Value list = get(parameter);
    std::vector<std::string> names;
    if (list.is_none()) return names;
    if (!list.is_list_or_tuple() || list.unknown_within()) return std::nullopt;
    for (const Value& name : list.as_list()) names.push_back(name.str());
    return names;
  }

  /// False for one that only dispatches, and for the project's own, which may do anything under that name.
  bool is_packaged_lister() const {
    return macro.package() != context().project().root().name &&
           (macro.block().body.text().contains("columns_in_relation") || macro.name() == "default__star");
  }
};

/// Null for anything but the relation of a table.
semantic::SchemaPtr columns_of(Context& context, const Value& value) {
  const Relation* const relation = value.as<Relation>();
  return relation == nullptr || relation->is_cte() ? nullptr : schema_of(context, *relation);
}

std::optional<std::string> open_star(const MacroCall& call) {
  const Value alias = call.get("relation_alias", false);
  const Value prefix = call.get("prefix", "");
  const Value suffix = call.get("suffix", "");
  const Value rename = call.get("rename");
  std::optional<std::vector<std::string>> except = call.names("except");
  // A name to be changed need not be among the columns, so it cannot be selected outright.
  if (!except || Value::tuple({alias, prefix, suffix, rename}).unknown_within() || rename.truthy())
    return std::nullopt;
  return parser::macro_star(
      {alias.truthy() ? alias.str() : "", std::move(*except), prefix.str(), suffix.str()});
}

/// Where the node's own template has the name in quotes, in the call if it can.
Location place_of_name(const MacroCall& call, std::string_view name) {
  for (const Location& part : {call.call.renderer.call_site(), call.context().view.sql}) {
    if (!part.file) continue;
    const std::string_view text = part.file->text();
    for (const Span word : find_word(text, part.span, name)) {
      if (word.begin > 0 && (text[word.begin - 1] == '\'' || text[word.begin - 1] == '"'))
        return {part.file, word};
    }
  }
  return {};
}

/// A list that a macro makes may be meant for many relations, so only the node's own names are judged.
void check_except(const MacroCall& call, const semantic::Schema& schema) {
  if (schema.may_be_stale() || !schema.excused.empty() || call.call.renderer.unknown_condition()) return;
  for (const std::string& name : call.names("except").value_or(std::vector<std::string>())) {
    if (engine::position_of(schema, Name(name))) continue;
    const Location place = place_of_name(call, name);
    if (!place.file) continue;
    SpellingSuggester suggester(name);
    for (const semantic::Column& column : schema.columns) suggester.offer(column.name.lower().text());
    call.context().execution->diagnostics.push_back(
        {.rule = kUnmatchedExcept,
         .location = place,
         .message = formatted("`{}` has no column `{}` to leave out",
                              call.first().as<Relation>()->fields().path.identifier, name),
         .help = suggester.help()});
  }
}

std::optional<std::string> follow_star(const MacroCall& call) {
  const semantic::SchemaPtr schema = columns_of(call.context(), call.first());
  if (!schema) return std::nullopt;
  if (!schema->open) check_except(call, *schema);
  return schema->open && call.is_packaged_lister() && call.macro.name().text().ends_with("star")
             ? open_star(call)
             : std::nullopt;
}

/// What one relation gives to a union.
std::string union_items(const MacroCall& call, const semantic::Schema& schema,
                        std::span<const std::string> include, const std::vector<std::string>& exclude) {
  if (include.empty()) return parser::macro_star({.except = exclude});
  std::vector<std::string> items;
  for (const std::string& name : include) {
    const bool may_have = schema.open || engine::position_of(schema, Name(name));
    const bool is_plain = std::ranges::all_of(name, is_word_character);
    items.push_back((may_have ? "" : "null as ") + (is_plain ? name : call.context().adapter().quoted(name)));
  }
  return join(items, ", ");
}

std::optional<std::string> follow_union(const MacroCall& call) {
  const Value relations = call.first();
  const auto include = call.names("include");
  const auto exclude = call.names("exclude");
  const Value where = call.get("where");
  const bool names_source = call.macro.block().whole.text().contains("_dbt_source_relation");
  const Value source_column =
      call.get("source_column_name", names_source ? "_dbt_source_relation" : Value::none());
  if (!call.is_packaged_lister() || !relations.is_list_or_tuple() || !include || !exclude ||
      Value::tuple({where, source_column}).unknown_within())
    return std::nullopt;

  // An open arm comes first, so that the binder matches the columns by their names.
  std::vector<std::string> arms;
  std::size_t open_arms = 0;
  for (const Value& relation : relations.as_list()) {
    const semantic::SchemaPtr schema = columns_of(call.context(), relation);
    if (!schema) return std::nullopt;
    const std::string table = relation.str();
    const std::string source =
        source_column.truthy() ? formatted("'{}' as {}, ", relation.as<Relation>()->fields().path.identifier,
                                           source_column.str())
                               : "";
    const std::string arm =
        formatted("(select {}{} from {}{})", source, union_items(call, *schema, *include, *exclude), table,
                  where.truthy() ? formatted(" where {}\n", where.str()) : "");
    arms.insert(schema->open ? arms.begin() + static_cast<std::ptrdiff_t>(open_arms++) : arms.end(), arm);
  }
  // The types that an override gives are lost, and only those of listed columns could then be wrong.
  const bool is_retyped = call.get("column_override").truthy() && (arms.size() == 1 || !include->empty());
  return open_arms == 0 || is_retyped ? std::nullopt : std::optional(join(arms, "\nunion all\n"));
}

}  // namespace

Value as_column_macro(const jinja::Macro& macro) {
  const std::string_view name = macro.name().text();
  const bool is_union = name.ends_with("union_relations");
  const bool is_star =
      name == "star" || name.ends_with("_star") || name == "get_filtered_columns_in_relation";
  if (!is_union && !(is_star && std::ranges::contains(macro.parameters(), "except", &Name::text))) return {};
  return jinja::make_function(name, [&macro, is_union](const jinja::Call& call) {
    std::optional<std::string> sql = is_union ? follow_union({macro, call}) : follow_star({macro, call});
    return sql ? Value(std::move(*sql)) : call.renderer.call(Value(macro), call);
  });
}

}  // namespace headwater::dbt
