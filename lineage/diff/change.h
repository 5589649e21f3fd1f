#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lineage/graph.h"
#include "lineage/setup.h"
#include "lineage/walk.h"

namespace headwater::lineage {

enum class ChangeKind : std::uint8_t {
  kAdded,
  kRemoved,
  kRetyped,
  kRedefined,
  kUnknown,  ///< Something changed where the analysis cannot follow.
};

/// As the JSON output spells it.
std::string_view change_name(ChangeKind kind);

/// One thing that a change consists of.
struct Difference {
  // The kinds of `what` that other code looks for.
  static constexpr std::string_view kName = "name";
  static constexpr std::string_view kColumnOrder = "order of the columns";

  std::string what;  ///< "expression", "filter", "materialized", "grain".
  /// Nothing on the side that lacks it. A text is empty where there is none worth showing.
  std::optional<std::string> before;
  std::optional<std::string> after;
  std::string where;  ///< Such as "in `paid`", for a CTE. It may be empty.

  friend bool operator==(const Difference&, const Difference&) = default;
};

struct Change {
  ChangeKind kind = ChangeKind::kUnknown;
  Name id;  ///< Of the relation, or of the other part of the project: see `Setups`.
  /// In the base's graph for a removal, and else in the head's. None for a part that is no relation.
  std::optional<ColumnId> subject;
  std::vector<Difference> differences;
  std::string_view type_before;  ///< Of a retyping.
  std::string doubt;             ///< Why its effect is unknown, where the differences do not say.
  std::string breaks;            ///< Why it is breaking. Empty if it is not.
  /// The position of the change that it merely passes on. That one has no cause itself.
  std::optional<std::size_t> cause;
  bool reaches_readers = true;  ///< False if only the storage differs.
  bool changes_values = false;  ///< A fresh build may give other values or rows than before.
  /// It only follows from what its relation reads. Its own SQL is as before, but for the arms of a UNION.
  bool follows_input = false;
  bool shapes_table = false;  ///< See `Aspect`.

  bool is_breaking() const { return !breaks.empty(); }
  bool is_of_column() const { return subject && !subject->is_whole(); }
};

/// One version of the project. The graph and the setups must outlive it.
struct Version {
  Version(const Graph& its_graph, const Setups& its_setups)
      : graph(its_graph), setups(its_setups), downstream(its_graph) {}

  /// An empty one if the id has none.
  const Setup& setup_of(Name id) const;

  const Graph& graph;
  const Setups& setups;
  Downstream downstream;
};

/// The two versions that are compared.
struct Versions {
  const Version& base;
  const Version& head;

  /// The one that the change's subject, and what it affects, lie in.
  const Version& of(const Change& change) const { return change.kind == ChangeKind::kRemoved ? base : head; }
  /// Empty for a change of a whole.
  Name column_of(const Change& change) const {
    return change.subject ? of(change).graph.column_name(*change.subject) : Name();
  }
};

}  // namespace headwater::lineage
