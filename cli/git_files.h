#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/file_source.h"
#include "cli/command.h"

namespace headwater::cli {

/// The id of the commit that `ref` names. `repository` is the top of a work tree.
Result<std::string> find_commit(const std::filesystem::path& repository, const std::string& ref);

/// A version of the project's files. Paths are relative to the project's root.
struct Version {
  std::shared_ptr<const FileSource> files;
  /// The files and folders that it knows nothing about, as opposed to knowing that they are absent.
  std::vector<std::string> unrecorded;
};

/// The project in the folder `project` of the repository, as the commit has it. Ignored files, submodules and
/// links that leave the repository are unrecorded. Writes nothing, fetches nothing, and runs no hook or
/// filter.
Result<Version> committed_version(const std::filesystem::path& repository, const std::string& project,
                                  const std::string& commit);

}  // namespace headwater::cli
