#include "base/overlay_files.h"

#include "base/hidden_files.h"

#include <algorithm>

namespace headwater {
namespace {

/// The part of `path` after `folder`, unless a listing of that leaves it out.
std::optional<std::string_view> visible_below(std::string_view path, std::string_view folder) {
  if (!is_below(path, folder)) return std::nullopt;
  const std::string_view rest = path.substr(folder.empty() ? 0 : folder.size() + 1);
  return is_listed(rest, folder) ? std::optional(rest) : std::nullopt;
}

std::vector<std::string> sorted_set(std::vector<std::string> paths) {
  std::ranges::sort(paths);
  paths.erase(std::ranges::unique(paths).begin(), paths.end());
  return paths;
}

class OverlayFiles final : public FileSource {
 public:
  OverlayFiles(Overlays overlays, std::shared_ptr<const FileSource> below)
      : overlays_(std::move(overlays)), below_(std::move(below)) {}

  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path) const override {
    const auto found = overlays_.find(path);
    if (found == overlays_.end() && below_) return below_->read(path);
    if (found != overlays_.end() && found->second) return decode_file(path, *found->second);
    return std::unexpected(unreadable_file(path, "cannot read the file: it does not exist"));
  }

  std::expected<SourceFilePtr, Diagnostic> read_anywhere(std::string_view path) const override {
    return below_ && !overlays_.contains(path) ? below_->read_anywhere(path) : read(path);
  }

  void admit(std::string_view path, Admission admission) const override {
    if (below_) below_->admit(path, admission);
  }

  std::optional<std::size_t> size(std::string_view path) const override {
    const auto found = overlays_.find(path);
    if (found != overlays_.end())
      return found->second.transform([](const std::string& text) { return text.size(); });
    return below_ ? below_->size(path) : std::nullopt;
  }

  std::vector<std::string> list_files(std::string_view folder) const override {
    std::vector<std::string> files = below_ ? below_->list_files(folder) : std::vector<std::string>();
    std::erase_if(files, [&](const std::string& path) { return overlays_.contains(path); });
    for (const auto& [path, text] : overlays_) {
      if (text && visible_below(path, folder)) files.push_back(path);
    }
    return sorted_set(std::move(files));
  }

  std::vector<std::string> list_folders(std::string_view folder) const override {
    std::vector<std::string> folders = below_ ? below_->list_folders(folder) : std::vector<std::string>();
    for (const auto& [path, text] : overlays_) {
      const std::optional<std::string_view> rest = visible_below(path, folder);
      if (text && rest && !rest->starts_with('.') && rest->contains('/'))
        folders.push_back(path.substr(0, path.size() - rest->size() + rest->find('/')));
    }
    return sorted_set(std::move(folders));
  }

 private:
  Overlays overlays_;
  std::shared_ptr<const FileSource> below_;
};

}  // namespace

std::shared_ptr<const FileSource> overlay_files(Overlays overlays, std::shared_ptr<const FileSource> below) {
  return std::make_shared<OverlayFiles>(std::move(overlays), std::move(below));
}

}  // namespace headwater
