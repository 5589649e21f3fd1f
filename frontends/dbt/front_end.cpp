#include "frontends/dbt/front_end.h"

#include <algorithm>
#include <array>

#include "frontends/dbt/consumers/consumer.h"
#include "frontends/dbt/load/load_dbt.h"
#include "frontends/dbt/plan.h"
#include "jinja/macro_file.h"

namespace headwater::dbt {
namespace {

constexpr std::array kRootFiles = {kDbtProjectFile, kMisnamedDbtProjectFile};
constexpr Kind kKind{.root_files = kRootFiles,
                     .names_models_by_file = true,
                     .has_jinja = true,
                     .builds_selection = true,
                     .contents = "enabled models",
                     .how_to_declare_tables =
                         "Without a warehouse at hand, import dbt's catalog.json, or give these a "
                         "`data_type` for each column."};

/// Each node is an input, and its discovery is the outline.
class Nodes final : public engine::LoadedProject {
 public:
  Nodes(ProjectPtr project, LibraryPtr library, DeclaredTablesPtr declared)
      : project_(std::move(project)), library_(std::move(library)), declared_(std::move(declared)) {
    inputs_.reserve(project_->nodes.size());
    for (const NodePtr& node : project_->nodes)
      inputs_.push_back(
          {{node->id.hash(), node->fingerprint},
           node->sql.file && consumer_of(*node) == nullptr ? node->sql.file : node->definition.file,
           node.get()});
  }

  project::ProjectPtr project() const override { return project_; }
  std::span<const engine::Input> inputs() const override { return inputs_; }
  std::vector<engine::InputIndex> inputs_in(std::string_view path) const override {
    return std::ranges::to<std::vector>(project_->nodes_in(path));
  }

  engine::OutlinePtr outline(engine::InputIndex input, const SourceFilePtr& file,
                             engine::Reader& reader) const override {
    const Node& node = *project_->nodes[input];
    return discover(*library_, node, template_in(file, node), reader);
  }

  engine::OutlinePtr failed_outline(Diagnostic error) const override {
    const auto discovery = std::make_shared<Discovery>();
    discovery->knows_all_dependencies = false;
    discovery->path.identifier = hole_text(UnknownReason::kEarlierError);
    discovery->error = std::move(error);
    return discovery;
  }

  Fingerprint answer(const engine::Key& key) const override { return dbt::answer(key, *library_); }

  engine::PlanPtr link(const engine::Outlines& outlines, const engine::Plan* earlier) const override {
    return std::make_shared<const Plan>(library_, declared_, outlines, static_cast<const Plan*>(earlier));
  }

 private:
  ProjectPtr project_;
  LibraryPtr library_;
  DeclaredTablesPtr declared_;
  std::vector<engine::Input> inputs_;
};

class FrontEnd final : public engine::FrontEnd {
 public:
  std::expected<engine::LoadedProjectPtr, Diagnostic> load(FileCache& files,
                                                           const LoadOptions& options) override {
    const auto project = std::make_shared<Project>();
    project->kind = &kKind;
    loader_ = nullptr;
    return load_dbt_project(*project, files, options)
        .transform([&](std::unique_ptr<NodeLoader> loader) -> engine::LoadedProjectPtr {
          loader_ = std::move(loader);
          library_ = std::make_shared<const Library>(project, library_.get());
          declared_ = std::make_shared<const plain::DeclaredTables>(project, files, schema_files_);
          return std::make_shared<const Nodes>(project, library_, declared_);
        });
  }

  engine::LoadedProjectPtr revise(FileCache& files, std::span<const std::string> paths) override {
    const auto project = std::make_shared<Project>(library_->project());
    for (const std::string& path : paths) {
      if (std::ranges::contains(project->settings.schema_files, path) ||
          !loader_->revise(*project, path, files))
        return nullptr;
    }
    finish_load(*project, loader_->findings());
    library_ = std::make_shared<const Library>(*library_, project);
    return std::make_shared<const Nodes>(project, library_, declared_);
  }

 private:
  std::unique_ptr<NodeLoader> loader_;
  LibraryPtr library_;
  engine::Scheduler schema_files_;
  DeclaredTablesPtr declared_;
};

}  // namespace

engine::Registration registration() {
  return {&kKind, []() -> std::unique_ptr<engine::FrontEnd> { return std::make_unique<FrontEnd>(); }};
}

}  // namespace headwater::dbt
