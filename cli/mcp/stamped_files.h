#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/file_source.h"

namespace headwater::cli {

/// The files on disk. It notes when each one that it is asked for was last written, and so can tell what has
/// changed since, with no help from the system and no delay.
class StampedFiles final : public FileSource {
 public:
  explicit StampedFiles(std::filesystem::path root);

  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path) const override;
  std::expected<SourceFilePtr, Diagnostic> read_anywhere(std::string_view path) const override;
  void admit(std::string_view path, Admission admission) const override { disk_->admit(path, admission); }
  std::optional<std::size_t> size(std::string_view path) const override;
  std::vector<std::string> list_files(std::string_view folder) const override;
  std::vector<std::string> list_folders(std::string_view folder) const override;

  /// The paths that were written, made or deleted since they were last asked for or named here. No analysis
  /// may be running.
  std::vector<std::string> take_changes();

 private:
  struct Stamp {
    std::filesystem::path path;
    std::filesystem::file_time_type time;  ///< The least there is, for a file that is missing.
    /// It was written so shortly before that another write could get the same time.
    bool is_too_new = false;

    /// Takes the time anew, and tells whether the file may have changed.
    bool renew();
  };

  struct Listing {
    std::vector<Stamp> folders;  ///< Its own and all below it, whose times change as their entries do.
    std::vector<std::string> files;
  };

  Stamp stamp_of(std::string_view path) const;
  void note(std::string_view path) const;
  Listing list(std::string_view folder) const;

  std::filesystem::path root_;
  std::shared_ptr<const FileSource> disk_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Stamp, std::less<>> stamps_;
  mutable std::map<std::string, Listing, std::less<>> listings_;
};

}  // namespace headwater::cli
