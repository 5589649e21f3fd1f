#include "cli/checked_projects.h"

#include <algorithm>
#include <utility>

#include "base/disk_files.h"
#include "base/format.h"
#include "base/read_boundary.h"
#include "base/text.h"
#include "cli/watched_files.h"
#include "frontends/kinds.h"
#include "frontends/roots.h"
#include "project/project.h"

namespace headwater::cli {
namespace {

namespace fs = std::filesystem;
using Kind = ProjectRoot::Kind;

constexpr std::string_view kNeedsDialect = "in no project, and plain SQL needs `--dialect`";

fs::path path_in(const ProjectRoot& root, std::string_view part) {
  return join_paths(root.folder.generic_string(), part);
}

bool is_sql(std::string_view path) { return ends_with_ignoring_case(path, ".sql"); }

/// Why a file that the project read has no findings of its own. Empty if it may have some.
std::string_view why_unchecked(const Analysis& analysis, const std::string& path) {
  const engine::Snapshot& snapshot = *analysis.snapshot;
  const project::Project& project = *snapshot.project;
  if (project.settings.exclude.matches(path)) return "`exclude` in the settings hides its findings";
  const std::span<const project::NodePosition> nodes = project.nodes_in(path);
  const auto is_enabled = [&](project::NodePosition position) {
    const project::Node& node = *project.nodes[position];
    const lineage::Relation* const relation = snapshot.find_relation(node.id);
    return node.language != project::Language::kSql || node.kind == project::NodeKind::kFunction ||
           node.declaration ||
           (relation != nullptr && relation->location.file && relation->location.file->path() == path);
  };
  if (!nodes.empty() && std::ranges::none_of(nodes, is_enabled)) return "it is disabled";
  if (!analysis.is_narrowed()) return "";
  std::string_view reason;
  for (std::size_t index = 0; index < snapshot.relations.size(); ++index) {
    const SourceFilePtr& file = snapshot.relations[index]->location.file;
    if (!file || file->path() != path) continue;
    if (snapshot.selected[index]) return "";
    reason = "it is not selected";
  }
  return reason;
}

class Checker {
 public:
  Checker(const ProjectFlags& flags, std::span<const Place> places, PlaceOrigin origin, Console& console)
      : flags_(flags), places_(places), origin_(origin), console_(console) {}

  CheckedProjects check(ProjectRoots roots) && {
    result_.base = roots.base;
    is_alone_ = roots.all.size() == 1 && origin_ == PlaceOrigin::kUser;
    for (ProjectRoot& root : roots.all) {
      if (root.kind == Kind::kUnmarked && !has_sql_to_check(root)) continue;
      if (root.kind != Kind::kBelow || !is_excluded(root)) check_project(std::move(root));
    }
    settle_unanalyzed();
    if (origin_ == PlaceOrigin::kUser) {
      list_unread_places();
      list_inner_projects();
    }
    std::ranges::stable_sort(result_.omissions, {}, &Omission::path);
    return std::move(result_);
  }

 private:
  struct Unanalyzed {
    ProjectRoot root;
    Diagnostic cause;
    bool is_failure;  ///< Else it merely has nothing to check.
  };

  /// Narrows the parts of the project that stands for all other SQL. Without a dialect, it is only an error
  /// where there is nothing else to check.
  bool has_sql_to_check(ProjectRoot& root) {
    if (!root.parts.empty()) {
      std::erase_if(root.parts, [&](const std::string& part) {
        std::error_code error;
        return !is_sql(part) && !fs::is_directory(path_in(root, part), error);
      });
      if (root.parts.empty()) return false;
    }
    const bool has_dialect = !flags_.options.load.dialect.empty();
    if (is_alone_) return true;
    if (!root.parts.empty())
      return has_dialect ||
             frontends::projects_below(repository_of(root.folder).value_or(root.folder)).empty();
    const std::vector<std::string> files = own_sql_files(root);
    if (has_dialect) return !files.empty();
    for (const std::string& file : files) strays_.push_back(path_in(root, file));
    return false;
  }

  bool is_excluded(const ProjectRoot& inner) const {
    return std::ranges::any_of(excluding_, [&](const Analysis& outer) {
      const auto hides_root_file = [&](const engine::Registration& each) {
        return !each.kind->root_files.empty() &&
               outer.snapshot->project->settings.exclude.matches(
                   way_from(outer.root.folder, inner.folder / each.kind->root_file()));
      };
      return lies_within(inner.folder, outer.root.folder) &&
             std::ranges::any_of(frontends::kinds(), hides_root_file);
    });
  }

  void check_project(ProjectRoot root) {
    const std::shared_ptr<const FileSource> disk = disk_files(root.folder.string());
    const auto watched = std::make_shared<WatchedFiles>(disk);
    // Watching costs a little, and a lone whole project has no use for it.
    const bool is_watched = !root.parts.empty() || !is_alone_ || places_.size() > 1;
    auto engine = std::make_unique<engine::Engine>(frontends::kinds(), is_watched ? watched : disk,
                                                   flags_.engine_options());
    Result<Analysis> analysis = flags_.analyze(until_exit(std::move(engine)), root, console_);
    if (!analysis) return unanalyzed_.push_back({std::move(root), std::move(analysis.error()), true});
    excluding_.push_back(*analysis);

    const bool is_whole = root.parts.empty();
    std::vector<std::string>& parts = analysis->root.parts;
    std::erase_if(parts, [&](const std::string& part) { return !bears_on(*watched, root, part); });
    if (!is_whole && parts.empty()) return;
    if (std::optional<Diagnostic> nothing = analysis->nothing_to_check()) {
      const bool has_lost_models = analysis->snapshot->project->lost_models.has_value();
      return unanalyzed_.push_back({std::move(root), std::move(*nothing), has_lost_models});
    }
    readers_.push_back(watched);
    result_.analyses.push_back(std::move(*analysis));
  }

