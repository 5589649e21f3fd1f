// A review for a terminal, and for a program.

#include <algorithm>
#include <ostream>

#include "base/format.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/diagnostic_text.h"
#include "cli/finding_json.h"
#include "cli/review/review.h"
#include "cli/review/wording.h"

namespace headwater::cli {
namespace {

using lineage::Change;
using lineage::ChangeKind;
using lineage::ColumnId;
using lineage::Difference;

constexpr std::size_t kMostNamed = 8;

Style style_of(const Change& change) {
  if (change.is_breaking()) return Style::kError;
  return change.kind == ChangeKind::kAdded ? Style::kSuccess : Style::kWarning;
}

/// Names the first few. Tests are only counted.
std::string affected(const lineage::Diff& diff, const Wording& wording, const Change& change,
                     std::span<const Change* const> followers) {
  const lineage::Version& version = diff.versions().of(change);
  std::vector<ColumnId> ids = diff.affected_by(change);
  std::vector<ColumnId> told;
  for (const Change* const follower : followers) {
    if (follower->kind == change.kind) told.push_back(*follower->subject);
  }
  std::ranges::sort(told);
  std::vector<std::string> names;
  std::size_t tests = 0;
  for (const ColumnId id : ids) {
    if (version.graph.relation(id.node).kind == lineage::RelationKind::kTest) {
      ++tests;
    } else if ((id.is_whole() || !std::ranges::binary_search(ids, ColumnId{id.node})) &&
               !std::ranges::binary_search(told, id)) {
      names.push_back(names.size() <= kMostNamed ? wording.name(version, id) : "");
    }
  }
  const std::string named = first_few(std::move(names), kMostNamed);
  return tests == 0 ? named : formatted("{}{}{}", named, named.empty() ? "" : ", ", counted(tests, "test"));
}

void write_change(std::ostream& out, const Painter& paint, const lineage::Diff& diff, const Wording& wording,
                  std::size_t position) {
  const Change& change = diff.changes()[position];
  const auto write_line = [&](std::string_view text) { out << formatted("{:10}{}\n", "", text); };
  out << paint(style_of(change), formatted("{:<10}", change_name(change.kind)))
      << paint(Style::kBold, wording.subject(change));
  if (const std::string types = wording.types(change); !types.empty()) out << ": " << types;
  if (!change.doubt.empty()) out << ": " << printable(change.doubt);
  if (change.is_breaking())
    out << ' ' << paint(Style::kError, formatted("(breaking: {})", printable(change.breaks)));
  out << '\n';
  for (const Difference& difference : change.differences) write_line(wording.difference(difference));

  const std::span<const Change* const> followers = wording.followers(position);
  std::vector<std::string> names(followers.size());
  std::ranges::transform(followers, names.begin(), [&](const Change* other) {
    return other->kind == change.kind
               ? wording.subject(*other)
               : formatted("{} ({})", wording.subject(*other), change_name(other->kind));
  });
  if (!names.empty()) write_line(paint(Style::kDim, "and so " + first_few(std::move(names), kMostNamed)));
  if (const std::string reach = affected(diff, wording, change, followers); !reach.empty())
    write_line(paint(Style::kDim, "affects " + reach));
}

class ChangeWriter {
 public:
  ChangeWriter(JsonWriter& json, const lineage::Diff& diff) : json_(json), diff_(diff) {}

  void write(const Change& change) {
    const lineage::Graph& graph = diff_.versions().of(change).graph;
    write_subject(change);
    json_.key("change").string(change_name(change.kind));
    json_.key("breaking").boolean(change.is_breaking());
    json_.optional_member("reason", change.is_breaking() ? change.breaks : change.doubt);
    if (change.kind == ChangeKind::kRetyped) {
      json_.key("type_before").string(change.type_before);
      json_.key("type_after").string(graph.column(*change.subject).type_name());
    }
    if (change.is_of_column() && (change.kind == ChangeKind::kRedefined || change.changes_values))
      write_expressions(change);
    json_.key("differences").objects_of(change.differences, [&](const Difference& difference) {
      json_.key("what").string(difference.what);
      write_text("before", difference.before);
      write_text("after", difference.after);
      json_.optional_member("where", difference.where);
    });
    if (change.cause)
      json_.key("follows_from").object([&] { write_subject(diff_.changes()[*change.cause]); });
    json_.key("affected").objects_of(diff_.affected_by(change), [&](ColumnId id) {
      json_.key("relation").string(graph.relation(id.node).id.text());
      json_.key("column").string_or_null(graph.column_name(id).text());
    });
  }

 private:
  void write_subject(const Change& change) {
    json_.key("relation").string(change.id.text());
    json_.key("column").string_or_null(diff_.versions().column_of(change).text());
  }

  void write_text(std::string_view key, const std::optional<std::string>& text) {
    if (text) return json_.key(key).string(*text);
    json_.key(key).null();
  }

  void write_expressions(const Change& change) {
    const auto [before, after] = diff_.expressions_of(change);
    json_.key("expression_before").string(before);
    json_.key("expression_after").string(after);
  }

  JsonWriter& json_;
  const lineage::Diff& diff_;
};

}  // namespace

void write_review_as_text(std::ostream& out, const Painter& paint, const Review& review) {
  const lineage::Diff& diff = review.diff;
  for (const Diagnostic& finding : review.findings)
    out << diagnostic_text(finding, review.root, paint) << '\n';
  const Wording wording(diff, {printable, printable});
  for (std::size_t position = 0; position < diff.changes().size(); ++position) {
    if (!diff.changes()[position].cause) write_change(out, paint, diff, wording, position);
  }
  out << (diff.changes().empty() ? "" : "\n") << review.headline() << ".\n";
  for (const auto& [node, reason] : review.refreshes)
    out << formatted("{} needs --full-refresh: {}.\n", wording.name(diff.versions().head, {node}), reason);
  if (!review.rebuild_command.empty()) out << "To rebuild: " << review.rebuild_command << '\n';
}

void write_review_as_json(std::ostream& out, const Review& review) {
  JsonWriter json(out, 4);
  json.object([&] {
    json.key("version").number(1);
    json.key("changes").objects_of(
        review.diff.changes(), [&](const Change& change) { ChangeWriter(json, review.diff).write(change); });
    json.key("findings").objects_of(review.findings, [&](const Diagnostic& finding) {
      write_finding(json, finding);
    });
    json.key("full_refresh").objects_of(review.refreshes, [&](const lineage::Refresh& refresh) {
      json.key("relation").string(review.diff.versions().head.graph.relation(refresh.node).id.text());
      json.key("reason").string(refresh.reason);
    });
    json.key("selector").string(review.diff.rebuild_selector());
  });
}

}  // namespace headwater::cli
