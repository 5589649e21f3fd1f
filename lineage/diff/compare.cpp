#include "lineage/diff/compare.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <unordered_set>

#include "base/format.h"
#include "base/text.h"
#include "base/words.h"
#include "lineage/column_index.h"
#include "lineage/diff/differences.h"

namespace headwater::lineage {
namespace {

using Effect = Aspect::Effect;

bool reads(const Node& reader, ColumnId column) { return std::ranges::binary_search(reader.reads, column); }

bool has_sql(const Relation& relation) { return is_model(relation.kind) || !relation.feeds.empty(); }

std::string_view text_of(const Relation& relation) {
  return relation.location.file ? trim(relation.location.file->text()) : "";
}

bool names(const Relation& relation, Name column) {
  return std::ranges::contains(relation.notes, column.lower(),
                               [](const ColumnNote& note) { return note.column.lower(); });
}

/// `varchar` for `varchar(20)`, and `decimal` for `decimal(10, 2)`.
std::string without_sizes(std::string_view type) {
  std::string bare = to_lower(type);
  for (std::size_t open = bare.find('('); open != std::string::npos; open = bare.find('(', open + 1)) {
    const std::size_t close = bare.find_first_not_of("0123456789, ", open + 1);
    if (close != std::string::npos && bare[close] == ')') bare.erase(open, close + 1 - open);
  }
  return bare;
}

std::string still_read_by(const Relation& reader) {
  if (reader.kind == RelationKind::kSemanticModel)
    return formatted("the semantic model `{}` reads it", reader.name.text());
  return formatted("{}`{}` reads it", reader.kind == RelationKind::kTest ? "the test " : "",
                   reader.name.text());
}

/// Compares the two versions of one relation.
class Comparison {
 public:
  Comparison(Versions versions, NodeId base_id, NodeId head_id)
      : base_(versions.base),
        head_(versions.head),
        base_id_(base_id),
        head_id_(head_id),
        before_(base_.graph.nodes[base_id]),
        after_(head_.graph.nodes[head_id]),
        id_(after_.relation->id),
        old_setup_(base_.setup_of(id_)),
        setup_(head_.setup_of(id_)) {}

  void add_changes(std::vector<Change>& changes) const {
    Change whole{
        .kind = ChangeKind::kRedefined, .id = id_, .subject = ColumnId{head_id_}, .reaches_readers = false};
    Change doubt{
        .kind = ChangeKind::kUnknown, .id = id_, .subject = ColumnId{head_id_}, .doubt = why_unknown()};
    compare_rows(whole);
    std::vector<Change> of_columns = compare_columns(whole);
    compare_storage(whole, doubt, of_columns.empty());
    if (!whole.differences.empty()) changes.push_back(std::move(whole));
    if (!doubt.differences.empty() || !doubt.doubt.empty()) changes.push_back(std::move(doubt));
    std::ranges::move(of_columns, std::back_inserter(changes));
  }

 private:
  bool is_followed() const {
    return before_.relation->status == Status::kComplete && after_.relation->status == Status::kComplete;
  }

  bool was_edited() const {
    return before_.relation->text_fingerprint != after_.relation->text_fingerprint &&
           (setup_.wording == 0 || setup_.wording != old_setup_.wording);
  }

  /// One that is not followed in full may still show what was edited. What else differs in it is the echo of
  /// a change upstream.
  bool can_compare() const {
    const auto has_columns = [](const Node& node) {
      return !node.columns.empty() && !node.columns.front().assumed;
    };
    return is_followed() || (was_edited() && has_columns(before_) && has_columns(after_));
  }

  std::string why_unknown() const {
    if (!was_edited()) return "";
    if (after_.relation->status == Status::kFailed) return "it has errors, so not all of it can be compared";
    if (before_.relation->status == Status::kFailed) return "it had errors, so not all of it can be compared";
    if (!is_followed()) return "it is not fully analysed, so not all of it can be compared";
    return has_sql(*after_.relation) && after_.is_open() && lost_a_listed_column()
               ? "a column that it computed is gone, unless its `*` gives one of that name"
               : "";
  }

  /// Only those that it computed itself count: the others follow what is declared upstream.
  bool lost_a_listed_column() const {
    ColumnIndex new_columns(after_);
    return std::ranges::any_of(before_.columns, [&](const Column& column) {
      const std::optional<std::uint32_t> index = new_columns.find(column.name);
      return !column.assumed && (!index || after_.columns[*index].assumed);
    });
  }

