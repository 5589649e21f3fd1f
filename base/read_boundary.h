#pragma once

#include <filesystem>
#include <optional>
#include <shared_mutex>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/file_source.h"

namespace headwater {

/// The top of the git work tree that an absolute path lies in.
std::optional<std::filesystem::path> repository_of(std::filesystem::path path);

/// Whether an absolute path is the folder, or lies in it.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// What a project may read of the disk. Findings quote the files that they are about, and CI checks projects
/// that strangers wrote. So neither a link nor a setting may lead out of the git repository or, where there
/// is none, out of the project's folder. Any thread may use it.
class ReadBoundary {
 public:
  /// `root` is the project's folder.
  explicit ReadBoundary(const std::filesystem::path& root);

  /// See `FileSource::admit`. Paths are those of a `FileSource`.
  void admit(std::string_view path, Admission admission);
  /// Why the file or folder may not be read, if it may not.
  std::optional<Diagnostic> refusal(std::string_view path) const;
  /// The same for a `.env` file that is read as one, and so is never quoted. A link may only lead to another.
  std::optional<Diagnostic> dotenv_refusal(std::string_view path) const;

 private:
  /// The shortest start of the path that is a symbolic link, or nothing.
  std::string_view first_link(std::string_view path) const;
  bool allows(const std::filesystem::path& real) const;

  std::filesystem::path root_;  ///< Without links, as are all the others.
  std::optional<std::filesystem::path> repository_;
  mutable std::shared_mutex mutex_;
  std::vector<std::filesystem::path> admitted_;
};

}  // namespace headwater
