#include "cli/git_files.h"

#include <algorithm>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "base/format.h"
#include "base/hash.h"
#include "base/hidden_files.h"
#include "base/text.h"
#include "cli/child_process.h"
#include "cli/environment.h"
#include "cli/project_root.h"

namespace headwater::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLinkMode = "120000";
constexpr std::string_view kSubmoduleMode = "160000";

Result<std::unique_ptr<ChildProcess>> start_git(const fs::path& repository,
                                                std::vector<std::string> arguments,
                                                bool is_submodule = false) {
  arguments.insert(arguments.begin(),
                   {"git", "-C", repository.string(), "-c", "core.fsmonitor=", "--no-optional-locks"});
  Environment environment = process_environment();
  // A hook's variables name the repository that it runs for, and not a submodule of that.
  if (is_submodule)
    std::erase_if(environment, [](const auto& variable) { return variable.first.starts_with("GIT_"); });
  environment["GIT_ALLOW_PROTOCOL"] = "";  // A partial clone would fetch what it lacks.
  return ChildProcess::start(std::move(arguments), environment);
}

Result<std::string> run_git(const fs::path& repository, std::vector<std::string> arguments) {
  return start_git(repository, std::move(arguments)).and_then([](const auto& git) { return git->finish(); });
}

/// Of output in which each ends with a zero byte.
std::vector<std::string_view> records_of(std::string_view output) {
  std::vector<std::string_view> records = split(output, '\0');
  std::erase(records, "");
  return records;
}

/// Reads the contents of files from one `git cat-file --batch`.
class BlobReader {
 public:
  struct Blob {
    std::size_t size = 0;
    std::string bytes;  ///< Cut off just past `kMaxFileBytes`.
  };

  explicit BlobReader(std::unique_ptr<ChildProcess> git) : git_(std::move(git)) {}

  /// Reads these in the background, and keeps the small ones. One question at a time is several times slower.
  void read_ahead(std::vector<std::string> ids) {
    reading_ahead_ = std::async(std::launch::async, [this, ids = std::move(ids)] {
      const std::scoped_lock lock(mutex_);
      for (std::size_t first = 0; first < ids.size() && !has_ended_; first += kIdsAtOnce) {
        const auto batch = std::span(ids).subspan(first, std::min(kIdsAtOnce, ids.size() - first));
        git_->write_line(join(batch, "\n"));
        for (const std::string& id : batch) {
          std::optional<Blob> blob = next_answer();
          if (blob && blob->size <= kLargestKeptBytes) kept_.emplace(id, std::move(*blob));
        }
      }
    });
  }

  std::optional<Blob> read(std::string_view id) const {
    const std::scoped_lock lock(mutex_);
    if (const auto found = kept_.find(id); found != kept_.end()) return found->second;
    if (has_ended_) return std::nullopt;
    git_->write_line(id);
    return next_answer();
  }

 private:
  /// They have to fit in a pipe, since git cannot read on while we have not read its answers.
  static constexpr std::size_t kIdsAtOnce = 60;
  static constexpr std::size_t kLargestKeptBytes = std::size_t{1} << 20U;

  std::optional<Blob> next_answer() const {
    const std::string header = git_->read_line();
    has_ended_ = header.empty();
    const std::vector<std::string_view> words = split_words(header);  // `ID blob SIZE`, or `ID missing`.
    if (words.size() != 3) return std::nullopt;

    Blob blob{std::stoull(std::string(words[2]))};
    blob.bytes = git_->read(std::min(blob.size, kMaxFileBytes + 1));
    for (std::size_t left = blob.size - blob.bytes.size(); left > 0 && !has_ended_;) {
      const std::size_t skipped = git_->read(std::min(left, kMaxFileBytes)).size();
      has_ended_ = skipped == 0;
      left -= skipped;
    }
    git_->read_line();
    return has_ended_ ? std::nullopt : std::optional(std::move(blob));
  }

  std::unique_ptr<ChildProcess> git_;
  mutable std::mutex mutex_;
  mutable bool has_ended_ = false;
  StringMap<Blob> kept_;
  std::future<void> reading_ahead_;  ///< Last, so that it ends before the others go.
};

class GitFiles final : public FileSource {
 public:
  GitFiles(std::string project, std::unique_ptr<ChildProcess> git)
      : project_(std::move(project)), reader_(std::move(git)) {}

  /// The path and the commit of each.
  std::vector<std::pair<std::string, std::string>> submodules;

