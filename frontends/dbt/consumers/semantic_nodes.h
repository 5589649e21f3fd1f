#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "frontends/dbt/consumers/consumer.h"
#include "frontends/dbt/load/declarations.h"
#include "frontends/dbt/load/package_layout.h"
#include "project/yaml/reader.h"

namespace headwater::dbt {

/// A value in YAML, and where it is written.
struct WrittenText {
  std::string text;
  Location place;
};

/// A node of the semantic layer. dbt runs none of its SQL, so a fault there is a warning: the build passes,
/// and the metric fails when someone asks for it.
struct SemanticNode : Consumer {
  void settle(const Node& node, Discovery& discovery) const override;
  void restate(const Linked& self, std::vector<engine::Finding>& findings) const override;

  std::string label;
  /// The dimensions and entities that its filters and groupings name, each without the entities before it.
  std::vector<WrittenText> mentions;
  /// What MetricFlow refuses in the entry itself. dbt asks it only if the project has metrics too.
  std::vector<Diagnostic> faults;
  /// It stands within a model's entry, and so is disabled with that model.
  bool is_inline = false;
};

struct SemanticModel final : SemanticNode {
  struct Element {
    enum class Kind : std::uint8_t { kEntity, kDimension, kMeasure };

    Kind kind = Kind::kEntity;
    WrittenText name;
    std::string type;  ///< In lower case. Of a measure, its aggregation.
    /// Its `expr`, or else its name. Empty for one that stands on a documented column.
    WrittenText expression;
  };

  /// A query for each element.
  std::optional<engine::Variant> expand(const Linked& self, std::size_t variant,
                                        std::int64_t now) const override;
  std::vector<lineage::ColumnName> named_columns(const Linked& self) const override;

  std::vector<Element> elements;
  std::vector<Name> documented_columns;
};

struct Metric final : SemanticNode {
  /// The `expr` of a derived metric, over a table of its inputs.
  std::optional<engine::Variant> expand(const Linked& self, std::size_t variant,
                                        std::int64_t now) const override;

  WrittenText expression;
  std::vector<Name> inputs;  ///< Under their aliases.
};

/// Adds the semantic models, metrics and saved queries of a YAML file: those of its own sections, and those
/// within the entries of models.
void read_semantic_layer(YamlReader& reader, const ResourceFile& resource, Declarations& declared);

/// What dbt refuses in the semantic layer as a whole, and names in filters that nothing declares.
std::vector<Diagnostic> check_semantic_layer(const Manifest& manifest);

}  // namespace headwater::dbt
