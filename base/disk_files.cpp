#include "base/disk_files.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <system_error>

#include "base/format.h"
#include "base/hidden_files.h"
#include "base/read_boundary.h"

namespace headwater {
namespace {

namespace fs = std::filesystem;

std::string child_path(std::string_view folder, const std::string& name) {
  return folder.empty() ? name : std::string(folder) + "/" + name;
}

/// Calls `visit` with each entry of the folder, and its name. A missing folder has none. False if the folder
/// may not be opened.
bool for_each_entry(const fs::path& folder, const auto& visit) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    visit(*entry, entry->path().filename().generic_string());
  }
  return error != std::errc::permission_denied;
}

/// Links to folders of links can double a listing at every step.
constexpr int kMostLinksToOneFolder = 16;

/// One listing of the files below a folder.
class FolderWalk {
 public:
  FolderWalk(const fs::path& root, const ReadBoundary& boundary, std::string_view top)
      : root_(root), boundary_(boundary), top_(top) {}

  std::vector<std::string> list() && {
    std::error_code error;
    if (fs::is_directory(root_ / top_, error)) boundary_.refusal(top_) ? leave_closed(top_) : enter(top_);
    std::ranges::sort(files_);
    return std::move(files_);
  }

 private:
  void enter(const std::string& folder) {
    // In order, so that the limit on links is reached at the same one on every machine.
    std::map<std::string, bool> is_link_by_folder;
    const bool is_open = for_each_entry(root_ / folder, [&](const auto& entry, const std::string& name) {
      if (std::error_code error; entry.is_directory(error)) {
        if (is_entered(name, top_)) is_link_by_folder[child_path(folder, name)] = entry.is_symlink(error);
      } else if (!name.starts_with('.')) {
        files_.push_back(child_path(folder, name));
      }
    });
    if (!is_open) leave_closed(folder);
    ancestors_.push_back(root_ / folder);
    for (const auto& [child, is_link] : is_link_by_folder) is_link ? follow(child) : enter(child);
    ancestors_.pop_back();
  }

  void follow(const std::string& link) {
    std::error_code error;
    const fs::path target = fs::canonical(root_ / link, error);
    const auto is_target = [&](const fs::path& ancestor) { return fs::equivalent(ancestor, target, error); };
    if (std::ranges::any_of(ancestors_, is_target)) return;
    boundary_.refusal(link) || ++links_to_[target] > kMostLinksToOneFolder ? leave_closed(link) : enter(link);
  }

  void leave_closed(const std::string& folder) { files_.push_back((folder.empty() ? "." : folder) + "/"); }

  const fs::path& root_;
  const ReadBoundary& boundary_;
  const std::string top_;
  std::vector<fs::path> ancestors_;
  std::map<fs::path, int> links_to_;
  std::vector<std::string> files_;
};

class DiskFiles final : public FileSource {
 public:
  explicit DiskFiles(const std::string& root) : root_(root), boundary_(root_) {}

  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path) const override {
    if (is_closed_folder(path)) return std::unexpected(why_closed(path));
    if (std::optional<Diagnostic> refusal = boundary_.refusal(path))
      return std::unexpected(std::move(*refusal));
    return read_anywhere(path);
  }

  void admit(std::string_view path, Admission admission) const override { boundary_.admit(path, admission); }

  std::expected<SourceFilePtr, Diagnostic> read_anywhere(std::string_view path) const override {
    if (file_name(path) == kDotenvFile) {
      if (std::optional<Diagnostic> refusal = boundary_.dotenv_refusal(path))
        return std::unexpected(std::move(*refusal));
    }
    const fs::path full_path = root_ / path;
    std::error_code error;
    const std::uintmax_t size = fs::file_size(full_path, error);
    if (error) return std::unexpected(unreadable_file(path, "cannot read the file: " + error.message()));
    if (size > kMaxFileBytes) return std::unexpected(oversized_file(path));
    std::string bytes(size, '\0');
    if (!std::ifstream(full_path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
      return std::unexpected(
          unreadable_file(path, "cannot read the file: " + std::generic_category().message(errno)));
    }
    return decode_file(path, std::move(bytes));
  }

  std::optional<std::size_t> size(std::string_view path) const override {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(root_ / path, error);
    return error ? std::nullopt : std::optional<std::size_t>(size);
  }

  std::vector<std::string> list_files(std::string_view folder) const override {
    return FolderWalk(root_, boundary_, folder).list();
  }

  std::vector<std::string> list_folders(std::string_view folder) const override {
    std::vector<std::string> folders;
    for_each_entry(root_ / folder, [&](const fs::directory_entry& entry, const std::string& name) {
      if (std::error_code error; !name.starts_with('.') && entry.is_directory(error))
        folders.push_back(child_path(folder, name));
    });
    std::ranges::sort(folders);
    return folders;
  }

 private:
  /// For each of the three reasons that `FolderWalk` has.
  Diagnostic why_closed(std::string_view path) const {
    if (std::optional<Diagnostic> refusal = boundary_.refusal(parent_path(path))) return std::move(*refusal);
    if (!for_each_entry(root_ / path, [](const fs::directory_entry&, const std::string&) {})) {
      Diagnostic warning =
          unreadable_file(path, "there is no permission to open this folder, so its files are not checked");
      warning.rule.severity = Severity::kWarning;
      return warning;
    }
    Diagnostic limit = unreadable_file(
        parent_path(path), formatted("links lead to this folder in more than {} ways, so this one is not "
                                     "followed",
                                     kMostLinksToOneFolder));
    limit.rule = rules::kLimitExceeded;
    return limit;
  }

  fs::path root_;
  mutable ReadBoundary boundary_;
};

}  // namespace

std::shared_ptr<const FileSource> disk_files(const std::string& root) {
  return std::make_shared<DiskFiles>(root);
}

}  // namespace headwater
