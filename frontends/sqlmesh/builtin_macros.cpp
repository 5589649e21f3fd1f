#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "engine/schemas.h"
#include "frontends/sqlmesh/constants.h"
#include "frontends/sqlmesh/expander.h"
#include "frontends/sqlmesh/header.h"
#include "ide/analysis.h"
#include "parser/macro_star.h"
#include "semantic/dialect.h"
#include "semantic/types/type_names.h"

namespace headwater::sqlmesh {
namespace {

using Call = Expander::Call;

void append(Tokens& tokens, Tokens more, const Tokens& separator) {
  if (more.empty()) return;
  if (!tokens.empty()) tokens.insert(tokens.end(), separator.begin(), separator.end());
  more.front().before = " ";
  std::ranges::move(more, std::back_inserter(tokens));
}

bool is_hole(TokenSpan tokens) { return tokens.size() == 1 && hole_at(tokens.front().text); }

/// All arguments before the function at the end, as one list.
Tokens list_argument(Expander& expander, const Call& call) {
  if (call.arguments.size() < 2) return expander.fail(call.place, "expected a list and a function");
  return expander.expand({call.arguments.front().begin(), call.arguments[call.arguments.size() - 2].end()});
}

/// Each of the arguments that have no name, in the `form`, and joined by the `separator`.
Tokens joined(Expander& expander, const Call& call, std::string_view form, std::string_view separator) {
  Tokens all;
  for (const TokenSpan argument : call.arguments) {
    if (!named_value(argument).first.empty()) continue;
    const Tokens expanded = expander.expand(argument);
    for (const TokenSpan item : split_at_commas(expanded)) {
      if (!item.front().is("null") || item.size() > 1)
        append(all, expander.print(call.place, form, std::array{Tokens(item.begin(), item.end())}),
               expander.print(call.place, separator));
    }
  }
  return all;
}

/// The `form`, with the first `count` arguments in it.
Tokens filled(Expander& expander, const Call& call, std::size_t count, std::string_view form) {
  if (call.arguments.size() < count)
    return expander.fail(call.place, formatted("this macro takes {}", counted(count, "argument")));
  std::vector<Tokens> parts;
  for (const TokenSpan argument : std::span(call.arguments).first(count))
    parts.push_back(expander.expand(named_value(argument).second));
  return expander.print(call.place, form, parts);
}

std::string name_argument(Expander& expander, const Call& call, std::size_t position,
                          std::string_view keyword, std::string_view otherwise = "") {
  const Tokens value = expander.expand(call.argument(position, keyword));
  return value.empty() ? std::string(otherwise) : name_of(value);
}

Tokens each(Expander& expander, const Call& call) {
  Tokens list = list_argument(expander, call);
  if (is_hole(list)) return list;
  Tokens all;
  const Tokens comma = expander.print(call.place, ",");
  for (const TokenSpan item : items_of(list)) {
    // A function of several parameters takes the members of a tuple.
    const TokenSpan lambda = call.arguments.back();
    const bool spreads =
        lambda.front().is("(") &&
        items_of(lambda.first(std::min(closing_bracket(lambda, 0) + 1, lambda.size()))).size() > 1;
    append(all, expander.apply(lambda, spreads ? items_of(item) : std::vector{item}, call.place), comma);
  }
  return all;
}

Tokens filter(Expander& expander, const Call& call) {
  Tokens list = list_argument(expander, call);
  if (is_hole(list)) return list;
  Tokens kept;
  for (const TokenSpan item : items_of(list)) {
    const std::optional<bool> is_kept =
        expander.truth_of(expander.apply(call.arguments.back(), std::array{item}, call.place));
    if (!is_kept) return expander.hole(call.place, UnknownReason::kUnsupported);
    if (*is_kept) append(kept, {item.begin(), item.end()}, expander.print(call.place, ","));
  }
  return kept;
}

Tokens reduce(Expander& expander, const Call& call) {
  const Tokens list = list_argument(expander, call);
  Tokens result;
  for (const TokenSpan item : items_of(list))
    result = result.empty()
                 ? Tokens(item.begin(), item.end())
                 : expander.apply(call.arguments.back(), std::array{TokenSpan(result), item}, call.place);
  return result;
}

Tokens choose(Expander& expander, const Call& call) {
  const Tokens condition = expander.expand(call.argument(0, "condition"));
  if (const std::optional<bool> is_true = expander.truth_of(condition))
    return expander.expand(*is_true ? call.argument(1, "true") : call.argument(2, "false"));
  return expander.hole(
      call.place, has_hole(text_of(condition)) ? UnknownReason::kUnsetVariable : UnknownReason::kUnsupported);
}

Tokens eval_macro(Expander& expander, const Call& call) {
  const std::optional<project::Json> value = evaluate_constant(expander.expand(call.argument(0)));
  return value ? expander.print(call.place, literal_of(*value))
               : expander.hole(call.place, UnknownReason::kUnsupported);
}

Tokens define(Expander& expander, const Call& call) {
  if (call.arguments.size() != 2) return expander.fail(call.place, "`@DEF` takes a name and a value");
  const std::string name = to_lower(name_of(call.arguments.front()));
  const TokenSpan value = call.arguments.back();
  const std::size_t arrow = closing_bracket(value, 0) + 1;
  const bool is_function = arrow + 1 < value.size() && value[arrow].is("->") && !value[arrow + 1].is_string();
  is_function ? expander.define_function(name, value) : expander.set_variable(name, expander.expand(value));
  return {};
}

Tokens variable(Expander& expander, const Call& call) {
  if (std::optional<Tokens> value =
          expander.value_of(to_lower(name_argument(expander, call, 0, "var_name")), call.place))
    return *std::move(value);
  const TokenSpan otherwise = call.argument(1, "default");
  return otherwise.empty() ? expander.print(call.place, "NULL") : expander.expand(otherwise);
}

Tokens star(Expander& expander, const Call& call) {
  const Tokens alias = expander.expand_name(call.argument(1, "alias"));
  const Tokens table = alias.empty() ? expander.expand_name(call.argument(0, "relation")) : alias;
  if (table.empty()) return expander.fail(call.place, "`@STAR` takes a table");
  parser::MacroStar star{table.back().text,
                         {},
                         name_argument(expander, call, 3, "prefix"),
                         name_argument(expander, call, 4, "suffix")};
  const Tokens excluded = expander.expand(
      call.argument(2, "exclude").empty() ? call.argument(SIZE_MAX, "except_") : call.argument(2, "exclude"));
  std::ranges::transform(items_of(excluded), std::back_inserter(star.except), name_of);
  return {{.text = parser::macro_star(star), .place = call.place}};
}

/// Those that all the tables have. A hole stands for them if that is not known.
std::string shared_columns(Expander& expander, std::span<const Tokens> tables) {
  expander.wants_columns = true;
  std::vector<Name> shared;
  for (const Tokens& table : tables) {
    const project::QualifiedName name = project::qualified_name(table_name(table, expander.dialect()));
    const semantic::SchemaPtr schema =
        expander.columns_of == nullptr || name.empty() ? nullptr : (*expander.columns_of)(name);
    if (!schema || schema->open) return hole_text(schema ? *schema->open : UnknownReason::kUndeclaredSource);
    if (&table == tables.data())
      std::ranges::transform(schema->columns, std::back_inserter(shared), &semantic::Column::name);
    std::erase_if(shared, [&](Name column) { return !engine::position_of(*schema, column); });
  }
  std::vector<std::string> names;
  names.reserve(shared.size());
  for (const Name column : shared) names.push_back(ide::as_identifier(expander.dialect(), column));
  return join(names, ", ");
}

Tokens union_of(Expander& expander, const Call& call) {
  const auto is_mode = [](TokenSpan argument) {
    return argument.front().is("'all'") || argument.front().is("'distinct'");
  };
  const auto mode = std::ranges::find_if(call.arguments, is_mode);
  if (mode == call.arguments.end() || mode + 1 == call.arguments.end())
    return expander.fail(call.place, "`@UNION` takes 'all' or 'distinct', and then tables");
  std::vector<Tokens> tables;
  for (const TokenSpan argument : std::span(mode + 1, call.arguments.end())) {
    const Tokens names = expander.expand_name(argument);
    for (const TokenSpan name : split_at_commas(names)) tables.emplace_back(name.begin(), name.end());
  }
  const Tokens columns = expander.print(call.place, shared_columns(expander, tables));
  if (mode != call.arguments.begin() && !expander.truth_of(call.arguments.front()).value_or(true))
    tables.resize(1);
  Tokens all;
  const Tokens separator = expander.print(call.place, " union " + mode->front().content());
  for (const Tokens& table : tables)
    append(all, expander.print(call.place, "select $0 from $1", std::array{columns, table}), separator);
  return all;
}

Tokens surrogate_key(Expander& expander, const Call& call) {
  const std::string_view text = semantic::text_type(expander.dialect()).spelling();
  const Tokens fields =
      joined(expander, call, formatted("coalesce(cast($0 as {}), '_sqlmesh_surrogate_key_null_')", text),
             " || '|' ||");
  return expander.print(call.place, formatted("cast(md5($0) as {})", text), std::array{fields});
}

Tokens null_safe(Expander& expander, const Call& call, std::string_view mark) {
  return expander.print(call.place, "case when $0 then null else $1 end",
                        std::array{joined(expander, call, "$0 is null", " and"),
                                   joined(expander, call, "coalesce($0, 0)", mark)});
}

Tokens logic(Expander& expander, const Call& call, std::string_view word) {
  const Tokens operands = joined(expander, call, "($0)", word);
  return expander.print(call.place, operands.empty() ? "true" : "($0)", std::array{operands});
}

Tokens pivot(Expander& expander, const Call& call) {
  Tokens values = expander.expand(call.argument(1, "values"));
  if (is_hole(values)) return values;
  const auto option = [&](std::size_t position, std::string_view keyword, std::string_view otherwise) {
    const TokenSpan given = call.argument(position, keyword);
    return given.empty() ? expander.print(call.place, otherwise) : expander.expand(given);
  };
  const bool has_alias = expander.truth_of(option(2, "alias", "true")).value_or(true);
  const std::string quote(expander.truth_of(option(9, "quote", "true")).value_or(true) ? 1 : 0,
                          parser::name_quote(expander.dialect().syntax()));
  const auto printed = [&](const std::string& text) { return expander.print(call.place, text); };
  Tokens all;
  for (const TokenSpan value : items_of(values)) {
    const std::string alias = formatted(" as {}{}{}{}{}", quote, name_of(option(5, "prefix", "")),
                                        name_of(value), name_of(option(6, "suffix", "")), quote);
    const std::array parts = {
        printed(name_of(option(3, "agg", "sum"))),
        printed(expander.truth_of(option(10, "distinct", "false")) == true ? "distinct" : ""),
        option(0, "column", ""),
        printed(name_of(option(4, "cmp", "="))),
        Tokens(value.begin(), value.end()),
        option(7, "then_value", "1"),
        option(8, "else_value", "0"),
        printed(has_alias ? alias : "")};
    append(all, expander.print(call.place, "$0($1 case when $2 $3 $4 then $5 else $6 end) $7", parts),
           printed(","));
  }
  return all;
}

Tokens deduplicate(Expander& expander, const Call& call) {
  std::array parts = {expander.expand_name(call.argument(0, "relation")), Tokens(), Tokens()};
  const Tokens comma = expander.print(call.place, ",");
  const Tokens keys = expander.expand(call.argument(1, "partition_by"));
  for (const TokenSpan key : items_of(keys)) append(parts[1], {key.begin(), key.end()}, comma);
  const Tokens order = expander.expand(call.argument(2, "order_by"));
  for (const TokenSpan key : items_of(order))
    append(parts[2], expander.print(place_of(key), name_of(key)), comma);
  return expander.print(
      call.place, "select * from $0 qualify row_number() over (partition by $1 order by $2) = 1", parts);
}

/// Only its two ends, which have the column and the type of all its rows.
Tokens date_spine(Expander& expander, const Call& call) {
  const std::string column = "date_" + to_lower(name_argument(expander, call, 0, "datepart"));
  return filled(expander, call, 3,
                formatted("select cast($1 as date) as {} union all select cast($2 as date)", column));
}

}  // namespace

const std::map<std::string_view, Macro>& builtin_macros() {
  static const std::map<std::string_view, Macro> macros = {
      {"and", [](Expander& expander, const Call& call) { return logic(expander, call, " and"); }},
      {"blueprint_var", variable},
      {"date_spine", date_spine},
      {"deduplicate", deduplicate},
      {"def", define},
      {"each", each},
      {"eval", eval_macro},
      {"filter", filter},
      {"generate_surrogate_key", surrogate_key},
      {"haversine_distance",
       [](Expander& expander, const Call& call) {
         return filled(expander, call, 4,
                       "7922 * asin(sqrt(power(sin(radians(($2 - $0) / 2.0)), 2) + cos(radians($0)) * "
                       "cos(radians($2)) * power(sin(radians(($3 - $1) / 2.0)), 2)))");
       }},
      {"if", choose},
      {"or", [](Expander& expander, const Call& call) { return logic(expander, call, " or"); }},
      {"pivot", pivot},
      {"reduce", reduce},
      {"resolve_template",
       [](Expander& expander, const Call& call) {
         return expander.hole(call.place, UnknownReason::kWarehouseCall);
       }},
      {"safe_add", [](Expander& expander, const Call& call) { return null_safe(expander, call, " +"); }},
      {"safe_div", [](Expander& expander,
                      const Call& call) { return filled(expander, call, 2, "($0) / nullif($1, 0)"); }},
      {"safe_sub", [](Expander& expander, const Call& call) { return null_safe(expander, call, " -"); }},
      {"star", star},
      {"union", union_of},
      {"var", variable},
  };
  return macros;
}

std::optional<TimeVariable> time_variable(std::string_view name) {
  const std::size_t gap = name.find('_');
  const std::string_view moment = name.substr(0, gap);
  const std::string_view form = name.substr(gap + 1);
  if (moment != "start" && moment != "end" && moment != "execution" && moment != "latest")
    return std::nullopt;
  // They are fixed, so that every run gives the same text.
  constexpr std::int64_t kStart = 1'704'067'200;
  constexpr std::int64_t kDay = 86'400;
  const std::string day = moment == "start" ? "2024-01-01" : "2024-01-02";
  const std::int64_t seconds = moment == "start" ? kStart : kStart + kDay;
  const auto of = [](project::Json value, std::string_view type = "") {
    return TimeVariable{project::share(std::move(value)), type};
  };
  if (form == "ds" || form == "date") return of(day, form == "date" ? "date" : "");
  if (form == "ts" || form == "dt" || form == "dtntz")
    return of(day + " 00:00:00", form == "ts" ? "" : "timestamp");
  if (form == "tstz") return of(day + " 00:00:00+00:00");
  if (form == "epoch") return of(static_cast<double>(seconds));
  if (form == "millis") return of(seconds * 1000);
  return form == "hour" ? std::optional(of(0)) : std::nullopt;
}

}  // namespace headwater::sqlmesh
