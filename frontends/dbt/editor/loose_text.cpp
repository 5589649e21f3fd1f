#include "frontends/dbt/editor/loose_text.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "frontends/dbt/config.h"
#include "project/yaml/document.h"

namespace headwater::dbt {
namespace {

using namespace ide;

/// The keys of config and YAML whose values never mean a column.
bool names_no_column(std::string_view key) {
  static const std::vector<std::string_view> keys = split_words(
      "access agg alias data_type database description docs format granularity group incremental_strategy "
      "label materialized meta on_schema_change owner schema severity strategy tags target_schema "
      "time_granularity type value_set values");
  return std::ranges::contains(keys, key);
}

/// Adds what a string, a comment or a file of unknown syntax may mean. Gives the offset of the column's name.
std::optional<std::size_t> add_words(LooseText& loose, std::string_view text, Name column) {
  std::optional<std::size_t> use;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_word_character(text[at])) continue;
    const Span word = word_at(text, static_cast<std::uint32_t>(at));
    const std::string_view before = text.substr(0, at);
    std::string lower = to_lower(word.in(text));
    const bool is_ref = before.ends_with("ref('") || before.ends_with("ref(\"");
    if (!use && !is_ref && lower == column.lower().text()) use = at;
    if (!before.empty() && std::string_view(".'\"`").contains(before.back())) loose.mentions.insert(lower);
    loose.calls.insert(std::move(lower));
    at = word.end;
  }
  return use;
}

/// Whether a string of a template is the name of something else than a column or a model.
bool is_inert(const Lexeme& string, const CallSite* call) {
  if (call == nullptr) return false;
  const CallSite::Argument& argument = call->arguments[call->argument_at(string.span.begin)];
  // The node's own columns are looked for in its final config.
  if (call->is("config"))
    return names_no_column(argument.keyword) || std::ranges::contains(column_config_keys(), argument.keyword);
  return call->is("source") ||
         ((call->is("var") || call->is("env_var")) && &argument == call->arguments.data());
}

void add_template_tokens(LooseText& loose, const Location& text, const project::ScannedSql& scanned,
                         Name column) {
  for (const Lexeme& token : scanned.jinja.lexemes) {
    const std::string_view content = token.text;
    if (token.kind == Lexeme::Kind::kWord) loose.calls.insert(to_lower(content));
    if (token.kind != Lexeme::Kind::kString) continue;
    const CallSite* const call = call_around(scanned.jinja.calls, token.span.begin);
    if (is_inert(token, call)) continue;
    loose.mentions.insert(to_lower(content));
    if (call != nullptr && call->is("ref")) continue;
    if (add_words(loose, content, column)) loose.uses.push_back({text.file, token.span});
  }
}

class YamlReading {
 public:
  YamlReading(SourceFilePtr file, Name column) : file_(std::move(file)), column_(column) {}

  std::vector<LooseText> read(const YamlNode& root, const Words& analysed) && {
    // At the top of `dbt_project.yml`, each hook stands alone.
    for (const auto& [section, entries] : root.entries()) {
      const bool lists_nodes = section.text() != "sources" && section.text() != "exposures";
      for (const YamlNode& entry : entries.is_list() ? entries.items() : std::span(&entries, 1)) {
        const bool may_be_analysed = section.text() == "unit_tests" || section.text() == "semantic_models";
        if (may_be_analysed && analysed.contains(to_lower(entry["name"].text()))) continue;
        LooseText loose = read_node(entry, section.text(), lists_nodes);
        if (!entry.is_map()) texts_.push_back(std::move(loose));
      }
    }
    return std::move(texts_);
  }

 private:
  static void add(LooseText& whole, LooseText part) {
    whole.uses.insert(whole.uses.end(), part.uses.begin(), part.uses.end());
    whole.mentions.merge(part.mentions);
    whole.calls.merge(part.calls);
  }

