#include "frontends/dbt/rules/config_columns.h"

#include <algorithm>
#include <array>

#include "base/file_source.h"
#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/config_places.h"
#include "frontends/dbt/rules/node_config.h"
#include "project/scan.h"

namespace headwater::dbt {
namespace {

using Names = std::vector<std::string>;

/// Words that may stand where a setting takes a column.
bool is_no_column(std::string_view written) {
  static constexpr auto kWords = std::to_array<std::string_view>({"all",
                                                                  "auto",
                                                                  "even",
                                                                  "none",
                                                                  "null",
                                                                  "true",
                                                                  "false",
                                                                  "not",
                                                                  "case",
                                                                  "end",
                                                                  "user",
                                                                  "session_user",
                                                                  "sysdate",
                                                                  "systimestamp",
                                                                  "localtime",
                                                                  "localtimestamp",
                                                                  "current_date",
                                                                  "current_time",
                                                                  "current_timestamp",
                                                                  "current_datetime",
                                                                  "current_user"});
  const std::string name = to_lower(written);
  return name.empty() || is_digit(name.front()) || name.starts_with('_') ||
         std::ranges::contains(kWords, name);
}

/// One name, or several with commas between them.
Names listed_columns(std::string_view text) {
  if (text.contains('(') || text.contains('.') || text.contains('\'')) return {};
  Names names;
  for (const std::string_view piece : split(text, ',')) {
    const std::string_view name = trim(piece);
    if (!is_no_column(name) || (name.starts_with('_') && !to_lower(name).starts_with("_partition")))
      names.emplace_back(name);
  }
  return names;
}

bool is_any_of(const Lexeme& lexeme, std::initializer_list<std::string_view> spellings) {
  return std::ranges::any_of(spellings, [&](std::string_view spelling) { return lexeme.is(spelling); });
}

/// The names that are certain to be columns: those of dbt's two aliases, and a bare one that starts a
/// comparison outside of any subquery.
Names predicate_columns(const Model& model, std::string_view text) {
  const SourceFilePtr file = make_source_file("", std::string(text));
  const std::vector<Lexeme> sql =
      scan_sql({file, file->whole()}, {.syntax = sql_language_of(model.project()).syntax}).sql;
  const bool has_subquery = std::ranges::any_of(sql, [](const Lexeme& each) { return each.is("select"); });
  Names names;
  for (std::size_t at = 0; at < sql.size(); ++at) {
    if (sql[at].kind != Lexeme::Kind::kWord) continue;
    const bool is_qualified = at >= 2 && sql[at - 1].is(".") &&
                              is_any_of(sql[at - 2], {"dbt_internal_dest", "dbt_internal_source"});
    const bool is_compared =
        (at == 0 || is_any_of(sql[at - 1], {"and", "or", "not"})) && at + 1 < sql.size() &&
        is_any_of(sql[at + 1], {"=", "<", ">", "<=", ">=", "<>", "!=", "in", "is", "between", "like"});
    if ((is_qualified || (is_compared && !has_subquery)) && !is_no_column(sql[at].text))
      names.emplace_back(sql[at].text);
  }
  return names;
}

/// Where the setting names the column. Nothing if the name is computed.
std::optional<Location> find_in_setting(const Model& model, const Node& node, const Location& sql,
                                        std::string_view key, std::string_view name) {
  for (const Location& text : places_of_setting(model.project(), node, sql, key)) {
    model.view.reader().read_place(text);
    const std::vector<Span> words = find_word(text.file->text(), text.span, name);
    if (!words.empty()) return Location{text.file, words.front()};
  }
  return std::nullopt;
}

Diagnostic missing_column(Rule rule, Name owner, const semantic::Schema& schema, std::string_view key,
                          std::string_view name) {
  SpellingSuggester suggester(name);
  for (const semantic::Column& column : schema.columns) suggester.offer(column.name.lower().text());
  return {.rule = rule,
          .message = formatted("`{}` has no column `{}` for its `{}`", owner.text(), name, key),
          .help = suggester.help()};
}

void report_own(const Model& model, Rule rule, std::string_view key, std::string_view name) {
  const std::optional<Location> written =
      find_in_setting(model, model.node, model.relation.location, key, name);
  // What `dbt_project.yml` sets may well suit the other nodes that get it.
  const bool is_inherited = written && file_name(written->file->path()) == kDbtProjectFile;
  Diagnostic diagnostic = missing_column(rule, model.node.name, *model.relation.schema, key, name);
  diagnostic.location = written && !is_inherited ? *written : model.start();
  if (diagnostic.location.file->path() != model.relation.location.file->path())
    diagnostic.related.push_back({"its columns come from here", model.start()});
  if (is_inherited) diagnostic.related.push_back({"it is set here", *written});
  model.report(std::move(diagnostic));
}

bool is_microbatch(const Discovery& discovery) {
  return discovery.materialized == "incremental" &&
         text_member(*discovery.config, "incremental_strategy") == "microbatch";
}

/// dbt filters each input of a microbatch model by that input's own `event_time`.
void check_input(const Model& model, Rule rule, const Dependency& dependency) {
  const ManifestNode* const input = dependency.is_certain ? model.resolve(dependency) : nullptr;
  // A microbatch model's own check speaks for it.
  if (input == nullptr || is_microbatch(*input->discovery)) return;
  const auto is_input = [&](const TableLookup& lookup) { return lookup.answer.id == input->id(); };
  if (std::ranges::none_of(model.states.front().lookups, is_input)) return;
  const std::string name = text_member(*input->discovery->config, "event_time").value_or("");
  const semantic::SchemaPtr schema = model.schema_of(*input);
  if (is_no_column(name) || !std::ranges::all_of(name, is_word_character) || has_hole(name) || !schema ||
      schema->open || schema->may_be_stale() || find_column(*schema, Name(name)) != nullptr ||
      std::ranges::contains(schema->excused, Name(name).lower(), &Name::lower))
    return;
  Diagnostic diagnostic = missing_column(rule, input->node->name, *schema, "event_time", name);
  diagnostic.location =
      find_in_setting(model, *input->node, input->discovery->sql, "event_time", name).value_or(model.start());
  diagnostic.related.push_back({"this microbatch model filters by it", model.start()});
  model.report(std::move(diagnostic));
}

}  // namespace

void check_config_columns(const Model& model, Rule rule,
                          bool (*is_missing)(const Model& model, std::string_view name)) {
  static const shape::Record& record = *shape::find_record("config_columns");
  if (model.discovery.config->empty()) return;
  const Rule certain{rule.name, model.discovery.enabled == Enabled::kYes ? Severity::kError : rule.severity};
  StringMap<Names> missing;  // By the text that names them.
  const shape::Host host{.accepts = [&](const shape::Format& format, std::string_view text) {
    Names names = format.name == "predicate" ? predicate_columns(model, text) : listed_columns(text);
    std::erase_if(names, [&](const std::string& name) { return !is_missing(model, name); });
    if (names.empty()) return true;
    missing[std::string(text)] = std::move(names);
    return false;
  }};
  for (const shape::Fault& fault : validate_config(model, record, host)) {
    const bool fails = fault.is_error && is_built_as_usual(model);
    for (const std::string& name : missing[fault.text])
      report_own(model, fails ? certain : rule, fault.setting, name);
  }
  // `ref(..).render()` turns the filter off.
  if (!is_microbatch(model.discovery) || model.states.empty() ||
      model.relation.location.text().contains("render()"))
    return;
  for (const Dependency& dependency : model.discovery.dependencies) check_input(model, certain, dependency);
}

}  // namespace headwater::dbt