  void compare_rows(Change& whole) const {
    const Relation& before = *before_.relation;
    const Relation& after = *after_.relation;
    if (after.kind == RelationKind::kSeed && text_of(before) != text_of(after)) {
      whole.differences.push_back({"data", "", ""});
      whole.reaches_readers = whole.changes_values = true;
    }
    if (!can_compare() || before_.rows_meaning == after_.rows_meaning) return;
    whole.differences = compare_parents(base_.graph, before_, head_.graph, after_);
    std::ranges::move(compare_clauses(before_, after_, whole.differences.empty()),
                      std::back_inserter(whole.differences));
    if (whole.differences.empty() && !is_followed()) return;
    const bool has_same_first_run =
        !before.feeds.empty() && !after.feeds.empty() &&
        (before.feeds.back().is_variant || after.feeds.back().is_variant) &&
        before.feeds.front().statement->rows_meaning == after.feeds.front().statement->rows_meaning;
    if (whole.differences.empty() && has_same_first_run) {
      whole.differences.push_back({"what its later runs read", "", ""});
    } else if (whole.differences.empty()) {
      const bool has_same_stars = std::ranges::equal(
          before.feeds, after.feeds,
          [](const Feed& old, const Feed& feed) { return old.statement->passes == feed.statement->passes; });
      whole.differences.push_back(
          {has_same_stars ? "what decides its rows" : "what its `*` passes on", "", ""});
    }
    if (std::optional<Difference> grain = is_followed() ? compare_grain(before_, after_) : std::nullopt)
      whole.differences.insert(whole.differences.begin(), std::move(*grain));
    whole.reaches_readers = true;
    // The filter of an incremental run only says which rows are new.
    whole.changes_values = !has_same_first_run;
  }

  void compare_storage(Change& whole, Change& doubt, bool has_same_columns) const {
    const Relation& before = *before_.relation;
    const Relation& after = *after_.relation;
    if (before.kind != after.kind || !equals_ignoring_case(before.qualified_name, after.qualified_name)) {
      whole.differences.push_back({"name in the warehouse", before.qualified_name, after.qualified_name});
      whole.reaches_readers = true;
    }
    whole.reaches_readers = whole.reaches_readers || before.is_stored != after.is_stored;
    const bool is_alone = has_same_columns && whole.differences.empty();
    for (auto& [difference, aspect] : compare_aspects(old_setup_.aspects, setup_.aspects)) {
      if ((aspect->effect == Effect::kCatchAll && !is_alone) ||
          (aspect->effect == Effect::kUnknown && !is_followed()))
        continue;
      if (aspect->effect == Effect::kPromise && difference.before && whole.breaks.empty())
        whole.breaks = formatted("others rely on its {}", aspect->name);
      whole.reaches_readers =
          whole.reaches_readers || aspect->effect == Effect::kRows || aspect->effect == Effect::kCatchAll;
      whole.shapes_table = whole.shapes_table || aspect->shapes_table;
      std::vector<Difference>& list = (aspect->effect == Effect::kUnknown ? doubt : whole).differences;
      list.insert(aspect->name == Aspect::kMaterialized ? list.begin() : list.end(), std::move(difference));
    }
  }

  std::vector<Change> compare_columns(Change& whole) const {
    std::vector<Change> changes;
    ColumnIndex old_columns(before_);
    std::vector<bool> is_kept(before_.columns.size());
    std::vector<std::uint32_t> old_order;
    const bool has_same_rows = whole.differences.empty();
    for (std::uint32_t index = 0; index < after_.columns.size(); ++index) {
      if (is_only_read(after_.columns[index])) continue;
      const Name name = after_.columns[index].name;
      const bool is_in_place = index < is_kept.size() && before_.columns[index].name == name;
      std::optional<std::uint32_t> old_index = is_in_place ? index : old_columns.find(name);
      if (old_index && is_kept[*old_index]) old_index.reset();  // The name is now there twice.
      if (old_index) is_kept[*old_index] = true;
      if (old_index && !after_.columns[index].assumed && !before_.columns[*old_index].assumed)
        old_order.push_back(*old_index);
      std::optional<Change> change =
          old_index ? change_of_kept(*old_index, index, has_same_rows) : change_of_new(index);
      if (change) changes.push_back(std::move(*change));
    }
    for (std::uint32_t index = 0; index < is_kept.size(); ++index) {
      if (!is_kept[index] && is_gone(before_.columns[index])) add_removal(changes, index);
    }
    if (has_known_order() && !std::ranges::is_sorted(old_order))
      whole.differences.push_back({std::string(Difference::kColumnOrder), "", ""});
    return changes;
  }

