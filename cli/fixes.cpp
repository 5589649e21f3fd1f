#include "cli/fixes.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/format.h"
#include "cli/output.h"

namespace headwater::cli {
namespace {

using engine::Fix;

/// Walks a file's bytes in step with its text, which has no byte-order mark and no CRLF.
class SavedBytes {
 public:
  explicit SavedBytes(std::string_view bytes)
      : bytes_(bytes), end_(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

  /// Those that have not been taken yet, up to an offset in the text.
  std::string_view take_until(std::uint32_t offset) {
    for (; offset_ < offset; ++offset_) end_ += bytes_.substr(end_).starts_with("\r\n") ? 2 : 1;
    const std::string_view taken = bytes_.substr(begin_, end_ - begin_);
    begin_ = end_;
    return taken;
  }

 private:
  std::string_view bytes_;
  std::size_t begin_ = 0;
  std::size_t end_;
  std::uint32_t offset_ = 0;
};

/// Bytes by path, as they are saved.
using Files = std::map<std::string, std::string>;
using Fixes = std::vector<const Fix*>;

/// The edits do not overlap.
std::string with_edits(std::string_view bytes, std::vector<const lint::Edit*> edits) {
  std::ranges::sort(edits, {}, [](const lint::Edit* edit) { return edit->location.span; });
  SavedBytes saved(bytes);
  std::string fixed;
  for (const lint::Edit* edit : edits) {
    fixed.append(saved.take_until(edit->location.span.begin)).append(edit->text);
    saved.take_until(edit->location.span.end);
  }
  return fixed.append(saved.take_until(edits.front()->location.file->whole().end));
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
    for (const auto& [path, bytes] : saved_) {
      if (read_bytes(path) != bytes) return changed_meanwhile(path);
    }
    for (const auto& [path, bytes] : mended_) {
      if (bytes == saved_.at(path)) continue;
      if (const std::error_code error =
              write_file(analysis_.root.folder / path, [&](std::ostream& out) { out << bytes; }))
        return failure(
            formatted("cannot write `{}`: {}", join_paths(analysis_.root.shown, path), error.message()));
    }
    return {};
  }

 private:
  std::string read_bytes(const std::string& path) const {
    std::ostringstream bytes;
    bytes << std::ifstream(analysis_.root.folder / path, std::ios::binary).rdbuf();
    return std::move(bytes).str();
  }

  std::unexpected<Diagnostic> changed_meanwhile(const std::string& path) const {
    return failure(
        formatted("`{}` changed while it was being checked", join_paths(analysis_.root.shown, path)),
        "run the command again");
  }

  Result<void> load(const SourceFile& analysed) {
    const std::string& path = analysed.path();
    if (saved_.contains(path)) return {};
    mended_[path] = saved_[path] = read_bytes(path);
    if (SourceFile(path, saved_[path]).text() != analysed.text()) return changed_meanwhile(path);
    return {};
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
