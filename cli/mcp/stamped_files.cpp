#include "cli/mcp/stamped_files.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "base/disk_files.h"

namespace headwater::cli {

namespace fs = std::filesystem;

StampedFiles::StampedFiles(fs::path root) : root_(std::move(root)), disk_(disk_files(root_.string())) {}

bool StampedFiles::Stamp::renew() {
  constexpr std::chrono::milliseconds kClockTick{20};
  const fs::file_time_type now = fs::file_time_type::clock::now();
  std::error_code missing;
  const fs::file_time_type written = fs::last_write_time(path, missing);
  const bool was_too_new =
      std::exchange(is_too_new, written > now - kClockTick && written < now + kClockTick);
  return std::exchange(time, written) != written || was_too_new;
}

StampedFiles::Stamp StampedFiles::stamp_of(std::string_view path) const {
  Stamp stamp{root_ / path};
  stamp.renew();
  return stamp;
}

/// The first time stands until `take_changes`, or a read in between would hide a change from it.
void StampedFiles::note(std::string_view path) const {
  Stamp stamp = stamp_of(path);
  const std::scoped_lock lock(mutex_);
  stamps_.emplace(path, std::move(stamp));
}

StampedFiles::Listing StampedFiles::list(std::string_view folder) const {
  Listing listing{{stamp_of(folder)}};
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(root_ / folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    std::error_code broken_link;
    if (!entry->is_directory(broken_link)) continue;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else {
      listing.folders.push_back(stamp_of(entry->path().string()));
    }
  }
  listing.files = disk_->list_files(folder);
  return listing;
}

std::expected<SourceFilePtr, Diagnostic> StampedFiles::read(std::string_view path) const {
  note(path);
  return disk_->read(path);
}

std::expected<SourceFilePtr, Diagnostic> StampedFiles::read_anywhere(std::string_view path) const {
  note(path);
  return disk_->read_anywhere(path);
}

std::optional<std::size_t> StampedFiles::size(std::string_view path) const {
  note(path);
  return disk_->size(path);
}

std::vector<std::string> StampedFiles::list_files(std::string_view folder) const {
  Listing listing = list(folder);
  const std::scoped_lock lock(mutex_);
  listings_.emplace(folder, listing);
  return std::move(listing.files);
}

std::vector<std::string> StampedFiles::list_folders(std::string_view folder) const {
  note(folder);
  return disk_->list_folders(folder);
}

std::vector<std::string> StampedFiles::take_changes() {
  std::vector<std::string> changed;
  for (auto& [path, stamp] : stamps_) {
    if (stamp.renew()) changed.push_back(path);
  }
  for (auto& [folder, listing] : listings_) {
    if (std::ranges::none_of(listing.folders, &Stamp::renew)) continue;
    const Listing old = std::exchange(listing, list(folder));
    std::ranges::set_symmetric_difference(old.files, listing.files, std::back_inserter(changed));
  }
  return changed;
}

}  // namespace headwater::cli
