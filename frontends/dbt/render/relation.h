#pragma once

#include <array>
#include <optional>
#include <string>

#include "base/name.h"
#include "frontends/dbt/render/discovery.h"
#include "jinja/object.h"

namespace headwater::dbt {

struct Adapter;
class Context;

/// What dbt puts before the name of an ephemeral model's CTE.
inline constexpr std::string_view kEphemeralPrefix = "__dbt__cte__";

/// dbt's `Relation`: the name of a table, and the node that it stands for.
class Relation final : public jinja::Object {
 public:
  /// For the database, the schema and the identifier.
  using Policy = std::array<bool, 3>;

  struct Fields {
    TablePath path;
    Policy quoted{};
    Policy included{};
    jinja::Value type = jinja::Value::none();
    std::string information_schema_view;
    /// See `external_location`.
    std::string external;
    /// As in `PrintedRelation`.
    Name id;
    std::optional<UnknownReason> missing;
  };

  Relation(Context& context, Fields fields) : context_(context), fields_(std::move(fields)) {}

  const Fields& fields() const { return fields_; }
  bool is_cte() const { return fields_.type == jinja::Value("cte"); }

  std::string_view type_name() const override;
  jinja::Native method(Name name) const override;
  jinja::Value attribute(Name name) const override;
  jinja::Value item(const jinja::Value& key) const override;
  jinja::Value items() const override;
  bool is_mapping() const override { return true; }
  std::string str() const override;
  std::string repr() const override;
  Name tag() const override { return fields_.id; }
  std::optional<UnknownReason> unknown_part() const override;
  bool equals(const jinja::Value& other) const override;

 private:
  Context& context_;
  Fields fields_;
};

/// `api.Relation`.
jinja::Value relation_class();

/// An unknown database or schema is spelled as a plain identifier, so that it costs the model nothing.
std::string relation_text(const Adapter& adapter, const Relation::Fields& fields);
/// A part of a table's name as a template gives it: `none` is empty, and an unknown value is a hole.
std::string path_part(const jinja::Value& value);
/// The other way round.
jinja::Value path_value(std::string_view part);
/// With the quoting that the project or the source asks for. `node` may be null.
Relation::Fields relation_fields(const Library& library, const Node* node, TablePath path);

}  // namespace headwater::dbt
