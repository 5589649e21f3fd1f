#pragma once

#include <expected>
#include <functional>
#include <memory>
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

/// What one load leaves for the next: files, parsed YAML and typed seeds, for as long as their text stays the
/// same. Such a file also keeps its `SourceFilePtr`. It serves one load at a time.
class LoadCache {
 public:
  LoadCache();
  LoadCache(LoadCache&& other) noexcept;
  LoadCache& operator=(LoadCache&& other) noexcept;
  ~LoadCache();

  FileCache& files() { return *files_; }

 private:
  std::unique_ptr<FileCache> files_;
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

}  // namespace headwater::project
