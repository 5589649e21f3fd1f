#pragma once

#include <memory>
#include <vector>

#include "engine/plan.h"
#include "frontends/dbt/editor/templates.h"
#include "frontends/dbt/render/manifest.h"
#include "frontends/plain/declared_tables.h"

namespace headwater::dbt {

using DeclaredTablesPtr = std::shared_ptr<const plain::DeclaredTables>;

/// Each node of the manifest is a unit, with the same index, and a relation too unless it is a function or an
/// operation.
/// A node that asks about its own table, as `is_incremental()` does, has two variants: with the table absent,
/// then present.
class Plan final : public engine::Plan {
 public:
  /// `earlier` may be null.
  Plan(LibraryPtr library, DeclaredTablesPtr declared, const engine::Outlines& discoveries,
       const Plan* earlier);

  Fingerprint answer(const engine::Key& key) const override { return dbt::answer(key, manifest_); }

  std::optional<engine::Variant> expand(NodeIndex unit, const engine::Choice& choice,
                                        engine::View& view) const override;
  void review(NodeIndex unit, const engine::Variant& variant, engine::BoundVariant& bound,
              const engine::BindVariant& bind, engine::View& view) const override;
  semantic::TableAnswer find_table(NodeIndex unit, const engine::Rendering& text,
                                   const semantic::ObjectName& name, engine::View& view) const override;
  bool stands_for_table(const engine::Rendering& text, Span path) const override;
  semantic::SchemaPtr stored_schema(NodeIndex unit, std::span<const engine::BoundSql> variants,
                                    engine::View& view) const override;
  void finish(NodeIndex unit, engine::UnitResult& result, engine::View& view) const override;
  void drop_sql(engine::UnitResult& result) const override;
  bool may_be_disabled(NodeIndex unit) const override;

  void restate(NodeIndex unit, std::vector<engine::Finding>& findings, engine::View& view) const override;
  lineage::Relation describe(engine::RelationIndex relation, engine::View& view,
                             std::vector<engine::Finding>& findings) const override;
  void check(engine::RelationIndex relation, const lineage::Relation& described, engine::View& view,
             std::vector<engine::Finding>& findings) const override;

  Name id_of(engine::RelationIndex relation) const override { return node_at(unit_of_[relation]).id(); }
  Name name_of(NodeIndex unit) const override { return node_at(unit).node->name; }
  Location location_of(NodeIndex unit) const override;
  Location mention_of(NodeIndex unit, NodeIndex parent) const override;
  bool names_columns(NodeIndex unit) const override;
  std::vector<engine::Finding> findings() const override;
  std::string compile(engine::RelationIndex relation, const engine::ResultOf& result_of) const override;
  lineage::Setups setups(const engine::ResultOf& result_of) const override;
  std::vector<engine::PlainTest> plain_tests() const override;
  const engine::EditorSupport* editor_support() const override { return &templates_; }

 private:
  const ManifestNode& node_at(NodeIndex unit) const { return manifest_.nodes()[unit]; }
  const Project& project() const { return manifest_.library().project(); }

  DeclaredTablesPtr declared_;
  Manifest manifest_;
  Templates templates_{manifest_};
  std::vector<NodeIndex> unit_of_;  ///< By relation.
};

}  // namespace headwater::dbt