  /// Takes the output of `git ls-tree -r -z`, and returns the paths in it whose contents lie elsewhere.
  std::vector<std::string> add_tree(std::string_view listing) {
    std::vector<std::string> elsewhere;
    std::vector<std::pair<std::string, std::string_view>> links;
    for (const std::string_view record : records_of(listing)) {
      const std::size_t tab = record.find('\t');
      const std::vector<std::string_view> words = split_words(record.substr(0, tab));  // `MODE TYPE ID`
      const std::string_view path = record.substr(tab + 1);
      if (words.at(0) == kSubmoduleMode) {
        elsewhere.emplace_back(path);
        submodules.emplace_back(path, words.at(2));
      } else if (words.at(0) == kLinkMode) {
        links.emplace_back(path, words.at(2));
      } else {
        ids_.emplace(path, words.at(2));
      }
    }
    for (const auto& [path, id] : links) {
      if (!add_link(path, id)) elsewhere.push_back(path);
    }
    return elsewhere;
  }

  /// Starts on the files that an analysis is all but sure to read.
  void read_ahead() {
    std::vector<std::string> ids;
    for (const auto& [path, id] : ids_) {
      const bool is_source = path.ends_with(".sql") || path.ends_with(".sqlx") || path.ends_with(".yml") ||
                             path.ends_with(".yaml");
      if (is_source && is_below(path, project_)) ids.push_back(id);
    }
    reader_.read_ahead(std::move(ids));
  }

  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path) const override {
    std::optional<BlobReader::Blob> blob = blob_at(path);
    if (!blob) return std::unexpected(unreadable_file(path, "cannot read the file from git"));
    return decode_file(path, std::move(blob->bytes));
  }

  std::optional<std::size_t> size(std::string_view path) const override {
    return blob_at(path).transform([](const BlobReader::Blob& blob) { return blob.size; });
  }

  std::vector<std::string> list_files(std::string_view folder) const override {
    std::vector<std::string> files;
    for (const std::string& name : names_below(join_paths(project_, folder))) {
      if (is_listed(name, folder)) files.push_back(child_of(folder, name));
    }
    return files;
  }

  std::vector<std::string> list_folders(std::string_view folder) const override {
    std::set<std::string> folders;
    for (const std::string& name : names_below(join_paths(project_, folder))) {
      if (!name.starts_with('.') && name.contains('/'))
        folders.insert(child_of(folder, name.substr(0, name.find('/'))));
    }
    return {folders.begin(), folders.end()};
  }

  std::string first_missing() const {
    const std::scoped_lock lock(mutex_);
    return missing_.empty() ? "" : *missing_.begin();
  }

 private:
  static std::string child_of(std::string_view folder, const std::string& name) {
    return folder.empty() ? name : formatted("{}/{}", folder, name);
  }

  std::optional<BlobReader::Blob> blob_at(std::string_view path) const {
    const auto found = ids_.find(join_paths(project_, path));
    return found == ids_.end() ? std::nullopt : blob_of(found->first, found->second);
  }

  std::optional<BlobReader::Blob> blob_of(const std::string& path, std::string_view id) const {
    std::optional<BlobReader::Blob> blob = reader_.read(id);
    const std::scoped_lock lock(mutex_);
    if (!blob) missing_.insert(path);
    return blob;
  }

  /// The files at any depth in a folder of the repository, relative to that folder.
  std::vector<std::string> names_below(const std::string& folder) const {
    const std::string prefix = child_of(folder, "");
    std::vector<std::string> names;
    for (auto entry = ids_.lower_bound(prefix); entry != ids_.end() && entry->first.starts_with(prefix);
         ++entry) {
      names.push_back(entry->first.substr(prefix.size()));
    }
    return names;
  }

  /// Lists what the link leads to under the link's name as well. False if the commit does not hold that.
  bool add_link(const std::string& path, std::string_view id) {
    const std::optional<BlobReader::Blob> link = blob_of(path, id);
    if (!link) return false;
    const std::string target = join_paths(parent_path(path), link->bytes);
    if (is_below(path, target)) return true;  // It leads round in a circle.
    if (ids_.contains(target)) return ids_.emplace(path, ids_.at(target)).second;
    const std::vector<std::string> names = names_below(target);
    if (ids_.size() + names.size() > kMostFiles) return false;
    for (const std::string& name : names) ids_.emplace(child_of(path, name), ids_.at(child_of(target, name)));
    return !names.empty();
  }

  /// Links to folders of links can double the listing at every step.
  static constexpr std::size_t kMostFiles = 1'000'000;

  std::string project_;
  BlobReader reader_;
  std::map<std::string, std::string, std::less<>> ids_;  ///< By path in the repository.
  mutable std::mutex mutex_;
  mutable std::set<std::string> missing_;
};

Result<std::vector<std::string>> list_differences(const fs::path& repository,
                                                  std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"diff", "--name-only", "-z", "--no-renames", "--no-ext-diff"});
  arguments.emplace_back("--");
  return run_git(repository, std::move(arguments)).transform([](const std::string& output) {
    const std::vector<std::string_view> paths = records_of(output);
    return std::vector<std::string>(paths.begin(), paths.end());
  });
}

Diagnostic as_git_failure(Diagnostic error) {
  error.message = "cannot read the base from git: " + error.message;
  return error;
}

