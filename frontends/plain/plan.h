#pragma once

#include <memory>
#include <vector>

#include "engine/plan.h"
#include "frontends/plain/directory.h"
#include "frontends/plain/table_suggester.h"
#include "project/project.h"

namespace headwater::plain {

/// Each statement is a unit. It waits for the statements that make the tables which it names.
class Plan final : public engine::Plan {
 public:
  /// `outlines` are `PlainFile`s, sorted by path. `earlier` may be null.
  Plan(const project::Project& project, std::span<const engine::OutlinePtr> outlines, const Plan* earlier);

  const Directory& directory() const { return *directory_; }

  Fingerprint answer(const engine::Key& key) const override;

  std::optional<engine::Variant> expand(StepIndex step, const engine::Choice& choice,
                                        engine::View& view) const override;
  semantic::TableAnswer find_table(StepIndex step, const engine::Rendering& text,
                                   const semantic::ObjectName& name, engine::View& view) const override;
  semantic::SchemaPtr stored_schema(StepIndex step, std::span<const engine::BoundSql> variants,
                                    engine::View& view) const override;
  lineage::Relation describe(PlainRelationIndex relation, engine::View& view,
                             std::vector<engine::Finding>& findings) const override;

  Name id_of(PlainRelationIndex relation) const override { return directory_->relations()[relation].id; }
  Name name_of(StepIndex step) const override;
  Location location_of(StepIndex step) const override;
  Location mention_of(StepIndex step, StepIndex parent) const override;
  bool names_columns(StepIndex step) const override;
  std::vector<engine::Finding> findings() const override;
  std::string compile(PlainRelationIndex relation, const engine::ResultOf& result_of) const override;
  lineage::Setups setups(const engine::ResultOf& result_of) const override;

 private:
  /// What only changes with the shapes of the files.
  struct Names {
    explicit Names(std::vector<Name> tables) : suggester(std::move(tables)) {}

    TableSuggester suggester;
    Fingerprint all = 0;
    std::unordered_map<Name, Fingerprint> by_last_part;  ///< Of the relations that are called so.
  };

  /// The inputs whose files differ from `earlier`'s. Nothing unless the shapes are all the same.
  std::optional<std::vector<engine::InputIndex>> edited_since(const Plan* earlier) const;
  void plan_afresh();
  void revise(const Plan& earlier, std::span<const engine::InputIndex> edited);
  void index_names();
  void declare_functions(const semantic::Dialect& dialect);
  void add_edges(StepIndex reader, std::vector<engine::Edge>& found) const;

  std::vector<PlainFilePtr> files_;  ///< By input.
  std::shared_ptr<const Directory> directory_;
  std::shared_ptr<const Names> names_;
  std::shared_ptr<const project::ImportedSchemas> imported_;
};

}  // namespace headwater::plain
