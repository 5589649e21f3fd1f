#include "frontends/dbt/setups/setups.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "frontends/dbt/consumers/semantic_nodes.h"
#include "frontends/dbt/hooks.h"
#include "frontends/dbt/render/render.h"
#include "frontends/dbt/render/shared_values.h"
#include "jinja/macro_file.h"
#include "project/parallel.h"

namespace headwater::dbt {
namespace {

using lineage::Aspect;
using lineage::Setup;
using Effect = Aspect::Effect;

constexpr std::string_view kOtherBranches = "branches for other targets or variables";

bool has_table(NodeKind kind) {
  return kind == NodeKind::kModel || kind == NodeKind::kSnapshot || kind == NodeKind::kSeed;
}

/// Leaves out what only describes.
Json without_prose(Json value) {
  if (value.is_object()) {
    for (const char* const key : {"description", "label", "meta", "name", "config"}) value.erase(key);
  }
  return value;
}

void add_part(Setup& setup, std::string name, const Json& value) {
  std::string text = scalar_text(value).value_or(value.dump(-1, ' ', false, Json::error_handler_t::replace));
  setup.aspects.push_back({std::move(name), std::string(trim(text)), json_fingerprint(value), Effect::kRows});
}

/// A semantic model or a metric is what its YAML entry says.
void add_definition(Setup& setup, const Node& node) {
  const Json entry = without_prose(*node.details);
  for (const auto& [key, value] : entry.items()) {
    if (!value.is_array()) {
      add_part(setup, key, value);
      continue;
    }
    for (const Json& element : value)
      add_part(setup, formatted("{}.{}", key, text_member(element, "name").value_or("")),
               without_prose(element));
  }
  const auto* const model = dynamic_cast<const SemanticModel*>(node.declaration.get());
  if (model != nullptr && entry.empty())
    setup.aspects.push_back({"definition", "", model->fingerprint, Effect::kRows});
}

class SetupLister {
 public:
  SetupLister(const Manifest& manifest, const engine::ResultOf& result_of)
      : manifest_(manifest),
        project_(manifest.library().project()),
        result_of_(result_of),
        language_(project::sql_language_of(project_)),
        wordings_(language_, [this](Name name) { return variable(name); }) {}

  lineage::Setups list() && {
    for (const Package& package : project_.packages) {
      for (const SourceFilePtr& file : package.macro_files) {
        for (const jinja::Block& block : jinja::split_blocks(file).blocks) define(package, block);
      }
    }
    for (const ManifestNode& entry : manifest_.nodes()) {
      if (entry.node->kind == NodeKind::kFunction && entry.node->sql.file) functions_.push_back(&entry);
    }
    add_nodes();
    add_macros();
    add_disabled_nodes();
    add_project_file();
    for (const auto& [name, version] : project_.package_versions)
      add("package." + name, {"version", version, fingerprint_of(version)});
    return std::move(setups_);
  }

 private:
  Fingerprint variable(Name name) const {
    const auto* const found = manifest_.library().values().find_variable(project_.root().name, name);
    return found == nullptr ? 0 : found->fingerprint;
  }

  void add(std::string_view id, Aspect aspect) { setups_[Name(id)].aspects.push_back(std::move(aspect)); }

  void define(const Package& package, const jinja::Block& block) {
    if (block.kind != jinja::BlockKind::kMacro && block.kind != jinja::BlockKind::kMaterialization) return;
    // `adapter.dispatch` may lead from a macro to any that has an adapter's prefix before the same name.
    const std::string_view name = block.name.text();
    const std::size_t prefix = name.find("__");
    if (block.kind == jinja::BlockKind::kMacro && prefix != std::string_view::npos)
      wordings_.define(Name(name.substr(prefix + 2)), block.whole);
    wordings_.define(block.kind == jinja::BlockKind::kMacro ? block.name : materialization_name(block.name),
                     block.whole);
    if (block.kind == jinja::BlockKind::kMacro) macros_.emplace_back(package.name, block);
  }

  static Name materialization_name(Name materialized) {
    return Name("materialization " + materialized.str());
  }

  void add_nodes() {
    const std::span<const ManifestNode> nodes = manifest_.nodes();
    std::vector<Setup> of_nodes(nodes.size());
    project::for_each_in_parallel(nodes.size(),
                                  [&](std::size_t index) { of_nodes[index] = setup_of(nodes[index]); });
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const Node& node = *nodes[index].node;
      // An operation's id holds its position, which says nothing of what it does.
      const Name id = node.kind == NodeKind::kOperation ? Name("project." + node.package.str()) : node.id;
      if (node.kind == NodeKind::kOperation) {
        for (Aspect& hook : of_nodes[index].aspects) {
          hook.name =
              operation_key(hook.name == hook_key(Moment::kBefore) ? Moment::kBefore : Moment::kAfter);
          add(id.text(), std::move(hook));
        }
      } else if (!of_nodes[index].aspects.empty() || has_table(node.kind)) {
        setups_[id] = std::move(of_nodes[index]);
      }
    }
  }