  /// `meta` is mostly prose, but some tools for metrics keep their SQL in it.
  void add_sql_in_meta(LooseText& loose, const YamlNode& node, std::string_view key) {
    if (node.is_scalar() && key.starts_with("sql")) add(loose, read_node(node, key));
    for (const YamlNode& item : node.items()) add_sql_in_meta(loose, item, key);
    for (const auto& [name, value] : node.entries()) add_sql_in_meta(loose, value, name.text());
  }

  /// What a mapping mentions stays its own, and is not handed to the one around it.
  LooseText read_node(const YamlNode& node, std::string_view key, bool is_entry = false) {
    LooseText loose;
    if (node.is_scalar() && add_words(loose, node.text(), column_))
      loose.uses.push_back({file_, node.span()});
    for (const YamlNode& item : node.items()) add(loose, read_node(item, key));
    if (!node.is_map()) return loose;

    LooseText of_other;  // What a foreign key says of the relation that it points to.
    for (const auto& [name, value] : node.entries()) {
      const std::string_view member = name.text();
      // A row of a unit test has its columns for keys, and elsewhere a key may be the name of a test.
      LooseText of_key = read_node(name, member);
      if (key != "rows") of_key.uses.clear();
      add(loose, std::move(of_key));
      if (is_entry && (member == "name" || member == "model")) loose.mentions.insert(to_lower(value.text()));
      if (member == "meta") add_sql_in_meta(loose, value, member);
      if (names_no_column(member) || (is_entry && member == "name")) continue;
      const bool is_of_other =
          !node["to"].is_null() && (member == "to" || member == "field" || member == "to_columns");
      add(is_of_other ? of_other : loose, read_node(value, member));
    }
    for (const LooseText* each : {&loose, &of_other}) {
      if (!each->mentions.empty()) texts_.push_back(*each);
    }
    loose.mentions.clear();
    return loose;
  }

  SourceFilePtr file_;
  Name column_;
  std::vector<LooseText> texts_;
};

void add_config(LooseText& loose, const Json& value, const Location& place, Name column) {
  if (value.is_string() && add_words(loose, value.get_ref<const std::string&>(), column))
    loose.uses.push_back(place);
  if (!value.is_structured()) return;
  for (const auto& [key, member] : value.items()) {
    if (!names_no_column(key)) add_config(loose, member, place, column);
  }
}

}  // namespace

LooseText read_template(const Location& text, SqlLanguage language, Name column,
                        const engine::Inspection* analysed) {
  LooseText loose;
  const project::ScannedSql scanned = scan_sql(text, language, DollarQuotes::kAsSql);
  add_template_tokens(loose, text, scanned, column);
  bool follows_dot = false;
  for (const Lexeme& token : scanned.sql) {
    const bool is_qualified = std::exchange(follows_dot, token.is("."));
    if (token.kind == Lexeme::Kind::kComment) continue;
    const bool names_column = !find_word(token.text, column.text()).empty();
    if (!names_column && !(token.is_name() && is_qualified)) continue;
    const Location place{text.file, token.span};
    const auto prints_it = [&](const auto& rendering) {
      return rendering->map.rendered_offset(place.span.begin).has_value();
    };
    if (analysed != nullptr && std::ranges::any_of(analysed->renderings, prints_it)) continue;
    if (is_qualified) loose.mentions.insert(to_lower(token.text));
    if (names_column) loose.uses.push_back(place);
  }
  return loose;
}

LooseText read_words(const Location& text, Name column) {
  LooseText loose;
  if (const std::optional<std::size_t> use = add_words(loose, text.text(), column))
    loose.uses.push_back({text.file, span_at(text.span.begin + *use, column.text().size())});
  return loose;
}

std::vector<LooseText> read_yaml(const SourceFilePtr& file, Name column, const Words& analysed) {
  const std::expected<YamlDocumentPtr, Diagnostic> document = parse_yaml(file);
  if (document) return YamlReading(file, column).read((*document)->root, analysed);
  LooseText loose = read_words({file, file->whole()}, column);
  loose.mentions = loose.calls;
  return {std::move(loose)};
}

LooseText read_config(const Json& config, const Location& place, Name column) {
  LooseText loose;
  add_config(loose, config, place, column);
  return loose;
}

}  // namespace headwater::dbt
