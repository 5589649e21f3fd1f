#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "base/file_source.h"

namespace headwater::cli {

/// Remembers what an analysis asked of the files, which tells whether a path matters to the project.
class WatchedFiles final : public FileSource {
 public:
  explicit WatchedFiles(std::shared_ptr<const FileSource> files) : files_(std::move(files)) {}

  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path) const override;
  std::expected<SourceFilePtr, Diagnostic> read_anywhere(std::string_view path) const override;
  void admit(std::string_view path, Admission admission) const override { files_->admit(path, admission); }
  std::optional<std::size_t> size(std::string_view path) const override;
  std::vector<std::string> list_files(std::string_view folder) const override;
  std::vector<std::string> list_folders(std::string_view folder) const override {
    return files_->list_folders(folder);
  }

  // These two are for when the analysis has ended.

  /// Whether it read that file, or any in that folder.
  bool has_read(const std::string& path) const;
  /// Whether it would have seen a file there, which is gone.
  bool has_looked_for(const std::string& path) const;

 private:
  using Paths = std::set<std::string, std::less<>>;

  void note(Paths& paths, std::string_view path) const;

  std::shared_ptr<const FileSource> files_;
  mutable std::mutex mutex_;
  mutable Paths read_;
  mutable Paths looked_at_;  ///< Files, and the folders that were listed.
};

}  // namespace headwater::cli