  Setup setup_of(const ManifestNode& entry) const {
    const Node& node = *entry.node;
    Setup setup;
    if (has_table(node.kind) || node.kind == NodeKind::kOperation) add_config(setup, entry, wordings_);
    if (node.kind == NodeKind::kSemanticModel || node.kind == NodeKind::kMetric) add_definition(setup, node);
    if (node.kind == NodeKind::kFunction && node.sql.file)
      setup.aspects.push_back({"definition", "", function_body(entry)});
    if (has_table(node.kind) && node.language == Language::kSql && node.sql.file) add_template(setup, entry);
    return setup;
  }

  Fingerprint function_body(const ManifestNode& function) const {
    const Node& node = *function.node;
    return node.language == Language::kSql ? wordings_.whole(node.sql) : fingerprint_of(node.sql.text());
  }

  void add_template(Setup& setup, const ManifestNode& entry) const {
    const engine::UnitResult& result = result_of_(manifest_.index_of(entry));
    std::vector<const SourceMap*> maps;
    bool is_followed = !engine::has_error(result.findings);
    for (const engine::BoundSql& state : result.statements) {
      maps.push_back(&state.rendering->map);
      for (const engine::BoundSql& arm : state.other_arms) maps.push_back(&arm.rendering->map);
      is_followed = is_followed && !state.statement->gap;
    }
    if (result.statements.empty()) return;
    add_scripts(setup, static_cast<const Rendered&>(*result.statements.front().rendering));
    if (const Fingerprint code = wordings_.of_name(materialization_name(entry.discovery->materialized));
        code != 0)
      setup.aspects.push_back({"code of its materialization", "", code, Effect::kUnknown});
    for (const ManifestNode* const function : functions_) {
      if (std::ranges::contains(entry.depends_on, manifest_.index_of(*function)))
        setup.aspects.push_back({formatted("body of {}()", function->node->name.text()), "",
                                 function_body(*function), Effect::kRows});
    }
    if (!is_followed) {
      setup.wording = combine(wordings_.whole(entry.node->sql),
                              wordings_.whole(result.statements.front().rendering->text));
    } else if (const Fingerprint branches = other_branches(entry.node->sql, maps, language_, wordings_);
               branches != 0) {
      setup.aspects.push_back({std::string(kOtherBranches), "", branches, Effect::kUnknown});
    }
  }

  void add_scripts(Setup& setup, const Rendered& model) const {
    const auto add_script = [&](std::string name, std::string_view sql) {
      setup.aspects.push_back(
          {std::move(name), with_visible_holes(trim(sql)), wordings_.whole(sql), Effect::kRows});
    };
    if (model.header) add_script("sql_header", model.header->text);
    for (const std::string& query : model.sent) add_script("query of its template", query);
  }

  /// What a macro prints in this run shows in its callers. What it would print in another does not.
  void add_macros() {
    const auto& other_adapters = project_.target.other_adapters;
    for (const auto& [package, block] : macros_) {
      const auto is_for = [&](const auto& target) {
        return block.name.text().starts_with(target.second + "__");
      };
      const Fingerprint branches = std::ranges::any_of(other_adapters, is_for)
                                       ? wordings_.own(block.whole)
                                       : other_branches(block.body, {}, language_, wordings_);
      if (branches != 0)
        add(formatted("macro.{}.{}", package.text(), block.name.text()),
            {std::string(kOtherBranches), "", branches});
    }
  }

  void add_disabled_nodes() {
    for (const project::NodePtr& node : project_.nodes) {
      if (!has_table(node->kind) || !node->sql.file || manifest_.find(node->id) != nullptr) continue;
      std::string text = to_lower(node->sql.text());
      std::erase_if(text, is_space);
      if (text.contains("enabled=false)") || text.contains("enabled=false,")) continue;
      add(node->id.text(),
          {"SQL (disabled for this target or these variables)", "", wordings_.whole(node->sql)});
    }
  }

  /// A setting such as `+enabled: "{{ target.name == 'prod' }}"`.
  void add_project_file() {
    Fingerprint conditions = 0;
    for (const std::string_view line : split(project_.project_files.front()->file->text(), '\n')) {
      const std::string_view setting = trim(line);
      if (setting.contains("{{") && setting.contains("target.") && !setting.starts_with('#') &&
          (setting.contains(" if ") || setting.contains("=") || setting.contains(" in ")))
        conditions += fingerprint_of(setting);
    }
    if (conditions != 0)
      add(formatted("file.{}", kDbtProjectFile), {"settings for other targets", "", conditions});
  }

  const Manifest& manifest_;
  const Project& project_;
  const engine::ResultOf& result_of_;
  project::SqlLanguage language_;
  project::Wordings wordings_;
  std::vector<std::pair<Name, jinja::Block>> macros_;  ///< Each with its package.
  std::vector<const ManifestNode*> functions_;
  lineage::Setups setups_;
};

}  // namespace

lineage::Setups list_setups(const Manifest& manifest, const engine::ResultOf& result_of) {
  return SetupLister(manifest, result_of).list();
}

}  // namespace headwater::dbt
