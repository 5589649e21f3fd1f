#pragma once

#include <vector>

#include "engine/plan.h"
#include "frontends/actions/directory.h"
#include "project/project.h"

namespace headwater::actions {

/// Each action is a relation, and the unit at the same position. One that has scripts has a second unit for
/// those, which waits for the first, and for which nothing waits.
class Plan final : public engine::Plan {
 public:
  /// `outlines` are `ActionFile`s. For `catalog`, see `Directory`.
  Plan(const project::Project& project, engine::Outlines outlines, Name catalog);

  Fingerprint answer(const engine::Key& key) const override;

  std::optional<engine::Variant> expand(engine::UnitIndex unit, const engine::Choice& choice,
                                        engine::View& view) const override;
  void review(engine::UnitIndex unit, const engine::Variant& variant, engine::BoundVariant& bound,
              const engine::BindVariant& bind, engine::View& view) const override;
  semantic::TableAnswer find_table(engine::UnitIndex unit, const engine::Rendering& text,
                                   const semantic::ObjectName& name, engine::View& view) const override;
  semantic::SchemaPtr stored_schema(engine::UnitIndex unit, std::span<const engine::BoundSql> variants,
                                    engine::View& view) const override;
  void finish(engine::UnitIndex unit, engine::UnitResult& result, engine::View& view) const override;
  lineage::Relation describe(engine::RelationIndex relation, engine::View& view,
                             std::vector<engine::Finding>& findings) const override;

  Name id_of(engine::RelationIndex relation) const override { return action_of(relation).id; }
  const project::Json* config_of(engine::RelationIndex relation) const override {
    return action_of(relation).config.get();
  }
  Name name_of(engine::UnitIndex unit) const override { return action_of(unit).name; }
  Location location_of(engine::UnitIndex unit) const override { return action_of(unit).location; }
  Location mention_of(engine::UnitIndex unit, engine::UnitIndex parent) const override;
  bool names_columns(engine::UnitIndex unit) const override {
    return units[unit].role == engine::Role::kModel;
  }
  std::vector<engine::Finding> findings() const override;
  std::string compile(engine::RelationIndex relation, const engine::ResultOf& result_of) const override;
  lineage::Setups setups(const engine::ResultOf& result_of) const override;

 private:
  /// What the later runs of an incremental table run, with the table as the first run left it.
  struct LaterRun : engine::Rendering {
    semantic::SchemaPtr own_columns;
  };

  const Action& action_of(engine::UnitIndex unit) const {
    return *directory_.entries()[*units[unit].relation].action;
  }
  bool is_for_scripts(engine::UnitIndex unit) const { return unit >= relations.size(); }
  void add_action(engine::RelationIndex index);
  void add_scripts(engine::RelationIndex index);
  engine::Variant expand_query(const Action& action, const engine::Choice& choice, engine::View& view) const;
  std::optional<engine::RelationIndex> find(std::span<const Name> name, engine::View& view) const;

  engine::Outlines outlines_;
  Directory directory_;
  std::shared_ptr<const project::ImportedSchemas> imported_;
};

}  // namespace headwater::actions