  /// That something still reads it does not keep a column that the relation cannot have.
  bool is_only_read(const Column& column) const {
    return column.assumed && (!after_.is_open() || is_gone(column));
  }

  bool has_known_order() const {
    return (has_sql(*after_.relation) || after_.relation->kind != RelationKind::kSource) &&
           !before_.is_open() && !after_.is_open();
  }

  /// A column that an open relation no longer lists may still be there, unless no `*` of it lets that name
  /// out.
  bool is_gone(const Column& column) const {
    if (!after_.is_open()) return before_.is_open() || !column.assumed;
    const auto hides_it = [&](const Feed& feed) {
      return !feed.statement->passes.empty() &&
             std::ranges::none_of(feed.statement->passes, [&](const semantic::StarPass& pass) {
               return pass.source_of(column.name).has_value();
             });
    };
    return is_followed() && !after_.relation->feeds.empty() &&
           std::ranges::all_of(after_.relation->feeds, hides_it);
  }

  void add_removal(std::vector<Change>& changes, std::uint32_t old_index) const {
    const Column& column = before_.columns[old_index];
    Change removal{.kind = ChangeKind::kRemoved,
                   .id = id_,
                   .subject = ColumnId{base_id_, old_index},
                   .breaks = why_still_needed(old_index)};
    const auto has_its_meaning = [&](const Change& change) {
      return change.kind == ChangeKind::kAdded && !column.sources.empty() &&
             after_.columns[change.subject->index].meaning == column.meaning;
    };
    if (const auto twin = std::ranges::find_if(changes, has_its_meaning); twin != changes.end()) {
      removal.differences = {{std::string(Difference::kName), column.name.str(),
                              after_.columns[twin->subject->index].name.str()}};
      twin->differences = removal.differences;
    }
    changes.push_back(std::move(removal));
  }

  std::optional<Change> change_of_new(std::uint32_t index) const {
    const bool is_only_declared_now = before_.is_open() && !has_sql(*after_.relation);
    // Once an error or a gap is mended, columns come to light that were there all along.
    const bool was_hidden = before_.is_open() && before_.relation->status != Status::kComplete;
    if (after_.columns[index].assumed || is_only_declared_now || was_hidden) return std::nullopt;
    return Change{ChangeKind::kAdded, id_, ColumnId{head_id_, index}, describe_steps(after_, index)};
  }

  std::optional<Change> change_of_kept(std::uint32_t old_index, std::uint32_t index,
                                       bool has_same_rows) const {
    const Column& before = before_.columns[old_index];
    const Column& after = after_.columns[index];
    Change change{.kind = ChangeKind::kRedefined, .id = id_, .subject = ColumnId{head_id_, index}};
    if (can_compare() && !after.assumed &&
        (before.assumed ? !have_same_sources(before, after) : before.meaning != after.meaning))
      change.differences = compare_definitions(old_index, index, has_same_rows);
    change.changes_values = !change.differences.empty();
    change.follows_input = change.changes_values && !has_same_rows && only_reads_otherwise(old_index, index);
    if (before.name != after.name && !before.assumed && !after.assumed && has_sql(*after_.relation))
      change.differences.push_back({std::string(Difference::kName), before.name.str(), after.name.str()});
    if (!before.type_name().empty() && !after.type_name().empty() &&
        !equals_ignoring_case(before.type_name(), after.type_name())) {
      change.kind = ChangeKind::kRetyped;
      change.type_before = before.type_name();
      // As dbt has it, another length or precision breaks nothing.
      if (without_sizes(before.type_name()) != without_sizes(after.type_name()))
        change.breaks = why_needed_in_head(*change.subject);
      return change;
    }
    return change.differences.empty() ? std::nullopt : std::optional(std::move(change));
  }

  std::vector<Difference> compare_definitions(std::uint32_t old_index, std::uint32_t index,
                                              bool has_same_rows) const {
    std::vector<Difference> differences = compare_steps(before_, old_index, after_, index);
    if (!differences.empty() || !is_followed()) return differences;
    const Column& before = before_.columns[old_index];
    const Column& after = after_.columns[index];
    if (!have_same_sources(before, after))
      return {{"source", sources_of(base_.graph, before), sources_of(head_.graph, after)}};
    // A column's meaning also holds which item of FROM gives it, and so shifts when a join is added.
    if (has_same_rows) differences.push_back({"what it reads within the model", "", ""});
    return differences;
  }

  bool only_reads_otherwise(std::uint32_t old_index, std::uint32_t index) const {
    return std::ranges::all_of(
        compare_steps(before_, old_index, after_, index), [&](const Difference& difference) {
          return (!difference.before || !difference.after) && count_arms(before_) != count_arms(after_);
        });
  }

