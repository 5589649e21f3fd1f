#include "base/read_boundary.h"

#include <algorithm>
#include <mutex>
#include <string>
#include <system_error>

#include "base/format.h"
#include "base/text.h"

namespace headwater {
namespace {

namespace fs = std::filesystem;

/// With every link followed, as far as the path exists. Empty if that fails.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

bool lies_in_git_folder(const fs::path& real) {
  return std::ranges::any_of(
      real, [](const fs::path& part) { return equals_ignoring_case(part.string(), ".git"); });
}

/// A work tree also holds files that are no part of the repository, and these have passwords and tokens.
bool holds_credentials(const fs::path& real, bool is_reached_indirectly) {
  const std::string name = to_lower(real.filename().string());
  return name == ".env" || name == ".envrc" || name.starts_with(".env.") ||
         (is_reached_indirectly && name == "profiles.yml") || lies_in_git_folder(real);
}

}  // namespace

std::optional<fs::path> repository_of(fs::path path) {
  for (std::error_code error; !fs::exists(path / ".git", error); path = path.parent_path()) {
    if (!path.has_relative_path()) return std::nullopt;
  }
  return path;
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

ReadBoundary::ReadBoundary(const fs::path& root)
    : root_(real_path(root.empty() ? "." : root)), repository_(repository_of(root_)) {}

void ReadBoundary::admit(std::string_view path, Admission admission) {
  // A setting that names a folder of the project does not vouch for where a link of that name leads.
  if (admission == Admission::kSetting && (repository_ || (path != ".." && is_below(path, "")))) return;
  fs::path real = real_path(root_ / path);
  const std::scoped_lock lock(mutex_);
  if (!std::ranges::contains(admitted_, real)) admitted_.push_back(std::move(real));
}

std::optional<Diagnostic> ReadBoundary::refusal(std::string_view path) const {
  const std::string_view link = first_link(path);
  const bool is_direct = link.empty() && path != ".." && is_below(path, "");
  if (is_direct && !path.starts_with('.') && !path.contains("/.")) return std::nullopt;
  const fs::path real = real_path(root_ / path);
  // Links that lead round in a circle reach no file, and reading says so.
  if (real.empty()) return std::nullopt;
  const bool is_allowed = allows(real);
  const bool is_indirect =
      !is_direct && (real.filename() != file_name(path) || !lies_within(real, repository_.value_or(root_)));
  if (is_allowed && !holds_credentials(real, is_indirect)) return std::nullopt;

  const std::string_view boundary = repository_ ? "repository" : "project";
  Diagnostic refusal = unreadable_file(
      path, formatted("{} {}, so it is not read",
                      link.empty() ? formatted("`{}` leads", path) : formatted("the link `{}` leads", link),
                      is_allowed ? "to where credentials are kept" : formatted("out of the {}", boundary)));
  refusal.rule = rules::kOutsideRepository;
  if (!is_allowed) refusal.help = formatted("copy what is needed into the {}", boundary);
  return refusal;
}

std::optional<Diagnostic> ReadBoundary::dotenv_refusal(std::string_view path) const {
  const fs::path real = real_path(root_ / path);
  const std::string name = real.filename().string();
  if (lies_within(real, repository_.value_or(root_)) && !lies_in_git_folder(real) &&
      (name.starts_with(".env") || name.ends_with(".env")))
    return std::nullopt;
  Diagnostic refusal =
      unreadable_file(path, formatted("`{}` leads to no `.env` file in the {}, so it is not read", path,
                                      repository_ ? "repository" : "project"));
  refusal.rule = rules::kOutsideRepository;
  return refusal;
}

std::string_view ReadBoundary::first_link(std::string_view path) const {
  for (std::size_t end = 0; end < path.size();) {
    end = std::min(path.find('/', end + 1), path.size());
    if (std::error_code error; fs::is_symlink(root_.string().append("/").append(path, 0, end), error))
      return path.substr(0, end);
  }
  return {};
}

bool ReadBoundary::allows(const fs::path& real) const {
  const std::shared_lock lock(mutex_);
  return lies_within(real, repository_.value_or(root_)) ||
         std::ranges::any_of(admitted_, [&](const fs::path& folder) { return lies_within(real, folder); });
}

}  // namespace headwater
