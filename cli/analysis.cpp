#include "cli/analysis.h"

#include <algorithm>
#include <filesystem>
#include <unordered_set>
#include <utility>

#include "base/disk_files.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/environment.h"
#include "cli/progress_line.h"
#include "frontends/kinds.h"
#include "lineage/cut.h"
#include "project/project.h"

namespace headwater::cli {
namespace {

/// The engine takes a relative path to start at the project's root.
void make_absolute(std::string& path) {
  if (!path.empty()) path = join_paths(std::filesystem::current_path().generic_string(), path);
}

}  // namespace

Diagnostic seen_from_outside(Diagnostic diagnostic, const ProjectRoot& root) {
  const auto rename = [&](SourceFilePtr& file) {
    if (file) file = make_source_file(join_paths(root.shown, file->path()), std::string(file->text()));
  };
  rename(diagnostic.location.file);
  for (Diagnostic::Related& related : diagnostic.related) rename(related.location.file);
  return diagnostic;
}

bool Analysis::is_narrowed() const { return std::ranges::contains(snapshot->selected, false); }

std::function<bool(const lineage::Relation&)> Analysis::selection() const {
  if (!is_narrowed()) return [](const lineage::Relation&) { return true; };
  std::unordered_set<Name> ids;
  for (std::size_t index = 0; index < snapshot->relations.size(); ++index) {
    if (snapshot->selected[index]) ids.insert(snapshot->relations[index]->id);
  }
  return [ids = std::move(ids)](const lineage::Relation& relation) { return ids.contains(relation.id); };
}

lineage::Coverage Analysis::coverage() const {
  lineage::Coverage coverage;
  add_coverage(coverage);
  return coverage;
}

void Analysis::add_coverage(lineage::Coverage& coverage) const {
  for (std::size_t index = 0; index < snapshot->relations.size(); ++index) {
    if (snapshot->selected[index]) coverage.add(*snapshot->relations[index]);
  }
}

const lineage::Graph& Analysis::graph(lineage::Assume assume) const {
  return until_exit(std::make_unique<lineage::Graph>(lineage::build_graph(snapshot->relations, assume)));
}

const lineage::Graph& Analysis::selected_graph(lineage::Assume assume) const {
  if (!is_narrowed()) return graph(assume);
  return until_exit(std::make_unique<lineage::Graph>(lineage::cut_to_selection(graph(assume), selection())));
}

Result<engine::SnapshotPtr> Analysis::what_if(const Overlays& changes) const {
  for (const auto& [path, text] : changes) engine->set_overlay(path, text);
  Result<engine::SnapshotPtr> result = engine->analyze();
  for (const auto& [path, text] : changes) engine->remove_overlay(path);
  return result;
}

void Analysis::warn_of_selection(Console& console) const {
  for (const std::string& warning : snapshot->selection_warnings) console.warn(warning);
}

std::optional<Diagnostic> Analysis::nothing_to_check() const {
  const project::Project& project = *snapshot->project;
  if (project.lost_models) {
    Diagnostic cause = seen_from_outside(*project.lost_models, root);
    cause.rule = {};
    cause.message = "the project has no models to check: " + cause.message;
    return cause;
  }
  const auto has_content = [](const lineage::RelationPtr& relation) {
    return relation->kind != lineage::RelationKind::kSource &&
           relation->kind < lineage::RelationKind::kExposure;
  };
  if ((project.kind->finds_tables_by_name && !project.scripts.empty()) ||
      std::ranges::any_of(snapshot->relations, has_content) ||
      std::ranges::any_of(snapshot->diagnostics, &Diagnostic::is_error))
    return std::nullopt;
  return Diagnostic{.message = formatted("there is nothing to check in `{}`: it has no {}", root.label(),
                                         project.kind->contents),
                    .help = project.help_if_empty};
}

std::vector<Parameter> ProjectFlags::after(std::vector<Parameter> own) {
  project::LoadOptions& load = options.load;
  project::SelectionRequest& selection = options.selection;
  own.insert(
      own.end(),
      {{"--dialect", "DIALECT", "The SQL dialect, in place of headwater.yml's or the profile's",
        &load.dialect},
       {"--select", "NODES", "Only these nodes, in dbt's selector syntax", &selection.select, {}, "-s"},
       {"--exclude", "NODES", "Not these nodes", &selection.exclude},
       {"--selector", "NAME", "A selector from selectors.yml", &selection.selector},
       {"--vars", "YAML", "Values for `var`, as a mapping", &load.vars},
       {"--target", "NAME", "The profile's target", &load.target, {}, "-t"},
       {"--profiles-dir", "DIR", "The folder that holds profiles.yml", &load.profiles_dir},
       {"--catalog", "FILE", "dbt's catalog.json, for the columns of sources", &load.catalog},
       {"--threads", "N", "How many threads to use [default: one a core]", &options.threads},
       {"--timings", "", "Print the time of each phase on stderr", &timings}});
  return own;
}

std::vector<Parameter> ProjectFlags::for_whole_project(std::vector<Parameter> own) {
  std::vector<Parameter> all = after(std::move(own));
  std::erase_if(all, [](const Parameter& each) {
    return each.name == "--select" || each.name == "--exclude" || each.name == "--selector";
  });
  return all;
}

engine::Options ProjectFlags::engine_options() const {
  engine::Options result = options;
  project::LoadOptions& load = result.load;
  load.environment = process_environment();
  load.home = environment_variable("HOME");
  make_absolute(load.profiles_dir);
  make_absolute(load.catalog);
  for (const char* const name : {"DBT_PROFILES_DIR", "DBT_ENGINE_PROFILES_DIR"}) {
    if (const auto folder = load.environment.find(name); folder != load.environment.end())
      make_absolute(folder->second);
  }
  return result;
}

Result<Analysis> ProjectFlags::analyze(const std::string& path, Console& console) const {
  return find_root(path, console).and_then([&](const ProjectRoot& root) -> Result<Analysis> {
    const std::shared_ptr<const FileSource> files = disk_files(root.folder.string());
    auto engine = std::make_unique<engine::Engine>(frontends::kinds(), files, engine_options());
    Result<Analysis> analysis = analyze(until_exit(std::move(engine)), root, console);
    if (!analysis) return analysis;
    analysis->files = files;
    if (std::optional<Diagnostic> nothing = analysis->nothing_to_check()) {
      // An empty export is the truth about an empty project, but not about a wrong path.
      if (root.kind == ProjectRoot::Kind::kUnmarked || analysis->snapshot->project->lost_models)
        return std::unexpected(std::move(*nothing));
      console.warn(nothing->message);
    }
    analysis->warn_of_selection(console);
    return analysis;
  });
}

Result<Analysis> ProjectFlags::analyze(engine::Engine& engine, const ProjectRoot& root,
                                       Console& console) const {
  const Result<engine::SnapshotPtr> snapshot = [&] {
    const ProgressLine progress(console.err, engine.progress());
    return engine.analyze();
  }();
  if (!snapshot) return std::unexpected(seen_from_outside(snapshot.error(), root));
  until_exit(std::make_unique<engine::SnapshotPtr>(*snapshot));

  if (timings) {
    for (const auto& [phase, seconds] : (*snapshot)->timings) {
      console.err << formatted("{:<10}{:8.1f} ms\n", phase, seconds * 1000);
    }
  }
  return Analysis{root, *snapshot, &engine};
}

Parameter path_parameter(std::string& target) {
  target = ".";
  return {"PATH", "PATH", "The project's folder", &target};
}

void count_problems(const Analysis& analysis, Console& console) {
  const auto count = [&](Severity severity) {
    const auto severity_of = [](const Diagnostic& diagnostic) { return diagnostic.rule.severity; };
    return static_cast<std::size_t>(
        std::ranges::count(analysis.snapshot->diagnostics, severity, severity_of));
  };
  std::vector<std::string> problems;
  const auto add = [&](std::size_t number, std::string_view noun) {
    if (number > 0) problems.push_back(counted(number, noun));
  };
  add(count(Severity::kError), "error");
  add(count(Severity::kWarning), "warning");
  add(analysis.coverage().partial, "partial model");
  if (problems.empty()) return;
  console.warn(
      formatted("the project has {}; see `headwater check` and `headwater coverage`", join(problems, ", ")));
}

}  // namespace headwater::cli
