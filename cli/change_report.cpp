#include "cli/change_report.h"

#include <algorithm>
#include <ostream>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "lineage/naming.h"

namespace headwater::cli {
namespace {

using lineage::Change;
using lineage::ChangeKind;
using lineage::ColumnId;
using lineage::Diff;

constexpr std::size_t kMostNamedAffected = 8;
/// GitHub refuses a comment of over 65,536 characters.
constexpr std::size_t kLongestTable = 40'000;
constexpr std::size_t kLongestSelector = 10'000;

std::string_view type_after(const Diff& diff, const Change& change) {
  return diff.graph_of(change).column(change.subject).type_name();
}

/// Puts changes into words. `quote` marks a name or a type as the format wants it.
class Wording {
 public:
  Wording(const Diff& diff, std::string (*quote)(std::string_view))
      : diff_(diff),
        quote_(quote),
        base_names_(lineage::short_names(diff.base())),
        head_names_(lineage::short_names(diff.head())) {}

  std::string subject(const Change& change) const { return name_of(change, change.subject); }

  /// Empty where the kind says it all.
  std::string detail(const Change& change) const {
    if (change.kind == ChangeKind::kUnknown) return "not fully analysed, so the effect cannot be told";
    if (change.kind == ChangeKind::kRedefined && change.subject.is_whole()) return "its rows or its storage";
    if (change.kind != ChangeKind::kRetyped) return "";
    return formatted("{} to {}", quote_(change.type_before), quote_(type_after(diff_, change)));
  }

  /// Names the first few. Tests are only counted.
  std::string affected(const Change& change) const {
    const std::vector<ColumnId> ids = diff_.affected_by(change);
    std::vector<std::string> names;
    std::size_t tests = 0;
    std::size_t others = 0;
    for (const ColumnId id : ids) {
      if (diff_.graph_of(change).relation(id.node).kind == lineage::RelationKind::kTest) {
        ++tests;
      } else if (!id.is_whole() && std::ranges::binary_search(ids, ColumnId{id.node})) {
        continue;
      } else if (names.size() < kMostNamedAffected) {
        names.push_back(name_of(change, id));
      } else {
        ++others;
      }
    }
    if (others > 0) names.push_back(formatted("{} more", others));
    if (tests > 0) names.push_back(counted(tests, "test"));
    return join(names, ", ");
  }

 private:
  std::string name_of(const Change& change, ColumnId id) const {
    const lineage::Graph& graph = diff_.graph_of(change);
    const std::string& relation = (&graph == &diff_.base() ? base_names_ : head_names_)[id.node];
    return quote_(id.is_whole() ? relation : formatted("{}.{}", relation, graph.column(id).name.text()));
  }

  const Diff& diff_;
  std::string (*quote_)(std::string_view);
  std::vector<std::string> base_names_;
  std::vector<std::string> head_names_;
};

/// "3 changes, 1 breaking, 1 unknown".
std::string headline(const Diff& diff) {
  const std::vector<Change>& changes = diff.changes();
  if (changes.empty()) return "No changes in meaning";
  const auto breaking = std::ranges::count(changes, true, &Change::breaking);
  const auto unknown = std::ranges::count(changes, ChangeKind::kUnknown, &Change::kind);
  std::string text = counted(changes.size(), "change");
  if (breaking > 0) text += formatted(", {} breaking", breaking);
  if (unknown > 0) text += formatted(", {} of unknown effect", unknown);
  return breaking + unknown > 0 ? text : text + ", none breaking";
}

/// Safe to paste into a POSIX shell. Empty if nothing needs rebuilding.
std::string rebuild_command(const Diff& diff) {
  const std::string selector = diff.rebuild_selector();
  if (selector.empty()) return "";
  std::string quoted;
  for (const char c : printable(selector)) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return formatted("dbt build --select{}'{}'", selector.starts_with('-') ? "=" : " ", quoted);
}

/// A run of backticks that the text does not hold.
std::string fence_for(std::string_view text, std::size_t shortest) {
  std::string fence(shortest, '`');
  while (text.contains(fence)) fence += '`';
  return fence;
}

/// A code span for a table's cell. Backslashes cannot keep a pipe inside one in every renderer, so text with
/// either becomes HTML.
std::string markdown_code(std::string_view text) {
  const std::string shown = printable(text);
  if (shown.find_first_of("`|\\<") == std::string::npos) return formatted("`{}`", shown);
  std::string escaped;
  for (const char c : shown) {
    const bool is_plain = is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) > 0x7F;
    escaped += is_plain ? std::string(1, c) : formatted("&#{};", static_cast<int>(c));
  }
  return formatted("<code>{}</code>", escaped);
}

Style style_of(const Change& change) {
  if (change.breaking) return Style::kError;
  return change.kind == ChangeKind::kAdded ? Style::kSuccess : Style::kWarning;
}

}  // namespace

