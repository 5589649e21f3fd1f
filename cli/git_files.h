#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/file_source.h"
#include "cli/command.h"

namespace headwater::cli {

/// The id of the commit that `ref` names, or of the merge base for `A...B`. `repository` is the top of a work
/// tree.
Result<std::string> find_commit(const std::filesystem::path& repository, const std::string& ref);

/// The files of the work tree that differ from a commit: edited, added, deleted or untracked. Both names of a
/// renamed file are among them. Paths are relative to the repository.
Result<std::vector<std::string>> files_changed_since(const std::filesystem::path& repository,
                                                     const std::string& ref);
/// The files that the commit which pre-commit is about deletes, or that the range of commits does.
Result<std::vector<std::string>> files_deleted_by_commit(const std::filesystem::path& repository);

/// One that is at another commit on disk than in a version.
struct MovedSubmodule {
  std::string folder;
  std::string before;
  std::string after;  ///< Empty if it is gone.
};

/// A version of the project's files. Paths are relative to the project's root.
struct Version {
  std::shared_ptr<const FileSource> files;
  /// The files and folders that it knows nothing about, as opposed to knowing that they are absent.
  std::vector<std::string> unrecorded;
  /// The first file that it has, but whose text was asked for in vain. Empty for none.
  std::function<std::string()> missing_file = [] { return std::string(); };
  std::vector<MovedSubmodule> moved_submodules;
};

/// The project in the folder `project` of the repository, as the commit has it. Ignored files, submodules and
/// links that leave the repository are unrecorded. Writes nothing, fetches nothing, and runs no hook or
/// filter.
Result<Version> committed_version(const std::filesystem::path& repository, const std::string& project,
                                  const std::string& commit);

}  // namespace headwater::cli
