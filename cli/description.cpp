#include "cli/description.h"

#include <algorithm>
#include <array>
#include <ostream>

#include "base/format.h"
#include "base/text.h"
#include "ide/describe.h"
#include "lineage/derivation.h"
#include "lineage/explanation.h"
#include "lineage/naming.h"
#include "project/project.h"
#include "project/scan.h"
#include "semantic/schema.h"

namespace headwater::cli {
namespace {

using lineage::ColumnId;
using Names = std::vector<std::string>;

constexpr std::size_t kLongestParagraph = 400;
constexpr std::size_t kLongestCell = 60;
constexpr std::size_t kMostListed = 12;

std::span<const semantic::ColumnTag> tags_of(const lineage::Node& node, Name column) {
  if (!node.relation->schema) return {};
  return std::ranges::equal_range(node.relation->schema->tags, column.lower(), std::less<>(),
                                  &semantic::ColumnTag::column);
}

class DescriptionWriter {
 public:
  DescriptionWriter(std::ostream& out, const Painter& paint, const Analysis& analysis,
                    const lineage::Index& index)
      : out_(out), paint_(paint), analysis_(analysis), index_(index), graph_(index.graph()) {}

  void write_relation(lineage::NodeId id) {
    const lineage::Node& node = graph_.nodes[id];
    const lineage::Relation& relation = *node.relation;
    write_heading({id}, lineage::kind_name(relation.kind), relation.location, relation.description);
    for (const std::vector<Name>& key : node.keys())
      out_ << printable(ide::describe_grain(key, &Name::str)) << ".\n";
    out_ << '\n';
    write_columns(id);
    if (node.is_open())
      out_ << formatted("  It may have more columns: {}.\n", lineage::explanation_of(*relation.schema->open));
    if (relation.status == lineage::Status::kFailed)
      out_ << "  It has errors, so this may not be right; see `headwater check`.\n";
    out_ << '\n';

    if (relation.is_stored && !relation.qualified_name.empty())
      write_list("Stored as", {relation.qualified_name});
    Names parents;
    for (const lineage::NodeId parent : node.parents) parents.push_back(index_.name_of({parent}));
    write_list("Reads", std::move(parents));
    Names readers;
    const project::Node* const described = project_node(id);
    Names tests = described == nullptr ? Names() : names_of(described->tests);
    for (const lineage::NodeId child : index_.downstream().children_of(id)) {
      const lineage::Relation& reader = graph_.relation(child);
      if (reader.kind != lineage::RelationKind::kTest) readers.push_back(reader_name({child}));
      if (reader.kind == lineage::RelationKind::kTest && is_own_file(reader))
        tests.push_back(reader.name.str());
    }
    write_list("Read by", std::move(readers));
    write_list("Tests", std::move(tests));
  }

  void write_column(ColumnId id) {
    const lineage::Node& node = graph_.nodes[id.node];
    const lineage::Column& column = graph_.column(id);
    const std::vector<lineage::Step> steps = lineage::steps_of(node, id.index);
    write_heading(id, type_of(column), lineage::place_of(node, id.index, steps), column.description());
    if (!column.type.is_fully_known())
      out_ << formatted("Its type is not known: {}.\n", lineage::explanation_of(column.type.reason()));
    out_ << '\n';
    if (const std::string sql = lineage::written_expression(steps); !sql.empty())
      write_list("Made as", {excerpt(sql, kLongestParagraph)});
    Names sources;
    for (const lineage::Edge& edge : column.sources) sources.push_back(index_.name_of(edge.source));
    write_list("Reads", std::move(sources));
    Names readers;
    for (const lineage::Reader& reader : index_.downstream().readers_of(id, {.has_tests = false}))
      readers.push_back(reader_name(reader.target) +
                        (reader.kind == lineage::Reader::Kind::kMaybe ? " (maybe)" : ""));
    write_list("Read by", std::move(readers));
    write_list("Tests", tests_of(project_node(id.node), column));
    write_list("Tags", tag_names(node, column));
  }

  void write_tagged(std::string_view tag) {
    const std::vector<ColumnId> columns = columns_tagged(graph_, tag);
    std::vector<std::array<std::string, 2>> rows;
    for (const ColumnId id : columns) {
      const semantic::ColumnTag& held = *std::ranges::find(
          tags_of(graph_.nodes[id.node], graph_.column(id).name), Name(tag), &semantic::ColumnTag::tag);
      const std::optional<lineage::NodeId> parent = graph_.find(held.from_relation);
      rows.push_back(
          {index_.name_of(id),
           parent ? formatted("from {}.{}", index_.name_of({*parent}), held.from_column.text()) : ""});
    }
    write_table(rows, "");
    out_ << formatted("{} with the tag `{}`.\n", counted(columns.size(), "column"), printable(tag));
  }

 private:
  /// A generic test has no file to itself, and is listed by the name that YAML gives it.
  static bool is_own_file(const lineage::Relation& test) {
    return test.location.file && !project::is_yaml_path(test.location.file->path());
  }

