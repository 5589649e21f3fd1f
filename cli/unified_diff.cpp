#include "cli/unified_diff.h"

#include <algorithm>
#include <ranges>

#include "base/file_source.h"
#include "base/format.h"

namespace headwater::cli {
namespace {

constexpr std::size_t kContextLines = 3;

/// Each with its line break, if it has one.
std::vector<std::string_view> lines_of(std::string_view bytes) {
  std::vector<std::string_view> lines;
  while (!bytes.empty()) {
    lines.push_back(bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1));
    bytes.remove_prefix(lines.back().size());
  }
  return lines;
}

/// The old lines from `first` up to `end` give way to `added`.
struct Replacement {
  std::size_t first;
  std::size_t end;
  std::vector<std::string> added;
};

class DiffWriter {
 public:
  explicit DiffWriter(const SavedFile& file) : bytes_(file.bytes), lines_(lines_of(bytes_)) {
    const auto share_a_line = [&](const SavedFile::Edit& one, const SavedFile::Edit& next) {
      return line_at(next.begin) <= line_at(one.end);
    };
    for (const auto edits : file.edits | std::views::chunk_by(share_a_line)) add_replacement(edits);
  }

  std::string hunks() && {
    const auto are_near = [](const Replacement& one, const Replacement& next) {
      return next.first - one.end <= 2 * kContextLines;
    };
    for (const auto near : replacements_ | std::views::chunk_by(are_near)) write_hunk(near);
    return std::move(text_);
  }

 private:
  std::size_t start_of(std::size_t line) const {
    return line < lines_.size() ? static_cast<std::size_t>(lines_[line].data() - bytes_.data())
                                : bytes_.size();
  }

  /// The end of a file that ends in a line break is on a line past the last.
  std::size_t line_at(std::size_t offset) const {
    const auto ends_before = [&](std::string_view line) {
      return line.ends_with('\n') && line.data() + line.size() <= bytes_.data() + offset;
    };
    return static_cast<std::size_t>(std::ranges::partition_point(lines_, ends_before) - lines_.begin());
  }

  void add_replacement(std::span<const SavedFile::Edit> edits) {
    Replacement change{line_at(edits.front().begin), std::min(line_at(edits.back().end) + 1, lines_.size())};
    std::string after;
    std::size_t done = start_of(change.first);
    for (const SavedFile::Edit& edit : edits) {
      after.append(bytes_.substr(done, edit.begin - done)).append(edit.bytes);
      done = edit.end;
    }
    after.append(bytes_.substr(done, start_of(change.end) - done));

    const std::vector<std::string_view> all = lines_of(after);
    std::span<const std::string_view> added = all;
    for (; change.first < change.end && !added.empty() && added.front() == lines_[change.first];
         ++change.first)
      added = added.subspan(1);
    for (; change.first < change.end && !added.empty() && added.back() == lines_[change.end - 1];
         --change.end)
      added = added.first(added.size() - 1);
    change.added.assign(added.begin(), added.end());
    if (change.first < change.end || !added.empty()) replacements_.push_back(std::move(change));
  }

  void write_hunk(std::span<const Replacement> changes) {
    const std::size_t first = changes.front().first - std::min(changes.front().first, kContextLines);
    const std::size_t end = std::min(changes.back().end + kContextLines, lines_.size());
    std::size_t new_count = end - first;
    for (const Replacement& change : changes)
      new_count = new_count + change.added.size() - (change.end - change.first);
    // An empty range is named after the line before it.
    const auto range = [](std::size_t start, std::size_t count) {
      return formatted("{},{}", count == 0 ? start : start + 1, count);
    };
    text_ += formatted("@@ -{} +{} @@\n", range(first, end - first),
                       range(first - old_total_ + new_total_, new_count));
    old_total_ += end - first;
    new_total_ += new_count;

    std::size_t line = first;
    for (const Replacement& change : changes) {
      for (; line < change.end; ++line) write_line(line < change.first ? ' ' : '-', lines_[line]);
      for (const std::string& added : change.added) write_line('+', added);
    }
    for (; line < end; ++line) write_line(' ', lines_[line]);
  }

  void write_line(char mark, std::string_view line) {
    text_.append(1, mark).append(line).append(line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }

  std::string_view bytes_;
  std::vector<std::string_view> lines_;
  std::vector<Replacement> replacements_;
  std::string text_;
  std::size_t old_total_ = 0;  ///< The lines of the hunks so far, on each side.
  std::size_t new_total_ = 0;
};

}  // namespace

std::string unified_diff(const SavedFile& file, std::string_view root) {
  const bool is_new = file.path.empty();
  const std::string to = join_paths(root, file.new_path);
  const std::string from = is_new ? to : join_paths(root, file.path);
  std::string text = formatted("diff --git a/{} b/{}\n", from, to);
  if (is_new) text += "new file mode 100644\n";
  if (from != to) text += formatted("rename from {}\nrename to {}\n", from, to);
  if (file.edits.empty()) return text;
  const char* const end = to.contains(' ') ? "\t" : "";  // It tells `patch` where such a name ends.
  return text + formatted("--- {}{}\n+++ b/{}{}\n", is_new ? "/dev/null" : "a/" + from, end, to, end) +
         DiffWriter(file).hunks();
}

}  // namespace headwater::cli