void write_changes_as_text(Channel& out, const Diff& diff, bool with_selector) {
  const Painter& paint = out.painter();
  const Wording wording(diff, printable);
  for (const Change& change : diff.changes()) {
    out << paint(style_of(change), formatted("{:<10}", change_name(change.kind)))
        << paint(Style::kBold, wording.subject(change));
    if (const std::string detail = wording.detail(change); !detail.empty()) out << ": " << detail;
    if (change.breaking) out << ' ' << paint(Style::kError, "(breaking)");
    out << '\n';
    if (const std::string affected = wording.affected(change); !affected.empty()) {
      out << paint(Style::kDim, formatted("{:10}affects {}", "", affected)) << '\n';
    }
  }
  out << (diff.changes().empty() ? "" : "\n") << headline(diff) << ".\n";
  if (const std::string command = with_selector ? rebuild_command(diff) : ""; !command.empty()) {
    out << "To rebuild: " << command << '\n';
  }
}

void write_changes_as_markdown(std::ostream& out, const Diff& diff, bool with_selector) {
  out << "### " << headline(diff) << '\n';
  if (diff.changes().empty()) return;

  std::vector<Change> changes = diff.changes();
  std::ranges::stable_sort(changes, {}, [](const Change& change) {
    return std::pair(!change.breaking, change.kind != ChangeKind::kUnknown);
  });
  const Wording wording(diff, markdown_code);
  std::string table = "\n| Change | Of | Affects |\n| --- | --- | --- |\n";
  std::size_t listed = 0;
  for (const Change& change : changes) {
    const std::string detail = wording.detail(change);
    const std::string row = formatted("| {}{} | {}{}{} | {} |\n", change.breaking ? "**breaking:** " : "",
                                      change_name(change.kind), wording.subject(change),
                                      detail.empty() ? "" : ": ", detail, wording.affected(change));
    if (table.size() + row.size() > kLongestTable) break;
    table += row;
    ++listed;
  }
  out << table;
  if (listed < changes.size()) out << formatted("\nAnd {} more.\n", changes.size() - listed);

  const std::string command = with_selector ? rebuild_command(diff) : "";
  if (command.size() > kLongestSelector) {
    out << "\nThe selector of what to rebuild is too long to show here. `headwater diff` prints it.\n";
  } else if (!command.empty()) {
    out << formatted("\nTo rebuild:\n\n{0}sh\n{1}\n{0}\n", fence_for(command, 3), command);
  }
}

void write_changes_as_json(std::ostream& out, const Diff& diff) {
  JsonWriter json(out, 4);
  const auto write_change = [&](const Change& change) {
    const auto write_id = [&](ColumnId id) {
      json.key("relation").string(diff.graph_of(change).relation(id.node).id.text());
      json.key("column").string_or_null(diff.graph_of(change).column_name(id).text());
    };
    write_id(change.subject);
    json.key("change").string(change_name(change.kind));
    json.key("breaking").boolean(change.breaking);
    if (change.kind == ChangeKind::kRetyped) {
      json.key("type_before").string(change.type_before);
      json.key("type_after").string(type_after(diff, change));
    }
    json.key("affected").objects_of(diff.affected_by(change), write_id);
  };
  json.object([&] {
    json.key("version").number(1);
    json.key("changes").objects_of(diff.changes(), write_change);
    json.key("selector").string(diff.rebuild_selector());
  });
}

}  // namespace headwater::cli
