#include "base/disk_files.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace headwater {
namespace {

namespace fs = std::filesystem;

std::string child_path(std::string_view folder, const std::string& name) {
  return folder.empty() ? name : std::string(folder) + "/" + name;
}

/// Calls `visit` with each entry of the folder that is not hidden, and its name. A missing folder has none.
/// False if the folder may not be opened.
bool for_each_entry(const fs::path& folder, const auto& visit) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename().generic_string();
    if (!name.starts_with('.')) visit(*entry, name);
  }
  return error != std::errc::permission_denied;
}

class DiskFiles final : public FileSource {
 public:
  explicit DiskFiles(const std::string& root) : root_(root) {}

  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path) const override {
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
    std::vector<std::string> files;
    std::vector<fs::path> ancestors;
    collect_files(folder, ancestors, files);
    std::ranges::sort(files);
    return files;
  }

  std::vector<std::string> list_folders(std::string_view folder) const override {
    std::vector<std::string> folders;
    for_each_entry(root_ / folder, [&](const fs::directory_entry& entry, const std::string& name) {
      if (std::error_code error; entry.is_directory(error)) folders.push_back(child_path(folder, name));
    });
    std::ranges::sort(folders);
    return folders;
  }

 private:
  void collect_files(std::string_view folder, std::vector<fs::path>& ancestors,
                     std::vector<std::string>& files) const {
    ancestors.push_back(root_ / folder);
    const auto collect = [&](const fs::directory_entry& entry, const std::string& name) {
      std::error_code error;
      const auto is_entry = [&](const fs::path& ancestor) {
        return fs::equivalent(ancestor, entry.path(), error);
      };
      if (!entry.is_directory(error)) {
        files.push_back(child_path(folder, name));
      } else if (!entry.is_symlink(error) || std::ranges::none_of(ancestors, is_entry)) {
        collect_files(child_path(folder, name), ancestors, files);
      }
    };
    if (!for_each_entry(root_ / folder, collect))
      files.push_back(std::string(folder.empty() ? "." : folder) + "/");
    ancestors.pop_back();
  }

  fs::path root_;
};

}  // namespace

std::shared_ptr<const FileSource> disk_files(const std::string& root) {
  return std::make_shared<DiskFiles>(root);
}

}  // namespace headwater
