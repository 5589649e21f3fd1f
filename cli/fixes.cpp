#include "cli/fixes.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/saved_file.h"

namespace headwater::cli {
namespace {

using engine::Fix;

/// Bytes by path, as they are saved.
using Files = std::map<std::string, std::string>;
using Fixes = std::vector<const Fix*>;

/// The edits do not overlap.
std::string with_edits(std::string_view bytes, std::vector<const lint::Edit*> edits) {
  std::ranges::sort(edits, {}, [](const lint::Edit* edit) { return edit->location.span; });
  SavedFile file{.bytes = std::string(bytes)};
  for (const lint::Edit* edit : edits) file.replace(edit->location.span, edit->text);
  return file.new_bytes();
}

bool is_named(const ProjectRoot& root, std::string_view path) {
  if (root.parts.empty()) return is_below(path, "");
  return std::ranges::any_of(root.parts, [&](const std::string& part) { return is_at_or_below(path, part); });
}

/// Of fixes that overlap, only the first.
Fixes applicable_fixes(const Analysis& analysis) {
  Fixes fixes;
  std::map<std::string_view, std::set<Span>> edited;
  for (const Fix& fix : analysis.snapshot->fixes) {
    if (!is_named(analysis.root, fix.finding.file->path())) continue;
    std::set<Span>& taken = edited[fix.finding.file->path()];
    const auto is_free = [&](const lint::Edit& edit) {
      const Span span = edit.location.span;
      const auto next = taken.lower_bound({span.begin, span.begin});
      return (next == taken.end() || next->begin >= span.end) &&
             (next == taken.begin() || std::prev(next)->end <= span.begin);
    };
    if (!std::ranges::all_of(fix.edits, is_free)) continue;
    for (const lint::Edit& edit : fix.edits) taken.insert(edit.location.span);
    fixes.push_back(&fix);
  }
  return fixes;
}

/// Errors that are not shown count too, through the status of their models.
bool is_worse(const engine::Snapshot& after, const engine::Snapshot& before) {
  std::map<std::pair<std::string_view, std::string_view>, int> errors;
  for (const Diagnostic& finding : before.diagnostics)
    errors[{finding.location.file->path(), finding.rule.name}] += finding.is_error() ? 1 : 0;
  const auto is_new = [&](const Diagnostic& finding) {
    return finding.is_error() && --errors[{finding.location.file->path(), finding.rule.name}] < 0;
  };
  const auto has_declined = [&](const lineage::RelationPtr& relation) {
    const lineage::Relation* const earlier = before.find_relation(relation->id);
    return earlier != nullptr && relation->status > earlier->status;
  };
  return after.unselected_errors > before.unselected_errors ||
         std::ranges::any_of(after.diagnostics, is_new) || std::ranges::any_of(after.relations, has_declined);
}

/// Mends a project in memory.
class Mender {
 public:
  explicit Mender(Analysis& analysis) : analysis_(analysis) {}

  /// Gives the number of fixes that it took.
  Result<std::size_t> run_round() {
    const engine::SnapshotPtr start = analysis_.snapshot;  // The fixes point into it.
    const Fixes fixes = applicable_fixes(analysis_);
    for (const Fix* fix : fixes) {
      if (Result<void> loaded = load(*fix->finding.file); !loaded) return std::unexpected(loaded.error());
    }
    taken_.clear();
    if (!fixes.empty()) take_harmless(fixes);
    for (auto& [path, bytes] : fixed_files(taken_)) mended_[path] = std::move(bytes);
    show({});
    return taken_.size();
  }

  Result<void> save() const {
    std::vector<SavedFile> files;
    for (const auto& [path, bytes] : saved_) {
      if (mended_.at(path) != bytes)
        files.push_back({path, path, bytes, {{0, bytes.size(), mended_.at(path)}}});
    }
    return save_files(analysis_.root, files);
  }

 private:
  Result<void> load(const SourceFile& analysed) {
    if (saved_.contains(analysed.path())) return {};
    return SavedFile::read(analysis_.root, analysed).transform([&](const SavedFile& file) {
      mended_[file.path] = saved_[file.path] = file.bytes;
    });
  }

  /// Takes them all if they do no harm together with those already taken, and else tries each half.
  void take_harmless(std::span<const Fix* const> fixes) {
    Fixes tried = taken_;
    tried.insert(tried.end(), fixes.begin(), fixes.end());
    show(fixed_files(tried));
    const engine::SnapshotPtr after = analysis_.engine->analyze().value_or(nullptr);
    if (after && !is_worse(*after, *analysis_.snapshot)) {
      taken_ = std::move(tried);
      analysis_.snapshot = after;
    } else if (fixes.size() > 1) {
      take_harmless(fixes.first(fixes.size() / 2));
      take_harmless(fixes.subspan(fixes.size() / 2));
    }
  }

  Files fixed_files(const Fixes& fixes) const {
    std::map<std::string, std::vector<const lint::Edit*>> by_file;
    for (const Fix* fix : fixes) {
      for (const lint::Edit& edit : fix->edits) by_file[edit.location.file->path()].push_back(&edit);
    }
    Files files;
    for (auto& [path, edits] : by_file) files[path] = with_edits(mended_.at(path), std::move(edits));
    return files;
  }

  /// Has the engine see these files, and the others as they were when the round began.
  void show(const Files& files) {
    for (const auto& [path, mended] : mended_) {
      const std::string& bytes = files.contains(path) ? files.at(path) : mended;
      if (std::exchange(shown_[path], bytes) != bytes) analysis_.engine->set_overlay(path, bytes);
    }
  }

  Analysis& analysis_;
  Files saved_;   ///< On the disk.
  Files mended_;  ///< After the rounds so far.
  Files shown_;   ///< To the engine.
  Fixes taken_;   ///< In this round.
};

}  // namespace

Result<std::size_t> apply_fixes(Analysis& analysis) {
  // One fix can overlap another, or uncover one.
  constexpr int kMostRounds = 10;
  Mender mender(analysis);
  std::size_t total = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    const Result<std::size_t> count = mender.run_round();
    if (!count) return count;
    if (*count == 0) break;
    total += *count;
  }
  return mender.save().transform([&] { return total; });
}

}  // namespace headwater::cli
