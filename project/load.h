#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "base/diagnostic.h"
#include "base/file_source.h"
#include "project/project.h"

namespace headwater::project {

/// The flags that bear on loading; empty where not given. Paths are absolute, or relative to the project's
/// root.
struct LoadOptions {
  std::string dialect;
  std::string target;
  std::string profiles_dir;
  std::string vars;  ///< A mapping in YAML or JSON.
  std::string catalog;
  Environment environment;
  std::string home;  ///< The folder that may hold `.dbt/profiles.yml`.
};

class FileCache;
class NodeLoader;

/// What one load leaves for the next: files, parsed YAML and typed seeds, for as long as their text stays the
/// same. Such a file also keeps its `SourceFilePtr`. It serves one load at a time.
class LoadCache {
 public:
  LoadCache();
  LoadCache(LoadCache&& other) noexcept;
  LoadCache& operator=(LoadCache&& other) noexcept;
  ~LoadCache();

  FileCache& files() { return *files_; }
  /// Null unless the last load, of a dbt project, and each revision since have succeeded.
  std::unique_ptr<NodeLoader>& node_loader() { return node_loader_; }

 private:
  std::unique_ptr<FileCache> files_;
  std::unique_ptr<NodeLoader> node_loader_;
};

/// Loads the project at the root of `files`: a dbt project if `dbt_project.yml` is there, else plain SQL.
/// Works in parallel, in the caller's oneTBB arena.
///
/// Fails only where nothing can be analysed: no dialect, bad options, or a broken `dbt_project.yml` or
/// `headwater.yml`. The location of that finding may have no file.
///
/// `is_unchanged`, if given, tells the files that are as the last successful load saw them. Those are not
/// read.
std::expected<ProjectPtr, Diagnostic> load_project(
    const FileSource& files, const LoadOptions& options, LoadCache& cache,
    const std::function<bool(std::string_view path)>& is_unchanged = {});

/// What a load would give after edits of these files, at the cost of only the nodes that they are about. Each
/// node keeps its position, and its SQL as it was loaded. `project` is the last that was made with `cache`.
///
/// Null where it takes a load: unless each is a known file of properties or macros, and declares the same
/// nodes as before.
ProjectPtr revise_project(const Project& project, std::span<const std::string> edited_paths,
                          const FileSource& files, LoadCache& cache,
                          const std::function<bool(std::string_view path)>& is_unchanged = {});

}  // namespace headwater::project
