#include "frontends/dbt/load/model_entries.h"

#include <algorithm>

#include <ranges>
#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/unknown.h"
#include "frontends/dbt/load/python_calls.h"

namespace headwater::dbt {
namespace {

void check_column_choices(YamlReader& reader, const YamlNode& version) {
  bool has_choice = false;
  for (const YamlNode& column : version["columns"].items()) {
    if (column["include"].is_null()) continue;
    if (std::exchange(has_choice, true))
      reader.report(column["include"], "a version can have only one `include`", "merge the two");
  }
}

void link_foreign_key(const Constraint& constraint, Description& model) {
  if (constraint.type != "foreign_key" || constraint.to.empty() || has_hole(constraint.to)) return;
  std::optional<Reference> target = parse_reference(constraint.to, constraint.location);
  if (!target) {
    model.refusals.push_back(
        {.rule = rules::kInvalidProject,
         .location = constraint.location,
         .message =
             formatted("the `to` of a foreign key must be a `ref` or `source`, not `{}`", constraint.to),
         .help = "write it as `ref('orders')`, or name a table in `expression`"});
  } else if (target->is_source() || target->name != model.name) {
    model.references.push_back(std::move(*target));
  }
}

}  // namespace

void check_versions(YamlReader& reader, const YamlNode& entry) {
  std::vector<std::string> numbers;
  for (const YamlNode& version : entry["versions"].items()) {
    check_column_choices(reader, version);
    std::optional<std::string> number = reader.text(version, "v");
    if (!number || has_hole(*number)) return;
    if (std::ranges::contains(numbers, *number))
      reader.report(version["v"], formatted("the version {} is listed twice", *number));
    numbers.push_back(std::move(*number));
  }
  const std::string latest = reader.text(entry, "latest_version").value_or("");
  if (latest.empty() || latest == "0" || has_hole(latest) || std::ranges::contains(numbers, latest)) return;
  reader.report(entry["latest_version"], formatted("the model has no version {}", latest),
                numbers.empty() ? "list its `versions`" : formatted("it has {}", join(numbers, ", ")));
}

void check_time_spine(YamlReader& reader, const YamlNode& entry, const Description& model) {
  const auto is_documented = [&](const YamlNode& map, std::string_view key) {
    const std::string name = reader.text(map, key).value_or("");
    SpellingSuggester suggester(name);
    for (const DocumentedColumn& column : model.columns) {
      if (column.name == name || has_hole(column.name.text())) return true;
      suggester.offer(column.name.text());
    }
    if (!name.empty() && !has_hole(name))
      reader.report(map[key], formatted("the time spine needs an entry for `{}` under `columns`", name),
                    suggester.help());
    return false;
  };
  const YamlNode& spine = entry["time_spine"];
  if (!spine.is_map()) return;
  for (const YamlNode& custom : spine["custom_granularities"].items())
    is_documented(custom, custom["column_name"].is_null() ? "name" : "column_name");
  constexpr std::string_view kStandard = "standard_granularity_column";
  if (!is_documented(spine, kStandard) || !model.version.empty()) return;
  // Of two entries for one column, the last counts.
  for (const YamlNode& column : std::views::reverse(entry["columns"].items())) {
    if (column["name"].text() != spine[kStandard].text()) continue;
    if (column["granularity"].is_null())
      reader.report(column["name"], "the time spine's column needs a `granularity`", "for dates it is `day`");
    return;
  }
}

void link_constraints(Description& model) {
  const Constraint* key = nullptr;
  const auto check_key = [&](const Constraint& constraint) {
    if (constraint.type != "primary_key" || key == nullptr) return;
    model.refusals.push_back({.rule = rules::kInvalidProject,
                              .location = constraint.location,
                              .message = formatted("`{}` has a primary key already", model.name.text()),
                              .help = "list all its columns in one `primary_key` constraint of the model",
                              .related = {{"the other one", key->location}}});
  };
  for (const DocumentedColumn& column : model.columns) {
    // Of two entries for one column, the last counts.
    if (column.constraints.empty() ||
        std::ranges::contains(std::span(&column + 1, std::to_address(model.columns.cend())), column.name,
                              &DocumentedColumn::name))
      continue;
    for (const Constraint& constraint : column.constraints) {
      link_foreign_key(constraint, model);
      check_key(constraint);
      if (key == nullptr && constraint.type == "primary_key") key = &constraint;
    }
  }
  for (const Constraint& constraint : model.constraints) {
    link_foreign_key(constraint, model);
    check_key(constraint);
  }
}

}  // namespace headwater::dbt
