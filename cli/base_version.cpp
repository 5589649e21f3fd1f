#include "cli/base_version.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>
#include <system_error>
#include <utility>

#include "base/disk_files.h"
#include "base/format.h"
#include "base/hidden_files.h"
#include "base/read_boundary.h"
#include "cli/git_files.h"
#include "frontends/kinds.h"
#include "frontends/roots.h"
#include "project/project.h"

namespace headwater::cli {
namespace {

/// The files on disk until `switch_to`, and from then on those of another version.
class SwitchableFiles final : public FileSource {
 public:
  explicit SwitchableFiles(std::shared_ptr<const FileSource> disk) : disk_(std::move(disk)) {}

  /// What the version has no record of still comes from the disk.
  void switch_to(const Version& version) {
    other_ = version.files;
    unrecorded_.insert(version.unrecorded.begin(), version.unrecorded.end());
  }

  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path) const override {
    return (is_from_disk(path) ? disk_ : other_)->read(path);
  }
  std::expected<SourceFilePtr, Diagnostic> read_anywhere(std::string_view path) const override {
    return (is_from_disk(path) ? disk_ : other_)->read_anywhere(path);
  }
  void admit(std::string_view path, Admission admission) const override {
    (is_from_disk(path) ? disk_ : other_)->admit(path, admission);
  }
  std::optional<std::size_t> size(std::string_view path) const override {
    return (is_from_disk(path) ? disk_ : other_)->size(path);
  }
  std::vector<std::string> list_files(std::string_view folder) const override {
    return list(&FileSource::list_files, folder);
  }
  std::vector<std::string> list_folders(std::string_view folder) const override {
    return list(&FileSource::list_folders, folder);
  }

 private:
  bool is_from_disk(std::string_view path) const {
    if (!other_ || path.starts_with('/')) return true;
    while (!path.empty() && !unrecorded_.contains(path)) path = parent_path(path);
    return !path.empty();
  }

  std::vector<std::string> list(std::vector<std::string> (FileSource::*list_in)(std::string_view) const,
                                std::string_view folder) const {
    std::vector<std::string> paths = (*disk_.*list_in)(folder);
    if (is_from_disk(folder)) return paths;
    std::erase_if(paths, [&](const std::string& path) { return !is_from_disk(path); });
    std::ranges::copy_if((*other_.*list_in)(folder), std::back_inserter(paths),
                         [&](const std::string& path) { return !is_from_disk(path); });
    std::ranges::sort(paths);
    return paths;
  }

  std::shared_ptr<const FileSource> disk_;
  std::shared_ptr<const FileSource> other_;
  std::set<std::string, std::less<>> unrecorded_;
};

/// `way` leads from the folder that the user named to the project in it.
Result<Version> find_version(const ProjectRoot& root, const std::string& name, const std::string& way) {
  const std::optional<std::filesystem::path> repository = repository_of(root.folder);
  const Result<std::string> commit =
      repository
          ? find_commit(*repository, name)
          : failure(formatted("`{}` is not a folder, and the project is not in a git repository", name));
  if (std::error_code error; std::filesystem::is_directory(name, error)) {
    const std::string within = join_paths(name, way);
    const bool is_project = frontends::is_project_root(name) && !frontends::is_project_root(within);
    if (!commit) return Version{disk_files(is_project ? name : within)};
    return failure(formatted("`{}` is both a folder and a git ref", name),
                   formatted("write `./{0}` for the folder, or `{0}^0` for the commit", name));
  }
  return commit.and_then(
      [&](const std::string& id) { return committed_version(*repository, root.in_repository(), id); });
}

/// Adds to the base what belongs to this machine and not to a version of the project.
void share_installation(Version& base, const project::Project& head) {
  base.unrecorded.emplace_back("profiles.yml");
  if (base.files->list_folders("dbt_packages").empty()) base.unrecorded.emplace_back("dbt_packages");
  const auto is_in_base = [&](std::string_view name) { return base.files->exists(name); };
  if (!is_in_base(kDotenvFile)) base.unrecorded.emplace_back(kDotenvFile);
  if (!head.settings.file.empty() && std::ranges::none_of(project::kSettingsFiles, is_in_base))
    base.unrecorded.push_back(head.settings.file);
  if (const std::string& catalog = head.settings.catalog.text; !catalog.empty() && !is_in_base(catalog))
    base.unrecorded.push_back(catalog);
  if (const std::string& folder = head.settings.profiles_dir.text; !folder.empty())
    base.unrecorded.push_back(join_paths(folder, "profiles.yml"));
  for (const project::Package& package : head.packages) {
    if (!base.files->exists(join_paths(package.folder, head.kind->root_file()))) {
      base.unrecorded.push_back(package.folder);
    }
  }
}

/// Leaves out those that lie outside the project and hold none of its packages.
std::vector<MovedSubmodule> relevant_submodules(const Version& base, const project::Project& head) {
  std::vector<MovedSubmodule> moved = base.moved_submodules;
  std::erase_if(moved, [&](const MovedSubmodule& submodule) {
    const auto holds = [&](const project::Package& package) {
      return package.folder == submodule.folder || is_below(package.folder, submodule.folder);
    };
    return submodule.folder.starts_with("..") && std::ranges::none_of(head.packages, holds);
  });
  return moved;
}

/// What cannot be read would pass for added, and nothing that is added is breaking.
Result<void> check_is_whole(const Version& base, const std::string& name) {
  const std::string missing = base.missing_file();
  if (missing.empty()) return {};
  return failure(
      formatted("cannot read the base: this clone lacks `{}` as `{}` has it", missing, name),
      formatted("a partial clone has to fetch the base's files first, as `git diff {}` does", name));
}

/// One of the base that can be read now. Null if there is none.
const Diagnostic* find_unread_file(const Analysis& base, const Analysis& head) {
  const auto is_unread = [](const Diagnostic& finding) {
    return finding.rule == rules::kUnreadableFile || finding.rule == rules::kOutsideRepository;
  };
  for (const Diagnostic& finding : base.snapshot->diagnostics) {
    const auto is_same = [&](const Diagnostic& now) {
      return is_unread(now) && now.location.file->path() == finding.location.file->path();
    };
    if (is_unread(finding) && std::ranges::none_of(head.snapshot->diagnostics, is_same)) return &finding;
  }
  return nullptr;
}

}  // namespace