  static std::size_t count_arms(const Node& node) {
    const std::vector<Feed>& feeds = node.relation->feeds;
    if (feeds.empty() || !feeds.front().statement->derivation) return 0;
    using Clause = semantic::Derivation::Clause;
    return static_cast<std::size_t>(std::ranges::count(feeds.front().statement->derivation->clauses,
                                                       Clause::Kind::kSetOperator, &Clause::kind));
  }

  static std::string sources_of(const Graph& graph, const Column& column) {
    std::vector<std::string> names;
    for (const Edge& edge : column.sources) {
      std::string name = formatted("{}.{}", graph.relation(edge.source.node).name.text(),
                                   graph.column(edge.source).name.text());
      if (!std::ranges::contains(names, name)) names.push_back(std::move(name));
    }
    return join(names, ", ");
  }

  bool have_same_sources(const Column& before, const Column& after) const {
    const auto key_in = [](const Graph& graph) {
      return [&graph](const Edge& edge) {
        return std::tuple(graph.relation(edge.source.node).id, graph.column(edge.source).name.lower(),
                          edge.via);
      };
    };
    return std::ranges::equal(before.sources, after.sources, {}, key_in(base_.graph), key_in(head_.graph));
  }

  /// Why something that no query shows relies on the column. Empty if nothing does.
  std::string why_promised(Name column) const {
    if (before_.relation->has_contract && names(*before_.relation, column)) return "its contract names it";
    if (old_setup_.is_public) return "the model is public";
    for (const NodeId child : head_.downstream.children_of(head_id_)) {
      const Relation& consumer = head_.graph.relation(child);
      if (consumer.kind == RelationKind::kExposure)
        return formatted("the exposure `{}` may read it", consumer.name.text());
    }
    return "";
  }

  std::string why_needed_in_head(ColumnId column) const {
    for (const NodeId child : head_.downstream.children_of(head_id_)) {
      // A test that cannot take the new type has an error of its own.
      const Relation& reader = head_.graph.relation(child);
      if (reader.kind != RelationKind::kTest && reads(head_.graph.nodes[child], column))
        return still_read_by(reader);
    }
    return why_promised(head_.graph.column(column).name);
  }

  /// A reader that is followed in full, and no longer reads the column, was adapted or only passed it on.
  std::string why_still_needed(std::uint32_t old_index) const {
    const Name name = before_.columns[old_index].name;
    const std::optional<std::uint32_t> assumed = after_.find_column(name);
    for (const NodeId child : base_.downstream.children_of(base_id_)) {
      const Node& reader = base_.graph.nodes[child];
      const std::optional<NodeId> now = head_.graph.find(reader.relation->id);
      if (!now || !reads(reader, {base_id_, old_index})) continue;
      const Relation& relation = head_.graph.relation(*now);
      const bool is_unseen = relation.status != Status::kComplete && !relation.is_declared &&
                             text_of(relation) == text_of(*reader.relation) &&
                             !find_word(text_of(relation), name.text()).empty();
      const auto names_it = [&](const Aspect& part) {
        return !find_word(part.name + " " + part.text, name.text()).empty();
      };
      const bool is_measured = relation.kind == RelationKind::kSemanticModel &&
                               std::ranges::any_of(head_.setup_of(relation.id).aspects, names_it);
      if (is_unseen || is_measured || (assumed && reads(head_.graph.nodes[*now], {head_id_, *assumed})))
        return still_read_by(relation);
    }
    const auto is_it = [&](const ColumnName& tested) {
      return tested.relation == id_ && tested.column.lower() == name.lower();
    };
    for (const NodeId child : head_.downstream.children_of(head_id_)) {
      const Relation& consumer = head_.graph.relation(child);
      if (std::ranges::any_of(consumer.tested_columns, is_it)) return still_read_by(consumer);
    }
    for (const Aspect& aspect : setup_.aspects) {
      if (aspect.names_columns && !find_word(aspect.text, name.text()).empty())
        return formatted("its `{}` names it", aspect.name);
    }
    return why_promised(name);
  }

