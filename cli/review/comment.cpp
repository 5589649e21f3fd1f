// A review as one comment on a pull request. What a reviewer must see comes first and is short, and the rest
// is folded away.

#include <algorithm>
#include <climits>
#include <map>
#include <ostream>
#include <set>

#include "base/file_source.h"
#include "base/format.h"
#include "base/markdown.h"
#include "base/text.h"
#include "cli/review/review.h"
#include "cli/review/wording.h"

namespace headwater::cli {
namespace {

using lineage::Change;
using lineage::ChangeKind;
using lineage::ColumnId;
using lineage::RelationKind;

// GitHub refuses a comment of over 65,536 characters. These bytes, with the short parts, stay below that.
constexpr std::size_t kMostFindingBytes = 8'000;
constexpr std::size_t kMostChangeBytes = 36'000;
constexpr std::size_t kMostListBytes = 3'000;
constexpr std::size_t kLongestSelector = 8'000;

constexpr std::size_t kOpenFindings = 5;
constexpr std::size_t kOpenChangeLines = 20;
constexpr std::size_t kLinesOfRelation = 6;
constexpr std::size_t kNamesInLine = 6;
constexpr std::size_t kNamesInFold = 30;
constexpr std::size_t kLongestOpenSelector = 200;

std::string code(std::string_view text) { return markdown_code(printable(text)); }

/// For a sentence of ours, in which what stands between backticks is code and all else is plain text.
std::string prose(std::string_view text) {
  const std::vector<std::string_view> pieces = split(text, '`');
  // With a backtick in a name, there is no telling what is code.
  if (pieces.size() % 2 == 0) return code(text);
  std::string result;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const std::string_view piece = pieces[index];
    // A host makes links and mentions of plain text, whatever is escaped in it.
    const bool may_link = piece.find_first_of("@#") != std::string_view::npos || piece.contains("://") ||
                          piece.contains("www.");
    if (!piece.empty()) result += index % 2 == 1 || may_link ? code(piece) : markdown_text(printable(piece));
  }
  return result;
}

std::size_t count_lines(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

std::string folded(std::string_view summary, std::string_view body, std::string_view margin = "") {
  return formatted("{0}<details><summary>{1}</summary>\n\n{0}{2}\n{0}</details>\n\n", margin, summary, body);
}

/// Shows items up to `open_lines`, folds those that fit in `most_bytes`, and counts the rest.
std::string listed(std::span<const std::string> items, std::size_t open_lines, std::size_t most_bytes) {
  std::string open;
  std::string closed;
  std::size_t opened = 0;
  std::size_t shown = 0;
  for (std::size_t lines = 0; shown < items.size(); ++shown) {
    const std::string& item = items[shown];
    if (open.size() + closed.size() + item.size() > most_bytes) break;
    const bool is_open = closed.empty() && (lines < open_lines || shown + 1 == items.size());
    (is_open ? open : closed) += item;
    opened += is_open ? 1 : 0;
    lines += count_lines(item.substr(0, item.find("<details>")));
  }
  if (shown < items.size())
    closed += formatted("- and {} more, which `headwater diff` prints\n", items.size() - shown);
  return closed.empty()
             ? open
             : formatted("{}\n{}", open, folded(formatted("{} more", items.size() - opened), closed));
}

/// The changes of one relation that follow from no other, or those of several that read the same.
struct Group {
  std::vector<std::string> owners;
  std::vector<std::size_t> changes;
  std::vector<std::string> lines;
  int rank = 0;  ///< Less is more pressing.
};

int rank_of(const Change& change) {
  if (change.is_breaking()) return 0;
  if (change.changes_values || change.kind == ChangeKind::kRemoved || change.kind == ChangeKind::kRetyped)
    return 1;
  if (change.kind == ChangeKind::kUnknown) return 2;
  return change.kind == ChangeKind::kAdded ? 4 : 3;
}

class Comment {
 public:
  Comment(std::ostream& out, const Review& review)
      : out_(out), review_(review), diff_(review.diff), wording_(diff_, {code, prose}) {}

  void write() {
    const bool is_breaking = std::ranges::any_of(diff_.changes(), &Change::is_breaking);
    out_ << formatted("### {}{}\n", is_breaking ? "Not safe to merge: " : "", review_.headline());
    write_section("New findings", listed(findings(), kOpenFindings, kMostFindingBytes));
    write_section("Changes", listed(changes(), kOpenChangeLines, kMostChangeBytes));
    write_section("Reaches", listed(consumers(), kOpenFindings, kMostListBytes));
    write_section("Needs `--full-refresh`", listed(refreshes(), kOpenFindings, kMostListBytes));
    const std::string& command = review_.rebuild_command;
    if (command.size() > kLongestSelector) {
      out_ << "\nThe selector of what to rebuild is too long to show here. `headwater diff` prints it.\n";
    } else if (command.size() > kLongestOpenSelector) {
      out_ << '\n' << folded("To rebuild", markdown_block("sh", command) + "\n");
    } else if (!command.empty()) {
      write_section("To rebuild", markdown_block("sh", command) + "\n");
    }
  }

 private:
  void write_section(std::string_view title, const std::string& body) {
    if (!body.empty()) out_ << formatted("\n**{}**\n\n{}", title, body);
  }

  std::vector<std::string> findings() const {
    constexpr std::size_t kLongestMessage = 300;
    std::vector<Diagnostic> sorted = review_.findings;
    std::ranges::stable_partition(sorted, &Diagnostic::is_error);
    std::vector<std::string> items;
    items.reserve(sorted.size());
    for (const Diagnostic& finding : sorted) {
      const std::string place = formatted("{}:{}", join_paths(review_.root, finding.location.file->path()),
                                          finding.location.start().line);
      items.push_back(formatted(
          "- {} {}: {} ({})\n", finding.is_error() ? "**error**" : severity_name(finding.rule.severity),
          code(place), prose(excerpt(finding.message, kLongestMessage)), finding.rule.name));
    }
    return items;
  }

  std::string why_breaking(const Change& change) const {
    return change.is_breaking() ? formatted(" (**breaking:** {})", prose(change.breaks)) : "";
  }

  void add_lines_of_whole(std::vector<std::string>& lines, const Change& change) const {
    const std::size_t first = lines.size();
    if (change.kind == ChangeKind::kAdded || change.kind == ChangeKind::kRemoved)
      lines.emplace_back(change_name(change.kind));
    if (!change.doubt.empty()) lines.push_back("effect unknown: " + prose(change.doubt));
    for (const lineage::Difference& difference : change.differences)
      lines.push_back(wording_.difference(difference) +
                      (change.kind == ChangeKind::kUnknown ? ", effect unknown" : ""));
    if (lines.size() == first) lines.emplace_back("changed");
    lines[first] += why_breaking(change);
  }

  std::string column_of(const Change& change) const {
    return code(diff_.versions().column_of(change).text());
  }

  static bool is_renaming(const Change& change) {
    return change.kind <= ChangeKind::kRemoved && !change.differences.empty() &&
           change.differences.front().what == lineage::Difference::kName;
  }

  /// What follows the column's name.
  std::string remark_on(const Change& change) const {
    if (is_renaming(change))
      return formatted("renamed to {}{}", code(*change.differences.front().after), why_breaking(change));
    std::string line(change_name(change.kind));
    if (change.kind == ChangeKind::kRetyped) line += " from " + wording_.types(change);
    if (change.kind == ChangeKind::kAdded && !change.differences.empty()) {
      constexpr std::size_t kLongestFormula = 100;
      line += ": " + code(excerpt(*change.differences.front().after, kLongestFormula));
    } else if (!change.differences.empty()) {
      lineage::Difference first = change.differences.front();
      const bool is_step = first.what.starts_with("expression") && first.before && first.after;
      if (is_step) first.what.clear();
      line += (is_step ? "" : ", ") + wording_.difference(first);
      if (change.differences.size() > 1)
        line += formatted(", and {}", counted(change.differences.size() - 1, "more step"));
    }
    return line + why_breaking(change);
  }

  /// Where many columns change in the same way, they share a line.
  void add_lines_of_columns(std::vector<std::string>& lines, std::span<const Change* const> changes) const {
    constexpr std::size_t kMostApart = 3;
    std::map<std::pair<int, ChangeKind>, std::vector<const Change*>> alike;
    for (const Change* const change : changes) {
      if (change->kind != ChangeKind::kAdded || !is_renaming(*change) || change->is_breaking())
        alike[{rank_of(*change), change->kind}].push_back(change);
    }
    for (const auto& [key, members] : alike) {
      std::vector<std::pair<std::string, std::vector<std::string>>> by_remark;
      std::vector<std::string> rest;
      const bool is_long_news = key.second == ChangeKind::kAdded && members.size() > kMostApart;
      for (const Change* const change : members) {
        const std::string remark = is_long_news ? "added" : remark_on(*change);
        auto same = std::ranges::find_if(by_remark, [&](const auto& entry) { return entry.first == remark; });
        if (same == by_remark.end() && by_remark.size() < kMostApart)
          same = by_remark.insert(same, {remark, {}});
        (same == by_remark.end() ? rest : same->second).push_back(column_of(*change));
      }
      for (auto& [remark, names] : by_remark)
        lines.push_back(formatted("{} {}", first_few(std::move(names), kNamesInLine), remark));
      if (!rest.empty())
        lines.push_back(
            formatted("{} also {}", first_few(std::move(rest), kNamesInLine), change_name(key.second)));
    }
  }

  std::vector<Group> groups() const {
    const std::vector<Change>& all = diff_.changes();
    std::vector<Group> groups;
    std::map<std::vector<std::string>, std::size_t> by_lines;
    for (std::size_t position = 0; position < all.size();) {
      Group group{.owners = {wording_.owner(all[position])}, .rank = INT_MAX};
      std::vector<const Change*> of_columns;
      for (const Name id = all[position].id; position < all.size() && all[position].id == id; ++position) {
        const Change& change = all[position];
        // The findings already name a file that has nothing but a new error.
        if (change.cause || (!change.subject && change.differences.empty())) continue;
        group.changes.push_back(position);
        group.rank = std::min(group.rank, rank_of(change));
        if (change.is_of_column()) {
          of_columns.push_back(&change);
        } else {
          add_lines_of_whole(group.lines, change);
        }
      }
      add_lines_of_columns(group.lines, of_columns);
      if (group.lines.empty()) continue;
      const auto [entry, is_new] = by_lines.try_emplace(group.lines, groups.size());
      if (is_new) {
        groups.push_back(std::move(group));
      } else {
        groups[entry->second].owners.push_back(group.owners.front());
        std::ranges::copy(group.changes, std::back_inserter(groups[entry->second].changes));
      }
    }
    std::ranges::stable_sort(groups, {}, &Group::rank);
    return groups;
  }
  /// Those of the group's changes that readers in this version can notice.
  std::vector<ColumnId> subjects_in(const lineage::Version& version, const Group& group) const {
    std::vector<ColumnId> subjects;
    for (const std::size_t position : group.changes) {
      const Change& change = diff_.changes()[position];
      const bool is_new = change.kind == ChangeKind::kAdded && !change.is_of_column();
      if (change.subject && change.reaches_readers && !is_new && &diff_.versions().of(change) == &version)
        subjects.push_back(*change.subject);
    }
    return subjects;
  }

  /// The relations downstream of the group, each with the first few of its columns that are reached.
  std::string reach_of(const Group& group) const {
    std::map<std::string, std::vector<std::string>> reached;
    std::set<Name> tests;
    for (const lineage::Version* const version : {&diff_.versions().base, &diff_.versions().head}) {
      const std::vector<ColumnId> ids = version->downstream.reach(subjects_in(*version, group));
      for (const ColumnId id : ids) {
        const lineage::Relation& relation = version->graph.relation(id.node);
        if (relation.kind == RelationKind::kTest) tests.insert(relation.id);
        if (lineage::is_consumer(relation.kind) || !diff_.versions().head.graph.find(relation.id)) continue;
        std::vector<std::string>& columns = reached[wording_.name(*version, {id.node})];
        if (!std::ranges::binary_search(ids, ColumnId{id.node}))
          columns.push_back(code(version->graph.column(id).name.text()));
      }
    }
    for (const std::string& owner : group.owners) reached.erase(owner);
    if (reached.empty()) return "";
    std::vector<std::string> names;
    names.reserve(reached.size());
    for (const auto& [name, columns] : reached)
      names.push_back(columns.empty() ? name : formatted("{} ({})", name, first_few(columns, 3)));
    const std::string summary = formatted("affects {}{}", counted(names.size(), "model"),
                                          tests.empty() ? "" : " and " + counted(tests.size(), "test"));
    return folded(summary, first_few(std::move(names), kNamesInFold) + "\n", "  ");
  }

  std::vector<std::string> changes() const {
    std::vector<std::string> items;
    std::size_t bytes = 0;
    for (Group& group : groups()) {
      std::string& item = items.emplace_back(formatted("- {}", first_few(group.owners, kNamesInLine)));
      // `listed` only counts what does not fit.
      if (bytes > kMostChangeBytes) continue;
      if (const std::size_t count = group.lines.size(); count > kLinesOfRelation + 1) {
        group.lines.resize(kLinesOfRelation);
        group.lines.push_back(formatted("and {} more", count - kLinesOfRelation));
      }
      item += group.lines.size() == 1 ? ": " + group.lines.front() : "\n  - " + join(group.lines, "\n  - ");
      item += "\n" + reach_of(group);
      bytes += item.size();
    }
    return items;
  }

  /// The exposures and metrics that a change of values or columns reaches.
  std::vector<std::string> consumers() const {
    const lineage::Version& head = diff_.versions().head;
    std::map<RelationKind, std::vector<std::string>> by_kind;
    for (const lineage::NodeId node : diff_.stale_nodes()) {
      const RelationKind kind = head.graph.relation(node).kind;
      if (kind == RelationKind::kExposure || kind == RelationKind::kMetric)
        by_kind[kind].push_back(wording_.name(head, {node}));
    }
    std::vector<std::string> items;
    items.reserve(by_kind.size());
    for (auto& [kind, names] : by_kind) {
      const std::string title = counted(names.size(), lineage::kind_name(kind));
      items.push_back(formatted("- {}: {}\n", title, first_few(std::move(names), 2 * kNamesInLine)));
    }
    return items;
  }

  std::vector<std::string> refreshes() const {
    std::map<std::string_view, std::vector<std::string>> by_reason;
    for (const auto& [node, reason] : review_.refreshes)
      by_reason[reason].push_back(wording_.name(diff_.versions().head, {node}));
    std::vector<std::string> items;
    items.reserve(by_reason.size());
    for (auto& [reason, names] : by_reason)
      items.push_back(formatted("- {}: {}\n", first_few(std::move(names), kNamesInLine), reason));
    return items;
  }

  std::ostream& out_;
  const Review& review_;
  const lineage::Diff& diff_;
  Wording wording_;
};

}  // namespace

void write_review_as_markdown(std::ostream& out, const Review& review) { Comment(out, review).write(); }

}  // namespace headwater::cli