  static bool bears_on(const WatchedFiles& files, const ProjectRoot& root, const std::string& part) {
    std::error_code error;
    if (fs::exists(fs::symlink_status(path_in(root, part), error))) return files.has_read(part);
    return files.has_looked_for(part);
  }

  bool is_package_of_another(const fs::path& folder) const {
    return std::ranges::any_of(result_.analyses, [&](const Analysis& analysis) {
      return std::ranges::any_of(analysis.snapshot->project->packages, [&](const project::Package& package) {
        return path_in(analysis.root, package.folder) == folder;
      });
    });
  }

  /// A package of macros has no models, and often no profile, and is checked with the project that uses it.
  void settle_unanalyzed() {
    for (auto& [root, cause, is_failure] : unanalyzed_) {
      if (is_package_of_another(root.folder)) continue;
      const bool is_required = is_failure && root.kind != Kind::kNeighbour;
      if (is_required ||
          (result_.analyses.empty() && root.kind != Kind::kNeighbour && origin_ == PlaceOrigin::kUser)) {
        if (root.folder != result_.base.folder && !cause.location.file && is_failure)
          cause.message = formatted("in `{}`: {}", root.label(), cause.message);
        if (!is_failure) add_inner_projects(root, cause);
        result_.failures.push_back(std::move(cause));
        failed_.push_back(root.folder);
      } else if (is_failure) {
        result_.omissions.push_back({root.folder, "it may read these files, but " + cause.message});
      } else if (root.kind == Kind::kBelow) {
        result_.omissions.push_back({root.folder, "the project has nothing to check"});
      }
    }
  }

  static void add_inner_projects(const ProjectRoot& root, Diagnostic& cause) {
    const std::vector<fs::path> inner = frontends::projects_below(root.folder);
    if (!inner.empty() && !cause.location.file) {
      cause.help = formatted("to check the project within it, name `{}`",
                             join_paths(root.shown, way_from(root.folder, inner.front())));
    }
  }

  /// The first analysis that read the file, or something in the folder. Null for none.
  const Analysis* reader_of(const fs::path& path) const {
    for (std::size_t index = 0; index < readers_.size(); ++index) {
      const Analysis& analysis = result_.analyses[index];
      if (lies_within(analysis.root.folder, path) ||
          readers_[index]->has_read(way_from(analysis.root.folder, path)))
        return &analysis;
    }
    return nullptr;
  }

  void list_unread_places() {
    for (const Place& place : places_) {
      const auto is_related = [&](const fs::path& folder) {
        return lies_within(place.path, folder) || lies_within(folder, place.path);
      };
      if (place.path == fs::current_path() || std::ranges::any_of(failed_, is_related)) continue;
      const Analysis* const reader = reader_of(place.path);
      std::string_view reason = "no project reads it";
      if (!place.exists) {
        reason = "there is no such file";
      } else if (reader != nullptr) {
        reason = why_unchecked(*reader, way_from(reader->root.folder, place.path));
      } else if (flags_.options.load.dialect.empty() && !frontends::project_at_or_above(place.path) &&
                 (place.is_folder || is_sql(place.shown))) {
        reason = kNeedsDialect;
      }
      if (!reason.empty()) result_.omissions.push_back({place.path, std::string(reason)});
    }
    for (const fs::path& file : strays_) {
      if (reader_of(file) == nullptr) result_.omissions.push_back({file, std::string(kNeedsDialect)});
    }
  }

  /// Those within a dbt project are often its own tests, which need a set-up of their own.
  void list_inner_projects() {
    for (const Analysis& analysis : result_.analyses) {
      if (!analysis.root.parts.empty() || analysis.snapshot->project->kind->root_files.empty()) continue;
      for (const fs::path& inner : frontends::projects_below(analysis.root.folder)) {
        if (!is_package_of_another(inner))
          result_.omissions.push_back({inner, "it is a project of its own; name it to check it"});
      }
    }
  }

  const ProjectFlags& flags_;
  std::span<const Place> places_;
  PlaceOrigin origin_;
  Console& console_;
  bool is_alone_ = false;  ///< The user's paths lead to just one project.

  CheckedProjects result_;
  std::vector<std::shared_ptr<const WatchedFiles>> readers_;  ///< One for each of its analyses.
  std::vector<Analysis> excluding_;                           ///< All that loaded, for their settings.
  std::vector<Unanalyzed> unanalyzed_;
  std::vector<fs::path> failed_;
  std::vector<fs::path> strays_;  ///< SQL files beside the projects of a folder.
};

}  // namespace

CheckedProjects check_projects(const ProjectFlags& flags, std::span<const Place> places, PlaceOrigin origin,
                               const fs::path& within, Console& console) {
  return Checker(flags, places, origin, console).check(find_projects(places, within));
}

}  // namespace headwater::cli
