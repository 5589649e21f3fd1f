#pragma once

#include <string>
#include <vector>

#include "frontends/dbt/editor/written_descriptions.h"
#include "frontends/dbt/render/manifest.h"
#include "ide/properties.h"
#include "project/yaml/editor.h"

namespace headwater::dbt {

/// Works out what one model's entry in YAML should say.
class ModelEntry {
 public:
  struct Context {
    ide::Analysis& analysis;
    const ide::PropertyRequest& request;
    WrittenDescriptions& descriptions;
    std::vector<ide::PropertyUpdate::Remainder>& remainders;
  };

  ModelEntry(const Context& context, const ManifestNode& entry, const lineage::Relation& model);

  /// For a model that has none.
  project::NewYaml whole();
  /// `entry` is the model's own, and is not shared.
  void update(project::YamlEditor& editor, const YamlNode& entry);

 private:
  /// A column of the model that can be named in YAML.
  struct Column {
    const semantic::Column* stored;
    std::string name;  ///< As it is to be written.
    bool needs_quotes = false;
  };

  project::NewYaml new_column(const Column& column) const;
  project::NewYaml new_columns() const;
  std::string type_of(const Column& column) const;
  /// Leaves the reason as a remainder if it cannot have the contract that was asked for.
  bool may_add_contract();
  void update_columns(project::YamlEditor& editor, const YamlNode& list);
  void fill_in(project::YamlEditor& editor, const YamlNode& item, const Column& column);
  /// For an item that names no column of the model.
  void remove_if_bare(project::YamlEditor& editor, const YamlNode& list, std::size_t index);
  void leave(Span span, std::string message);

  const Context& context_;
  const ManifestNode& entry_;
  const Node& node_;
  const lineage::Relation& model_;
  std::vector<Column> columns_;
  bool has_stale_columns_ = false;
};

}  // namespace headwater::dbt