  const Version& base_;
  const Version& head_;
  NodeId base_id_;
  NodeId head_id_;
  const Node& before_;
  const Node& after_;
  Name id_;
  const Setup& old_setup_;
  const Setup& setup_;
};

/// The relation of that id, if it is the project's to add or remove and holds or defines numbers. So it is no
/// test, and not just a name that some query reads.
std::optional<NodeId> find_compared(const Graph& graph, Name id) {
  const std::optional<NodeId> node = graph.find(id);
  if (!node) return node;
  const Relation& relation = graph.relation(*node);
  const bool has_numbers = !is_consumer(relation.kind) || relation.kind == RelationKind::kSemanticModel ||
                           relation.kind == RelationKind::kMetric;
  return has_numbers && relation.location.file ? node : std::nullopt;
}

Change removal_of_whole(Versions versions, NodeId node) {
  const Graph& base = versions.base.graph;
  const Relation& relation = base.relation(node);
  Change removal{.kind = ChangeKind::kRemoved, .id = relation.id, .subject = ColumnId{node}};
  if (relation.has_contract) removal.breaks = "it has a contract";
  if (versions.base.setup_of(relation.id).is_public) removal.breaks = "it is public";
  for (const NodeId child : versions.base.downstream.children_of(node)) {
    const std::optional<NodeId> now = versions.head.graph.find(base.relation(child).id);
    if (!now) continue;
    // In plain SQL it then reads a table that nothing declares, which is no error.
    const Relation& reader = versions.head.graph.relation(*now);
    const auto is_its_ghost = [&](NodeId parent) {
      const Relation& read = versions.head.graph.relation(parent);
      return !read.location.file && read.name.lower() == relation.name.lower();
    };
    if (std::ranges::any_of(versions.head.graph.nodes[*now].parents, is_its_ghost))
      removal.breaks = still_read_by(reader);
  }
  return removal;
}

void compare_other_parts(Versions versions, std::vector<Change>& changes) {
  std::unordered_set<Name> seen;
  for (const Version* const version : {&versions.head, &versions.base}) {
    for (const auto& [id, setup] : version->setups) {
      if (versions.head.graph.find(id) || versions.base.graph.find(id) || !seen.insert(id).second) continue;
      Change change{.id = id};
      for (AspectChange& found :
           compare_aspects(versions.base.setup_of(id).aspects, versions.head.setup_of(id).aspects))
        change.differences.push_back(std::move(found.difference));
      // A new macro does nothing until something calls it, and that shows in the caller.
      const bool comes_or_goes = !versions.base.setups.contains(id) || !versions.head.setups.contains(id);
      const bool is_called = id.text().starts_with("macro.") && !id.text().contains(".generate_");
      if (!change.differences.empty() && !(comes_or_goes && is_called)) changes.push_back(std::move(change));
    }
  }
}

/// A partial model may read a removed or retyped column in the part that was not followed.
void add_doubts(const Version& head, std::vector<Change>& changes) {
  std::unordered_set<Name> reported;
  for (const Change& change : changes) {
    if (change.kind == ChangeKind::kUnknown || (change.kind == ChangeKind::kAdded && !change.is_of_column()))
      reported.insert(change.id);
  }
  const std::size_t count = changes.size();
  for (std::size_t index = 0; index < count; ++index) {
    const ChangeKind kind = changes[index].kind;
    const std::optional<NodeId> node = head.graph.find(changes[index].id);
    if (!node || (kind != ChangeKind::kRemoved && kind != ChangeKind::kRetyped)) continue;
    for (const NodeId child : head.downstream.children_of(*node)) {
      const Relation& reader = head.graph.relation(child);
      if (reader.status != Status::kPartial || is_consumer(reader.kind) || !reported.insert(reader.id).second)
        continue;
      changes.push_back({.id = reader.id,
                         .subject = ColumnId{child},
                         .doubt = formatted("it is not fully analysed, and may read what changed in `{}`",
                                            head.graph.relation(*node).name.text()),
                         .follows_input = true});
    }
  }
}

}  // namespace

std::vector<Change> compare_versions(Versions versions) {
  const Graph& base = versions.base.graph;
  const Graph& head = versions.head.graph;
  std::vector<Change> changes;
  for (NodeId node = 0; node < head.size(); ++node) {
    const Name id = head.relation(node).id;
    if (!find_compared(head, id)) continue;
    if (const std::optional<NodeId> old_node = find_compared(base, id)) {
      Comparison(versions, *old_node, node).add_changes(changes);
    } else {
      changes.push_back({.kind = ChangeKind::kAdded, .id = id, .subject = ColumnId{node}});
    }
  }
  for (NodeId node = 0; node < base.size(); ++node) {
    const Name id = base.relation(node).id;
    if (!find_compared(head, id) && find_compared(base, id))
      changes.push_back(removal_of_whole(versions, node));
  }
  compare_other_parts(versions, changes);
  add_doubts(versions.head, changes);
  return changes;
}

}  // namespace headwater::lineage
