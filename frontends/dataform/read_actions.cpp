#include "frontends/dataform/read_actions.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dataform/action_texts.h"
#include "frontends/dataform/javascript_text.h"
#include "parser/syntax.h"
#include "semantic/dialect.h"

namespace headwater::dataform {
namespace {

using actions::Action;
using lineage::RelationKind;
using project::Json;

constexpr std::string_view kTypes = "table view incremental operations assertion declaration test";
constexpr std::string_view kSettings =
    "additionalOptions assertions bigquery clusterBy columns database dependOnDependencyAssertions "
    "dependencies description disabled filename "
    "hasOutput hermetic iceberg labels materialized metadata name onSchemaChange partitionBy "
    "partitionExpirationDays protected "
    "requirePartitionFilter reservation schema tags type uniqueKey updatePartitionFilter";

std::string nearest(std::string_view written, std::string_view words, std::size_t most_edits) {
  SpellingSuggester suggester(written, most_edits);
  for (const std::string_view word : split_words(words)) {
    if (word == written) return "";
    suggester.offer(word);
  }
  return suggester.help();
}

std::vector<Name> names_in(const Json& list) {
  std::vector<Name> names;
  for (const Json& name : list) names.emplace_back(name.get_ref<const std::string&>());
  return names;
}

class ActionReader {
 public:
  ActionReader(const CompiledFile& compiled, const CompiledAction& source, const Compilation& project,
               const semantic::Dialect& dialect, std::span<const Span> runs)
      : compiled_(compiled),
        source_(source),
        outline_(*source.outline),
        project_(project),
        runs_(runs),
        type_(outline_.at("type")) {
    const SourceFilePtr& file = compiled.file;
    const std::vector<Name> table = names_in(outline_.at("table"));
    action_ = {.id = Name(project::dotted(table)),
               .name = table.back(),
               .address = project::qualified_name(table),
               .location = {file},
               .dialect = &dialect,
               .description = outline_.at("description"),
               .text_fingerprint = combine(fingerprint_of(file->text()), compiled.fingerprint)};
    if (file->path().ends_with(".js"))
      action_.location.span = line_in(*file, outline_.value("stack", "")).value_or(Span());
    if (source.entry.file == file) action_.location.span = word_at(file->text(), source.entry.span.begin);
    config_ = source.entry.file
                  ? source.entry
                  : Location{file, compiled.sqlx ? compiled.sqlx->config
                                                 : Span{action_.location.span.begin, file->whole().end}};
  }

  Action read() && {
    action_.set_config(type_, project::text_list_member(outline_, "tags"));
    if (!source_.result || outline_.at("isBroken") == true) return std::move(*this).broken();
    const Json& result = *source_.result;
    for (const Json& column : result.at("columns"))
      action_.note_for(Name(column.front().get<std::string>())).description = column.back();
    read_mentions(result);
    check_settings();
    const bool is_operation = type_ == "operations";
    action_.is_disabled = outline_.at("isDisabled");
    if (type_ == "declaration") {
      action_.kind = RelationKind::kSource;
      return std::move(action_);
    }
    if (is_operation)
      action_.kind = outline_.at("hasOutput") == true ? RelationKind::kTable : RelationKind::kAnalysis;
    if (type_ == "assertion") action_.kind = RelationKind::kTest;
    action_.has_statements = is_operation;
    action_.keeps_old_rows = type_ == "incremental";
    for (const Json& state : result.at("states"))
      add_state(texts_of(compiled_, state, action_.location.span, runs_, is_operation));
    if (!lineage::is_consumer(action_.kind)) add_checks(result);
    actions::follow_statements(action_);
    return std::move(action_);
  }

 private:
  /// The error of a file that could not be defined is the action's own, so that it counts as failed.
  Action broken() && {
    action_.queries = {actions::TextBuilder(action_.location).finish()};
    action_.diagnostics = source_.error ? std::vector{*source_.error} : compiled_.diagnostics;
    action_.stop = {
        action_.diagnostics.empty() ? UnknownReason::kMissingPackage : UnknownReason::kEarlierError,
        action_.location};
    return std::move(action_);
  }