Result<TwoAnalyses> analyze_with_base(const ProjectFlags& flags, const std::string& path,
                                      const std::string& base, Console& console) {
  const Result<ProjectRoot> root = flags.find_root(path, console);
  if (!root) return std::unexpected(root.error());
  Result<Version> version = find_version(*root, base,
                                         root->kind == ProjectRoot::Kind::kBelow
                                             ? way_from(std::filesystem::canonical(path), root->folder)
                                             : "");
  if (!version) return std::unexpected(version.error());

  // One engine does both, so the second analysis costs only what differs.
  const auto files = std::make_shared<SwitchableFiles>(disk_files(root->folder.string()));
  auto& engine =
      until_exit(std::make_unique<engine::Engine>(frontends::kinds(), files, flags.engine_options()));
  const Result<Analysis> head = flags.analyze(engine, *root, console);
  if (!head) return std::unexpected(head.error());
  head->warn_of_selection(console);

  const project::Project& project = *head->snapshot->project;
  const project::Kind& base_kind = *engine::recognize(frontends::kinds(), *version->files).kind;
  if (Result<void> whole = check_is_whole(*version, base); !whole) return std::unexpected(whole.error());
  if (&base_kind != project.kind) {
    const bool lacks_it = !project.kind->root_files.empty();
    return failure(formatted("`{}` has {} {} for this project", base, lacks_it ? "no" : "a",
                             (lacks_it ? *project.kind : base_kind).root_file()),
                   "the base has to be another version of the same project");
  }
  share_installation(*version, project);
  files->switch_to(*version);
  engine.file_changed(std::string(project::kSettingsFile));  // Has it load the project again.

  Result<Analysis> before = flags.analyze(engine, *root, console);
  if (Result<void> whole = check_is_whole(*version, base); !whole) return std::unexpected(whole.error());
  if (const Diagnostic* const unread = before ? find_unread_file(*before, *head) : nullptr)
    before = failure(formatted("`{}`: {}", unread->location.file->path(), unread->message));
  if (before && before->nothing_to_check()) {
    if (const std::optional<Diagnostic> nothing = head->nothing_to_check()) return std::unexpected(*nothing);
    // A commit may be from before the first model, but an empty folder is a checkout that failed.
    if (std::error_code error; std::filesystem::is_directory(base, error))
      before = failure("there is no SQL");
  }
  if (before) return TwoAnalyses{*before, *head, relevant_submodules(*version, project)};
  before.error().message = formatted("in `{}`: {}", base, before.error().message);
  return std::unexpected(before.error());
}

Result<std::vector<Diagnostic>> findings_in_base(ProjectFlags flags, const Analysis& head,
                                                 const std::string& way, const std::string& base,
                                                 Console& console) {
  Result<Version> version = find_version(head.root, base, way);
  if (!version) return std::unexpected(version.error());
  const project::Project& project = *head.snapshot->project;
  std::vector<Diagnostic> findings;
  if (engine::recognize(frontends::kinds(), *version->files).kind == project.kind) {
    share_installation(*version, project);
    const auto files = std::make_shared<SwitchableFiles>(disk_files(head.root.folder.string()));
    files->switch_to(*version);
    flags.options.selection = {};  // A selector may reach other nodes there.
    auto& engine =
        until_exit(std::make_unique<engine::Engine>(frontends::kinds(), files, flags.engine_options()));
    // The change may be the very one that mends the base, so that must not stop it.
    if (const Result<Analysis> before = flags.analyze(engine, head.root, console)) {
      findings = before->snapshot->diagnostics;
    } else {
      console.warn(formatted("all findings count as new, since in `{}`: {}", base, before.error().message));
    }
  }
  return check_is_whole(*version, base).transform([&] { return std::move(findings); });
}

}  // namespace headwater::cli
