#include "cli/watched_files.h"

namespace headwater::cli {

std::expected<SourceFilePtr, Diagnostic> WatchedFiles::read(std::string_view path) const {
  note(read_, path);
  return files_->read(path);
}

std::expected<SourceFilePtr, Diagnostic> WatchedFiles::read_anywhere(std::string_view path) const {
  note(read_, path);
  return files_->read_anywhere(path);
}

std::optional<std::size_t> WatchedFiles::size(std::string_view path) const {
  note(looked_at_, path);
  return files_->size(path);
}

std::vector<std::string> WatchedFiles::list_files(std::string_view folder) const {
  note(looked_at_, folder);
  return files_->list_files(folder);
}

bool WatchedFiles::has_read(const std::string& path) const {
  const auto within = read_.lower_bound(path + "/");
  return read_.contains(path) || (within != read_.end() && is_below(*within, path));
}

bool WatchedFiles::has_looked_for(const std::string& path) const {
  for (std::string_view part = path; !part.empty(); part = parent_path(part)) {
    if (looked_at_.contains(part)) return true;
  }
  return looked_at_.contains("") && is_below(path, "");
}

void WatchedFiles::note(Paths& paths, std::string_view path) const {
  const std::scoped_lock lock(mutex_);
  paths.emplace(path);
}

}  // namespace headwater::cli
