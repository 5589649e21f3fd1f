#include "frontends/dbt/config_places.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <optional>
#include <ranges>

#include "base/text.h"
#include "frontends/dbt/config.h"
#include "jinja/scan.h"
#include "project/hook_note.h"
#include "project/yaml/values.h"

namespace headwater::dbt {
namespace {

using Places = std::vector<Location>;

/// The call takes keywords, `config(a='b')`, or one dict, `config({'a': 'b'})`.
void add_from_call(const SourceFilePtr& file, std::span<const Lexeme> arguments, std::string_view key,
                   Places& places) {
  if (!arguments.empty() && arguments.front().is("{")) arguments = arguments.subspan(1);
  std::string_view current_key;
  int depth = 0;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const Lexeme& lexeme = arguments[at];
    const bool is_key = at + 1 < arguments.size() && (arguments[at + 1].is("=") || arguments[at + 1].is(":"));
    if (lexeme.opens_bracket()) ++depth;
    if (lexeme.closes_bracket()) --depth;
    if (is_key && depth == 0) current_key = canonical_key(lexeme.text);
    if (!is_key && current_key == key && lexeme.kind == Lexeme::Kind::kString)
      places.push_back({file, lexeme.content});
  }
}

/// `level` is a section of `dbt_project.yml` or a folder in it, and `fqn` the rest of the way to the node.
void add_from_level(const SourceFilePtr& file, const YamlNode& level, std::span<const std::string> fqn,
                    std::string_view key, Places& places) {
  if (!fqn.empty()) add_from_level(file, level[fqn.front()], fqn.subspan(1), key, places);
  for (const auto& [name, value] : level.entries()) {
    const bool is_marked = name.text().starts_with('+');
    const bool is_folder = value.is_map() && !is_marked;
    if (is_folder || canonical_key(trim(name.text().substr(is_marked ? 1 : 0))) != key) continue;
    for (const Span span : scalars_in(value)) places.push_back({file, span});
  }
}

void add_from_project_file(const YamlDocument& document, const Node& node, std::string_view key,
                           Places& places) {
  add_from_level(document.file, document.root[config_section(document.root, node.kind)], node.fqn, key,
                 places);
}

/// Which characters may differ between a string's value and the way that it is written.
enum class Slack : std::uint8_t { kWhiteSpace, kEscapes };

/// The offsets of the other characters.
std::vector<std::uint32_t> visible_offsets(const Location& text, Slack slack) {
  const std::string_view all = text.file->text();
  std::vector<std::uint32_t> offsets;
  for (std::uint32_t at = text.span.begin; at < text.span.end; ++at) {
    const bool is_escape = std::string_view("\\'\"").contains(all[at]) ||
                           (at > 0 && all[at - 1] == '\\' && std::string_view("nrt").contains(all[at]));
    if (!is_space(all[at]) && (slack == Slack::kWhiteSpace || !is_escape)) offsets.push_back(at);
  }
  return offsets;
}

/// The span of `place`, in a file that holds only the value of a string, within `written`. Nothing unless
/// that is the same string. YAML's indentation and folding change only white space, and put a `|` or a `>` in
/// front.
std::optional<Span> find_written(const Location& place, const Location& written, Slack slack) {
  const std::vector<std::uint32_t> in_value = visible_offsets({place.file, place.file->whole()}, slack);
  const std::vector<std::uint32_t> all_written = visible_offsets(written, slack);
  const bool is_block = written.text().starts_with('|') || written.text().starts_with('>');
  if (is_block ? all_written.size() < in_value.size() : all_written.size() != in_value.size())
    return std::nullopt;
  const auto in_file = std::span(all_written).last(in_value.size());
  const auto is_same = [&](std::uint32_t left, std::uint32_t right) {
    return place.file->text()[left] == written.file->text()[right];
  };
  if (!std::ranges::equal(in_value, in_file, is_same)) return std::nullopt;

  const auto count_before = [&](std::uint32_t offset) {
    return static_cast<std::size_t>(std::ranges::lower_bound(in_value, offset) - in_value.begin());
  };
  const std::size_t first = count_before(place.span.begin);
  const std::size_t end = count_before(place.span.end);
  return first < end ? Span{in_file[first], in_file[end - 1] + 1} : written.span;
}

/// Wherever the node's config may hold SQL.
Places places_of_sql(const Project& project, const Node& node, const Location& sql) {
  if (node.kind == NodeKind::kOperation) return {node.definition};
  if (node.kind == NodeKind::kSource) return own_places_of_setting(node, sql, "freshness_sql");
  Places places;
  for (const std::string_view key : {"pre-hook", "post-hook", "sql_header"})
    std::ranges::move(places_of_setting(project, node, sql, key), std::back_inserter(places));
  return places;
}

}  // namespace

bool has_own_analysis_section(const YamlNode& project_file) {
  return yaml_to_json(project_file["flags"]["require_corrected_analysis_fqns"]) == true;
}

std::string config_section(const YamlNode& project_file, NodeKind kind) {
  if (kind == NodeKind::kAnalysis) return has_own_analysis_section(project_file) ? "analyses" : "models";
  if (kind == NodeKind::kTest && !project_file["data_tests"].is_null()) return "data_tests";
  if (kind == NodeKind::kSemanticModel) return "semantic-models";
  if (kind == NodeKind::kSavedQuery) return "saved-queries";
  return std::string(kind_name(kind)) + "s";
}

Places own_places_of_setting(const Node& node, const Location& sql, std::string_view key) {
  Places places;
  if (node.language == Language::kSql && sql.file && sql.text().contains("config")) {
    const jinja::ScannedTemplate scanned = jinja::scan(sql.file->text(), sql.span);
    for (const CallSite& call : std::views::reverse(scanned.calls)) {
      if (call.is("config")) add_from_call(sql.file, lexemes_in(scanned.lexemes, call.inside), key, places);
    }
  }
  for (const WrittenSetting& setting : node.written_config) {
    if (setting.key == key) places.push_back({node.properties.file, setting.span});
  }
  return places;
}

Places places_of_setting(const Project& project, const Node& node, const Location& sql,
                         std::string_view key) {
  const auto package = static_cast<std::size_t>(project.find_package(node.package) - project.packages.data());
  Places places;
  if (package != 0) add_from_project_file(*project.project_files.front(), node, key, places);
  std::ranges::move(own_places_of_setting(node, sql, key), std::back_inserter(places));
  add_from_project_file(*project.project_files[package], node, key, places);
  return places;
}

Location place_in_file(const Project& project, const Node& node, const Location& sql, const Location& place) {
  if (!is_in_config_value(place)) return place;
  const Places candidates = places_of_sql(project, node, sql);
  for (const Slack slack : {Slack::kWhiteSpace, Slack::kEscapes}) {
    for (const Location& written : candidates) {
      if (const std::optional<Span> span = find_written(place, written, slack)) return {written.file, *span};
    }
  }
  return node.definition;
}

void place_in_hook(Diagnostic& finding, const Project& project, const Node& node, const Location& sql) {
  if (!is_in_config_value(finding.location)) return;
  finding.location = place_in_file(project, node, sql, finding.location);
  for (Diagnostic::Related& related : finding.related)
    related.location = place_in_file(project, node, sql, related.location);
  if (node.kind != NodeKind::kOperation) finding.related.push_back({std::string(kHookNote), node.definition});
}

}  // namespace headwater::dbt
