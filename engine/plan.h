#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/task_graph.h"
#include "engine/unit.h"
#include "engine/user_functions.h"
#include "lineage/relation.h"
#include "lineage/setup.h"
#include "project/node.h"

namespace headwater::engine {

class View;
struct BoundVariant;

/// Parses and binds one more text of the unit that is being analysed.
using BindVariant = std::function<BoundVariant(const Variant&)>;

using ResultOf = std::function<const UnitResult&(UnitIndex)>;

/// The engine only hands this on. ide/ says what a front end may offer an editor.
struct EditorSupport {
  virtual ~EditorSupport() = default;
};

/// A test that is no unit, since the rules check it along with the relation that it tests.
struct PlainTest {
  project::NodePtr node;
  lineage::RelationPtr relation;
};

/// The units of a project, what each waits for, and how to get their SQL. Immutable and safe to share between
/// threads. A function that is given a `View` may depend on nothing but its unit or relation, and on what it
/// reads through that view.
class Plan {
 public:
  virtual ~Plan() = default;

  std::vector<Unit> units;
  std::vector<Edge> edges;
  /// Each has at least one unit. A version need not cover the results of those.
  std::vector<Job> relations;
  std::shared_ptr<const UserFunctions> functions = std::make_shared<const UserFunctions>();

  /// Answers the front end's own keys.
  virtual Fingerprint answer(const Key& key) const = 0;

  // These analyse a unit.

  /// Nothing if it has no more variants. They are asked for in their order.
  virtual std::optional<Variant> expand(UnitIndex unit, const Choice& choice, View& view) const = 0;
  /// Sees each variant once it is bound. It may bind the other branches of its template, and change the
  /// result.
  virtual void review(UnitIndex /*unit*/, const Variant& /*variant*/, BoundVariant& /*bound*/,
                      const BindVariant& /*bind*/, View& /*view*/) const {}
  /// What a table's name means in a text that `expand` gave.
  virtual semantic::TableAnswer find_table(UnitIndex unit, const Rendering& text,
                                           const semantic::ObjectName& name, View& view) const = 0;
  /// See `semantic::Environment`.
  virtual bool stands_for_table(const Rendering& /*text*/, Span /*path*/) const { return false; }
  /// The columns that its readers see, given those of its variants.
  virtual semantic::SchemaPtr stored_schema(UnitIndex unit, std::span<const BoundSql> variants,
                                            View& view) const = 0;
  /// Checks what runs after the unit, which may change its stored schema.
  virtual void finish(UnitIndex /*unit*/, UnitResult& /*result*/, View& /*view*/) const {}
  /// Frees what `describe` and `check` do not need of a result, when nothing else will be asked of it.
  virtual void drop_sql(UnitResult& /*result*/) const {}
  /// Whether it is not known that the unit ever runs. Its errors are then only warnings.
  virtual bool may_be_disabled(UnitIndex /*unit*/) const { return false; }

  // These make a relation, once all units are analysed.

  /// May reword or drop the findings of a unit whose SQL the user did not write.
  virtual void restate(UnitIndex /*unit*/, std::vector<Finding>& /*findings*/, View& /*view*/) const {}
  /// All but its status, which follows from its feeds and from the findings.
  virtual lineage::Relation describe(RelationIndex relation, View& view,
                                     std::vector<Finding>& findings) const = 0;
  /// Runs the front end's own rules.
  virtual void check(RelationIndex /*relation*/, const lineage::Relation& /*described*/, View& /*view*/,
                     std::vector<Finding>& /*findings*/) const {}

  // These are asked anew for each snapshot.

  virtual Name id_of(RelationIndex relation) const = 0;
  /// What selectors go by, where an input makes several relations. Null for the config of its outline.
  virtual const project::Json* config_of(RelationIndex /*relation*/) const { return nullptr; }
  virtual Name name_of(UnitIndex unit) const = 0;
  virtual Location location_of(UnitIndex unit) const = 0;
  /// Where the unit mentions one that it has a required edge to.
  virtual Location mention_of(UnitIndex unit, UnitIndex parent) const = 0;
  /// Whether the columns of its relation get their names from it.
  virtual bool names_columns(UnitIndex unit) const = 0;
  /// The findings that belong to no unit.
  virtual std::vector<Finding> findings() const = 0;
  /// As `headwater compile` prints it.
  virtual std::string compile(RelationIndex relation, const ResultOf& result_of) const = 0;
  /// What `headwater diff` compares besides the queries.
  virtual lineage::Setups setups(const ResultOf& /*result_of*/) const { return {}; }
  virtual std::vector<PlainTest> plain_tests() const { return {}; }
  /// Null for a front end whose files hold nothing but SQL. It lives as long as the plan.
  virtual const EditorSupport* editor_support() const { return nullptr; }
};

using PlanPtr = std::shared_ptr<const Plan>;

}  // namespace headwater::engine