/// As in `git diff A...B`, a side that is left out is HEAD.
Result<std::string> merge_base(const fs::path& repository, const std::string& one, const std::string& other) {
  std::vector<std::string> arguments = {"merge-base"};
  for (const std::string& ref : {one, other}) {
    const Result<std::string> commit = find_commit(repository, ref.empty() ? "HEAD" : ref);
    if (!commit) return commit;
    arguments.push_back(*commit);
  }
  const Result<std::string> base = run_git(repository, std::move(arguments));
  if (base) return std::string(trim(*base));
  return failure(formatted("`{}...{}` has no merge base in this clone", one, other),
                 "a shallow clone, as in CI, has to fetch the history first");
}

/// The commit that a submodule has on disk, or that the index records if it is not checked out.
std::string commit_of_submodule(const fs::path& repository, const std::string& path) {
  if (std::error_code error; fs::exists(repository / path / ".git", error)) {
    const auto head = start_git(repository / path, {"rev-parse", "HEAD"}, true).and_then([](const auto& git) {
      return git->finish();
    });
    return head ? std::string(trim(*head)) : "";
  }
  const std::string entry =
      run_git(repository, {"--literal-pathspecs", "ls-files", "-s", "--", path}).value_or("");
  const std::vector<std::string_view> words = split_words(entry);  // `MODE ID STAGE PATH`
  return words.size() > 1 ? std::string(words[1]) : "";
}

}  // namespace

Result<std::string> find_commit(const fs::path& repository, const std::string& ref) {
  if (const std::size_t dots = ref.find("..."); dots != std::string::npos)
    return merge_base(repository, ref.substr(0, dots), ref.substr(dots + 3));
  // Sent as input, so that git cannot take it for an option.
  Result<std::unique_ptr<ChildProcess>> git = start_git(repository, {"cat-file", "--batch-check"});
  if (!git) return std::unexpected(git.error());
  if (!ref.contains('\n')) (*git)->write_line(ref + "^{commit}");
  const Result<std::string> answer = (*git)->finish().transform_error(as_git_failure);
  if (!answer) return answer;
  const std::vector<std::string_view> words = split_words(*answer);  // `ID commit SIZE`, or `NAME missing`.
  if (words.size() == 3 && words[1] == "commit" && is_digit(words[2].front())) return std::string(words[0]);
  return failure(formatted("`{}` is neither a folder nor a commit of this git repository", ref),
                 "a shallow clone, as in CI, has to fetch the base branch first");
}

Result<std::vector<std::string>> files_changed_since(const fs::path& repository, const std::string& ref) {
  const Result<std::string> commit = find_commit(repository, ref);
  if (!commit) return std::unexpected(commit.error());
  Result<std::vector<std::string>> paths = list_differences(repository, {*commit});
  if (!paths) return paths;
  return run_git(repository, {"ls-files", "-z", "--others", "--exclude-standard"})
      .transform([&](const std::string& untracked) {
        for (const std::string_view path : records_of(untracked)) paths->emplace_back(path);
        return std::move(*paths);
      });
}

Result<std::vector<std::string>> files_deleted_by_commit(const fs::path& repository) {
  const std::string_view from = environment_variable("PRE_COMMIT_FROM_REF");
  const std::string_view to = environment_variable("PRE_COMMIT_TO_REF");
  if (from.empty() || to.empty()) return list_differences(repository, {"--diff-filter=D", "--cached"});
  return list_differences(repository,
                          {"--diff-filter=D", "--end-of-options", formatted("{}...{}", from, to)});
}

Result<Version> committed_version(const fs::path& repository, const std::string& project,
                                  const std::string& commit) {
  const Result<std::string> tree = run_git(repository, {"ls-tree", "-r", "-z", commit});
  if (!tree) return std::unexpected(as_git_failure(tree.error()));
  const Result<std::string> ignored =
      run_git(repository, {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  if (!ignored) return std::unexpected(as_git_failure(ignored.error()));
  Result<std::unique_ptr<ChildProcess>> git = start_git(repository, {"cat-file", "--batch"});
  if (!git) return std::unexpected(git.error());

  auto files = std::make_shared<GitFiles>(project, std::move(*git));
  std::vector<std::string> unrecorded = files->add_tree(*tree);
  files->read_ahead();
  for (const std::string_view path : records_of(*ignored)) unrecorded.emplace_back(path);
  unrecorded.emplace_back("..");
  for (std::string& path : unrecorded) {
    path = way_from(repository / project, repository / path);
  }
  Version version{files, std::move(unrecorded), [files] { return files->first_missing(); }};
  for (const auto& [path, recorded] : files->submodules) {
    if (std::string now = commit_of_submodule(repository, path); now != recorded)
      version.moved_submodules.push_back(
          {way_from(repository / project, repository / path), recorded, std::move(now)});
  }
  return version;
}

}  // namespace headwater::cli
