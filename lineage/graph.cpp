#include "lineage/graph.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace headwater::lineage {
namespace {

constexpr std::size_t kLongestExpressionBytes = 600;

/// The output of a template maps to what stands between `{{` and `}}`, which reads wrongly without them.
std::string_view with_template_braces(const Location& location) {
  constexpr std::string_view kPadding = " \t\n-";
  const std::string_view text = location.file->text();
  const std::string_view before =
      text.substr(0, text.substr(0, location.span.begin).find_last_not_of(kPadding) + 1);
  const std::size_t after = std::min(text.find_first_not_of(kPadding, location.span.end), text.size());
  const std::size_t begin = before.ends_with("{{") ? before.size() - 2 : location.span.begin;
  const std::size_t end = text.substr(after).starts_with("}}") ? after + 2 : location.span.end;
  return text.substr(begin, end - begin);
}

}  // namespace

std::string_view via_name(Via via) {
  static constexpr std::array<std::string_view, 9> kNames = {"identity",    "transformation", "aggregation",
                                                             "conditional", "window",         "filter",
                                                             "join",        "group_by",       "sort"};
  return kNames.at(static_cast<std::size_t>(via));
}

std::string Column::expression() const {
  const auto is_copy = [](const Edge& edge) { return edge.via == Via::kIdentity && edge.field.empty(); };
  if (place == nullptr || !place->expression.file) return {};
  if (!sources.empty() && std::ranges::all_of(sources, is_copy)) return {};

  const std::string_view text = trim(with_template_braces(place->expression));
  if (text.size() <= kLongestExpressionBytes) return std::string(text);
  std::size_t end = kLongestExpressionBytes;
  while (is_utf8_continuation(text[end])) --end;
  return std::string(text.substr(0, end)) + "...";
}

bool Node::is_opaque() const {
  if (relation->is_declared) return false;
  return relation->kind == RelationKind::kExposure || relation->status == Status::kPartial ||
         (relation->status == Status::kFailed && reads.empty());
}

std::vector<std::vector<Name>> Node::keys() const {
  std::vector<std::vector<Name>> all;
  if (!relation->schema) return all;
  for (const semantic::ProvenKey& key : relation->schema->proven_keys) {
    std::vector<Name> spelled;
    for (const Column& column : columns) {
      if (std::ranges::contains(key, column.name.lower())) spelled.push_back(column.name);
    }
    if (spelled.size() == key.size()) all.push_back(std::move(spelled));
  }
  return all;
}

std::string_view Node::file() const {
  return relation->location.file ? relation->location.file->path() : std::string_view();
}

std::optional<std::uint32_t> Node::find_column(Name name) const {
  auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end()) {
    found =
        std::ranges::find(columns, name.lower(), [](const Column& column) { return column.name.lower(); });
  }
  if (found == columns.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - columns.begin());
}

std::optional<NodeId> Graph::find(Name id) const {
  const auto found = std::ranges::lower_bound(nodes, id.text(), {},
                                              [](const Node& node) { return node.relation->id.text(); });
  if (found == nodes.end() || found->relation->id != id) return std::nullopt;
  return static_cast<NodeId>(found - nodes.begin());
}

}  // namespace headwater::lineage
