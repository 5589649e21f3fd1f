#include "frontends/dbt/load/config_paths.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "frontends/dbt/load/yaml_shapes.h"

namespace headwater::dbt {

struct ConfigPaths::Section {
  std::string_view key;
  std::string_view record;
  std::optional<NodeKind> kind;  ///< None where the project's nodes do not show all that the section reaches.
  bool has_final_check = false;  ///< Its values are judged in the final config of each node.
};

namespace {

using Section = ConfigPaths::Section;

constexpr std::array kSections = {
    Section{"models", "model_config", NodeKind::kModel, true},
    Section{"seeds", "seed_config", NodeKind::kSeed, true},
    Section{"snapshots", "snapshot_config", NodeKind::kSnapshot, true},
    Section{"sources", "source_config", NodeKind::kSource},
    Section{"exposures", "exposure_config", NodeKind::kExposure},
    Section{"functions", "function_config", NodeKind::kFunction},
    Section{"tests", "test_config"},
    Section{"data_tests", "test_config"},
    Section{"unit_tests", "base_config"},
    Section{"metrics", "semantic_config"},
    Section{"semantic-models", "semantic_config"},
    Section{"saved-queries", "saved_query_config"},
};

/// `settings` have no `+`.
std::vector<Diagnostic> check_settings(const YamlDocument& document, const Section& section,
                                       std::span<const YamlEntry> settings, const TemplateScope& scope) {
  const YamlNode mapping(settings, {});
  const shape::Record& record = *shape::find_record(section.record);
  std::vector<Diagnostic> found;
  for (shape::Fault& fault : section.has_final_check
                                 ? shape::validate_keys(mapping, record)
                                 : shape::validate(mapping, record, rendering_host(document, scope))) {
    const Location location{document.file, fault.span};
    found.push_back(shape::to_diagnostic(std::move(fault), shape::kInvalidConfig, location));
  }
  return found;
}

bool has_tests(const NodePtr& node) {
  return node->kind == NodeKind::kTest || !node->tests.empty() ||
         std::ranges::any_of(node->columns, [](const DocumentedColumn& each) { return !each.tests.empty(); });
}

}  // namespace

ConfigPaths::ConfigPaths(YamlDocumentPtr project_file, const TemplateScope& scope)
    : document_(std::move(project_file)) {
  for (const Section& section : kSections) {
    const YamlEntry* const entry = shape::find_entry(document_->root, section.key);
    if (entry == nullptr) continue;
    const std::size_t root = add_level(section, *entry, 0, scope);
    if (section.kind) roots_[*section.kind] = root;
  }
}

std::size_t ConfigPaths::add_level(const Section& section, const YamlEntry& entry, std::size_t depth,
                                   const TemplateScope& scope) {
  Level level{.section = &section, .key = &entry.key, .depth = depth};
  std::vector<YamlEntry> settings;
  for (const YamlEntry& member : entry.value.entries()) {
    const std::string_view key = member.key.text();
    const bool is_marked = key.starts_with('+');
    if (member.value.is_map() && !is_marked) {
      const std::size_t child = level.children[key] = add_level(section, member, depth + 1, scope);
      level.has_settings = level.has_settings || levels_[child].has_settings;
    } else if (is_marked || !member.value.is_null()) {
      settings.push_back(
          {{YamlNode::Kind::kString, trim(key.substr(is_marked ? 1 : 0)), member.key.span()}, member.value});
    }
  }
  level.has_settings = level.has_settings || !settings.empty();
  level.faults = check_settings(*document_, section, settings, scope);
  levels_.push_back(std::move(level));
  return levels_.size() - 1;
}

void ConfigPaths::follow_nodes(const project::Project& project, const auto& visit) const {
  if (roots_.empty()) return;
  for (const NodePtr& node : project.nodes) {
    const auto root = roots_.find(node->kind);
    if (root == roots_.end()) continue;
    std::size_t position = root->second;
    for (std::size_t depth = 0;; ++depth) {
      const std::string_view next = depth < node->fqn.size() ? node->fqn[depth] : std::string_view();
      visit(position, next);
      const auto child = levels_[position].children.find(next);
      if (child == levels_[position].children.end()) break;
      position = child->second;
    }
  }
}

std::vector<bool> ConfigPaths::reached_levels(const project::Project& project) const {
  std::vector<bool> reached(levels_.size());
  follow_nodes(project, [&](std::size_t position, std::string_view /*next*/) { reached[position] = true; });
  for (std::size_t position = 0; position < levels_.size(); ++position) {
    const Level& level = levels_[position];
    const bool is_for_all = level.depth == 0 || (level.depth == 1 && project.name == level.key->text());
    if (level.section->record == "test_config" && is_for_all && !level.faults.empty())
      reached[position] = std::ranges::any_of(project.nodes, has_tests);
  }
  return reached;
}

std::vector<Diagnostic> ConfigPaths::dead_ends(const project::Project& project,
                                               const std::vector<bool>& reached) const {
  // By the level above.
  std::multimap<std::size_t, std::pair<const Level*, SpellingSuggester>> ends;
  for (std::size_t position = 0; position < levels_.size(); ++position) {
    const Level& level = levels_[position];
    if (!level.section->kind || (!reached[position] && level.depth > 0)) continue;
    for (const auto& [key, child] : level.children) {
      const bool may_be_missing = level.depth == 0 && !project.missing_packages.empty();
      if (!reached[child] && levels_[child].has_settings && !may_be_missing)
        ends.emplace(position, std::pair(&levels_[child], SpellingSuggester(key)));
    }
  }
  if (ends.empty()) return {};
  std::vector<std::string_view> last_offered(levels_.size());
  follow_nodes(project, [&](std::size_t position, std::string_view next) {
    if (std::exchange(last_offered[position], next) == next) return;
    for (auto [end, last] = ends.equal_range(position); end != last; ++end) end->second.second.offer(next);
  });
  std::vector<Diagnostic> found;
  for (const auto& [position, end] : ends) {
    const auto& [level, suggester] = end;
    const std::string_view key = level->key->text();
    const bool is_setting = shape::find_record(level->section->record)->find(key) != nullptr;
    found.push_back(
        {.rule = rules::kUnmatchedPattern,
         .location = {document_->file, level->key->span()},
         .message = formatted("the settings below `{}` apply to no {}", key,
                              kind_name(level->section->kind.value())),
         .help = is_setting ? formatted("dbt takes it for a folder; write `+{}`", key) : suggester.help()});
  }
  return found;
}

std::vector<Diagnostic> ConfigPaths::check(const project::Project& project, bool has_all_nodes) const {
  const std::vector<bool> reached = reached_levels(project);
  std::vector<Diagnostic> found = has_all_nodes ? dead_ends(project, reached) : std::vector<Diagnostic>();
  for (std::size_t position = 0; position < levels_.size(); ++position) {
    for (const Diagnostic& fault : levels_[position].faults) {
      found.push_back(fault);
      // dbt judges a setting only when a node gets it.
      if (!reached[position]) found.back().rule = as_warning(fault.rule);
    }
  }
  return found;
}

}  // namespace headwater::dbt