  /// Null where YAML cannot describe it.
  const project::Node* project_node(lineage::NodeId id) const {
    const auto& nodes = analysis_.snapshot->project->nodes;
    const auto found = std::ranges::find(nodes, graph_.relation(id).id, &project::Node::id);
    return found == nodes.end() ? nullptr : found->get();
  }

  static Names names_of(std::span<const project::GenericTest> tests) {
    Names names;
    for (const project::GenericTest& test : tests) names.push_back(test.name);
    return names;
  }

  static Names tests_of(const project::Node* node, const lineage::Column& column) {
    if (node == nullptr) return {};
    const auto found =
        std::ranges::find(node->columns, column.name.lower(),
                          [](const project::DocumentedColumn& each) { return each.name.lower(); });
    return found == node->columns.end() ? Names() : names_of(found->tests);
  }

  static Names tag_names(const lineage::Node& node, const lineage::Column& column) {
    Names names;
    for (const semantic::ColumnTag& tag : tags_of(node, column.name)) names.push_back(tag.tag.str());
    return names;
  }

  static std::string type_of(const lineage::Column& column) {
    if (column.assumed) return "assumed";
    return std::string(column.type.spelling()) +
           (column.is_nullable() || column.type.is_unknown() ? "" : " not null");
  }

  std::string reader_name(ColumnId id) const {
    const lineage::RelationKind kind = graph_.relation(id.node).kind;
    return lineage::is_consumer(kind) ? formatted("{} {}", lineage::kind_name(kind), index_.name_of(id))
                                      : index_.name_of(id);
  }

  void write_heading(ColumnId id, std::string_view what, const Location& place,
                     std::string_view description) {
    out_ << paint_(Style::kBold, printable(index_.name_of(id))) << "  " << printable(what);
    if (place.file) {
      const std::string path = printable(join_paths(analysis_.root.shown, place.file->path()));
      out_ << "  "
           << paint_(Style::kDim,
                     place.span.begin == 0 ? path : formatted("{}:{}", path, place.start().line));
    }
    out_ << '\n' << (description.empty() ? "" : excerpt(description, kLongestParagraph) + "\n");
  }

  void write_columns(lineage::NodeId id) {
    const lineage::Node& node = graph_.nodes[id];
    const project::Node* const described = project_node(id);
    std::vector<std::array<std::string, 4>> rows;
    for (const lineage::Column& column : node.columns) {
      Names marks = tests_of(described, column);
      for (const std::string& tag : tag_names(node, column)) marks.push_back(std::string(kTagPrefix) + tag);
      rows.push_back({column.name.str(), excerpt(type_of(column), kLongestCell),
                      excerpt(join(marks, ", "), kLongestCell), excerpt(column.description(), kLongestCell)});
    }
    write_table(rows, "  ");
  }

  template <std::size_t kCount>
  void write_table(const std::vector<std::array<std::string, kCount>>& rows, std::string_view indent) {
    std::array<std::size_t, kCount> widths{};
    for (const auto& row : rows) {
      for (std::size_t cell = 0; cell < kCount; ++cell)
        widths[cell] = std::max(widths[cell], count_code_points(row[cell]));
    }
    for (const auto& row : rows) {
      std::string line;
      for (std::size_t cell = 0; cell < kCount; ++cell)
        line += widths[cell] == 0 ? "" : formatted("{:{}}  ", printable(row[cell]), widths[cell]);
      out_ << indent << trim(line) << '\n';
    }
  }

  void write_list(std::string_view label, Names names) {
    names.erase(std::ranges::unique(names).begin(), names.end());
    const std::size_t count = names.size();
    if (count == 0) return;
    names.resize(std::min(count, kMostListed));
    out_ << paint_(Style::kDim, formatted("{:11}", label)) << printable(join(names, ", "))
         << (count > kMostListed ? formatted(" and {} more", count - kMostListed) : "") << '\n';
  }

  std::ostream& out_;
  const Painter& paint_;
  const Analysis& analysis_;
  const lineage::Index& index_;
  const lineage::Graph& graph_;
};

}  // namespace

std::vector<ColumnId> columns_tagged(const lineage::Graph& graph, std::string_view tag) {
  std::vector<ColumnId> columns;
  for (lineage::NodeId id = 0; id < graph.size(); ++id) {
    const lineage::Node& node = graph.nodes[id];
    if (!node.relation->schema || node.relation->schema->tags.empty()) continue;
    for (std::uint32_t index = 0; index < node.columns.size(); ++index) {
      if (std::ranges::contains(tags_of(node, node.columns[index].name), Name(tag),
                                &semantic::ColumnTag::tag))
        columns.push_back({id, index});
    }
  }
  return columns;
}

Result<void> write_description(std::ostream& out, const Painter& paint, const Analysis& analysis,
                               const lineage::Index& index, std::string_view subject) {
  DescriptionWriter writer(out, paint, analysis, index);
  if (subject.starts_with(kTagPrefix)) {
    writer.write_tagged(subject.substr(kTagPrefix.size()));
    return {};
  }
  const std::expected<ColumnId, std::string> id = lineage::find_column_or_relation(index, subject);
  if (!id) return failure(id.error());
  id->is_whole() ? writer.write_relation(id->node) : writer.write_column(*id);
  return {};
}

}  // namespace headwater::cli