  Location place_of(const Json& use) const {
    const SourceFilePtr& file = compiled_.file;
    const auto line = [&] { return line_in(*file, use.value("stack", "")); };
    return {file, call_at(compiled_, use.value("call", -1)).or_else(line).value_or(action_.location.span)};
  }

  void read_mentions(const Json& result) {
    for (const Json& mention : result.at("mentions"))
      action_.dependencies.push_back(
          {project::qualified_name(names_in(mention.at("table"))), place_of(mention)});
    for (const Json& fault : result.at("faults")) {
      const std::string name = fault.at("name");
      const std::vector<std::string> choices = project::text_list_member(fault, "choices");
      if (has_hole(name) || (choices.empty() && project_.may_lack_actions)) continue;
      const std::string last = name.substr(name.rfind('.') + 1);
      Location place = place_of(fault);
      const Location& searched = place.span == action_.location.span ? config_ : place;
      if (const std::vector<Span> words = find_word(searched.file->text(), searched.span, last);
          !words.empty())
        place = {searched.file, words.front()};
      SpellingSuggester suggester(last);
      for (const std::string& other : project_.action_names) suggester.offer(other == last ? "" : other);
      action_.diagnostics.push_back(
          choices.empty() ? Diagnostic{rules::kUnknownRef, place, formatted("there is no action `{}`", name),
                                       suggester.help()}
                          : Diagnostic{rules::kUnknownRef, place,
                                       formatted("`{}` could mean `{}`", name, join(choices, "` or `")),
                                       "name its dataset too"});
    }
  }

  /// Where `text` is written after the `key` in the config. It has no file where it is computed.
  Location find_in_config(std::string_view key, std::string_view text) const {
    const std::string_view all = config_.file->text().substr(0, config_.span.end);
    const std::vector<Span> keys = find_word(all, config_.span, key);
    for (std::size_t at = keys.empty() ? all.size() : keys.front().begin;
         (at = all.find(text, at)) != std::string_view::npos; ++at) {
      const Span span = span_at(at, text.size());
      // A word of a description is not it.
      const std::string_view after = trim(all.substr(span.end));
      const bool ends_there =
          after.empty() || std::string_view("\"'`:,]-").contains(after.front()) || all[span.end] == '\n';
      if (ends_there && (at == 0 || !is_word_character(all[at - 1]))) return {config_.file, span};
    }
    return {};
  }

  Location place_in_config(std::string_view key) const {
    const Location found = find_in_config(key, key);
    return found.file ? found : action_.location;
  }

  /// Any other key may be of a newer release.
  void check_settings() {
    for (const std::string& key : project::text_list_member(outline_, "keys")) {
      if (const std::string help = nearest(key, kSettings, key.size() > 5 ? 2 : 1); !help.empty())
        action_.diagnostics.push_back(
            {rules::kInvalidProject, place_in_config(key), formatted("there is no setting `{}`", key), help});
    }
    if (!has_hole(type_) && !std::ranges::contains(split_words(kTypes), type_))
      action_.diagnostics.push_back({rules::kInvalidProject, place_in_config("type"),
                                     formatted("there is no type `{}`", type_), nearest(type_, kTypes, 3)});
  }

  void add_state(const ActionTexts& texts) {
    action_.queries.push_back(texts.query);
    for (const engine::RenderingPtr& text : texts.operations) {
      const auto is_same = [&](const actions::Script& other) { return other.text->text == text->text; };
      if (std::ranges::none_of(action_.scripts, is_same)) action_.scripts.push_back({text});
    }
    if (!texts.where || action_.queries.size() < 2) return;
    const Location place = texts.where->map.origin_of(span_at(0, texts.where->text.size())).location;
    actions::ColumnCheck check(place);
    write_output(texts.where->text, place.file->text(), std::array{place.span}, place.span,
                 check.next_item());
    std::move(check).add_to(action_, "for its incremental filter", true);
  }

  /// `are_names` tells columns, which Dataform may put in quotes, from expressions.
  void check(std::string_view key, const Json& items, bool are_names, std::string_view purpose,
             bool is_fatal) {
    const Location place = place_in_config(key);
    actions::ColumnCheck check(place);
    const parser::Syntax& syntax = action_.dialect->syntax();
    for (const Json& item : items) {
      const auto& text = (item.is_array() ? item.front() : item).get_ref<const std::string&>();
      const Location written = find_in_config(key, text);
      // The pseudo-columns of a table that is partitioned by when its rows came.
      if (text.empty() || has_hole(text) || text.contains("_PARTITION") || (are_names && text.contains('.')))
        continue;
      const std::string quote(are_names && !text.contains('`') && parser::needs_quotes(syntax, text) ? 1 : 0,
                              parser::name_quote(syntax));
      actions::TextBuilder& out = check.next_item();
      written.file&& quote.empty()
          ? out.copy(written.span)
          : out.print(formatted("{0}{1}{0}", quote, text), written.file ? written.span : place.span);
    }
    std::move(check).add_to(action_, purpose, is_fatal);
  }

  void add_checks(const Json& result) {
    check("columns", result.at("columns"), true, "to describe", false);
    const bool is_table = type_ != "view";
    check("partitionBy", result.at("partitionBy"), false, "to be partitioned by", is_table);
    check("clusterBy", result.at("clusterBy"), true, "to be clustered by", is_table);
    check("uniqueKey", result.at("uniqueKey"), true, "for its `uniqueKey`", action_.keeps_old_rows);
    check("nonNull", result.at("nonNull"), false, "for its assertion", true);
    check("rowConditions", result.at("rowConditions"), false, "for its assertion", true);
    const auto add_key = [&](const Json& key) {
      const std::vector<Name> columns = names_in(key);
      if (std::ranges::all_of(
              columns, [](Name column) { return std::ranges::all_of(column.text(), is_word_character); }))
        action_.add_key(columns);
    };
    for (const Json& key : result.at("uniqueKeys")) {
      check("assertions", key, false, "for its assertion", true);
      add_key(key);
    }
    if (action_.keeps_old_rows) add_key(result.at("uniqueKey"));
    for (const Name column : names_in(result.at("nonNull"))) action_.note_for(column).not_null = true;
    for (const char* const key : {"uniqueKey", "partitionBy", "clusterBy"}) {
      const std::string text = join(project::text_list_member(result, key), ", ");
      using enum lineage::Aspect::Effect;
      if (!text.empty())
        action_.aspects.push_back(
            {key, text, fingerprint_of(text), std::string_view(key) == "uniqueKey" ? kRows : kStorage, true});
    }
  }

  const CompiledFile& compiled_;
  const CompiledAction& source_;
  const Json& outline_;
  const Compilation& project_;
  std::span<const Span> runs_;
  std::string type_;
  Location config_;  ///< Where its settings are written, or start.
  Action action_;
};

}  // namespace

engine::OutlinePtr read_actions(const CompiledFile& compiled, const Compilation& project,
                                const semantic::Dialect& dialect) {
  const auto file = std::make_shared<actions::ActionFile>();
  const bool is_script = compiled.file->path().ends_with(".js");
  const std::vector<Span> runs =
      is_script ? literal_runs(compiled.file->text(), compiled.file->whole()) : std::vector<Span>();
  file->diagnostics = compiled.diagnostics;
  for (const CompiledAction& action : compiled.actions) {
    if (action.outline->at("type") != "test")
      file->actions.push_back(ActionReader(compiled, action, project, dialect, runs).read());
  }
  return file;
}

}  // namespace headwater::dataform
