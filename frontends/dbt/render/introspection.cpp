#include "frontends/dbt/render/introspection.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/column.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/invocation.h"
#include "frontends/dbt/render/members.h"
#include "frontends/dbt/render/namespaces.h"
#include "frontends/dbt/render/relation.h"
#include "frontends/dbt/render/render_hook.h"
#include "frontends/dbt/render/seed_query.h"

namespace headwater::dbt {
namespace {

using jinja::Call;
using jinja::Value;

Value ask_warehouse() { return Value::unknown(UnknownReason::kWarehouseCall); }

bool is_parent(const Execution& execution, const ManifestNode& node) {
  return std::ranges::contains(execution.entry.depends_on, execution.manifest.index_of(node));
}

/// The node whose table lies at `path`: the rendered node itself, then one of its parents, then any other.
const ManifestNode* node_at(Context& context, const TablePath& path) {
  const Execution& execution = *context.execution;
  const Name identifier = Name(path.identifier).lower();
  context.log.add(ReadKind::kTables, {}, identifier);
  const bool has_database = !path.database.empty() && context.adapter().includes_database;
  const ManifestNode* best = nullptr;
  int best_rank = 0;
  for (const NodeIndex index : execution.manifest.directory().tables_called(identifier)) {
    const ManifestNode& node = execution.manifest.nodes()[index];
    const TablePath& candidate = node.discovery->path;
    if (!equals_ignoring_case(candidate.schema, path.schema)) continue;
    if (has_database && !equals_ignoring_case(candidate.database, path.database)) continue;
    // Unknown names all read alike, so they only count for the tables that the template has named.
    const int stranger_rank = has_hole(path.database + path.schema + path.identifier) ? 0 : 1;
    const int rank = &node == &execution.entry ? 3 : is_parent(execution, node) ? 2 : stranger_rank;
    if (rank > 0 && best != nullptr && has_hole(path.identifier)) return nullptr;
    if (rank <= best_rank) continue;
    best = &node;
    best_rank = rank;
  }
  return best;
}

Value relation_type(const ManifestNode& node) {
  const Name materialized = node.discovery->materialized;
  if (materialized == "view" || materialized == "materialized_view") return materialized.text();
  const bool is_table = materialized == "table" || materialized == "incremental" || materialized == "seed" ||
                        materialized == "snapshot";
  return is_table ? Value("table") : ask_warehouse();
}

Value get_relation(const Call& call) {
  Context& context = Context::of(call);
  if (context.execution == nullptr) return Value::none();
  TablePath path{path_part(call.get(0, "database")), path_part(call.get(1, "schema")),
                 path_part(call.get(2, "identifier"))};
  // An ephemeral model has no table.
  if (path.identifier.starts_with(kEphemeralPrefix)) return Value::none();
  const ManifestNode* node = node_at(context, path);
  if (node == nullptr) return Value::unknown(call.unknown_argument().value_or(UnknownReason::kWarehouseCall));
  if (node == &context.execution->entry) {
    context.execution->result.depends_on_state = true;
    if (!context.execution->result.own_schema) return Value::none();
  }
  Relation::Fields fields = relation_fields(context.library, node->node, node->discovery->path);
  fields.type = relation_type(*node);
  return Value::make<Relation>(context, std::move(fields));
}

Value get_columns_in_relation(const Call& call) {
  Context& context = Context::of(call);
  if (context.execution == nullptr) return Value::list();
  const Relation* relation = call.get(0, "relation").as<Relation>();
  if (relation == nullptr)
    return Value::unknown(call.unknown_argument().value_or(UnknownReason::kWarehouseCall));
  const semantic::SchemaPtr schema = schema_of(context, *relation);
  if (schema->open) return Value::unknown(*schema->open);
  std::vector<Value> columns;
  columns.reserve(schema->columns.size());
  for (const semantic::Column& column : schema->columns) {
    columns.push_back(column_value(context.adapter(), column.name, column.type));
  }
  return Value::list(std::move(columns));
}

Value quote(const Call& call) {
  const Value& identifier = call.get(0, "identifier");
  return identifier.is_unknown() ? identifier : Value(Context::of(call).adapter().quoted(identifier.str()));
}

Value quote_as_configured(const Call& call) {
  const Context& context = Context::of(call);
  const std::optional<bool> asked = flag_member(*context.project().quoting, call.string(1, "quote_key"));
  return asked.value_or(context.adapter().quotes_relations) ? quote(call) : call.get(0, "identifier");
}

/// A response and a table.
Value execute(const Call& call) {
  note_query(call, call.get(0, "sql"));
  return Value::tuple({ask_warehouse(), answer_from_seed(Context::of(call), call.get_or(0, "sql", {}))});
}

/// For what changes the warehouse and returns nothing.
Value do_nothing(const Call& /*call*/) { return ""; }

const Members<jinja::Native>& adapter_methods() {
  static const Members<jinja::Native> methods = {
      {"dispatch", dispatch},
      {"execute", execute},
      {"get_columns_in_relation", get_columns_in_relation},
      {"get_relation", get_relation},
      {"quote", quote},
      {"quote_as_configured", quote_as_configured},
      {"type", [](const Call& call) { return Value(Context::of(call).project().target.type); }},
      // The warehouse is taken to run its newest version.
      {"compare_dbr_version", [](const Call&) { return Value(1); }},
      {"has_dbr_capability", [](const Call&) { return Value(true); }},
      {"commit", do_nothing},
      {"create_schema", do_nothing},
      {"drop_relation", do_nothing},
      {"drop_schema", do_nothing},
      {"rename_relation", do_nothing},
      {"truncate_relation", do_nothing},
  };
  return methods;
}

class AdapterObject final : public jinja::Object {
 public:
  explicit AdapterObject(const Context& context) : context_(context) {}

  std::string_view type_name() const override { return "adapter"; }

  jinja::Native method(Name name) const override { return adapter_methods().find(name); }

  /// Each adapter has methods of its own, so no name is refused.
  Value attribute(Name name) const override {
    if (name == "Relation") return relation_class();
    if (name == "behavior") return behavior_value(context_.project(), context_.adapter());
    return name == "Column" ? column_class() : ask_warehouse();
  }

 private:
  const Context& context_;
};

}  // namespace

Value adapter_value(const Context& context) { return Value::make<AdapterObject>(context); }

std::vector<Name> adapter_method_names() {
  std::vector<Name> names;
  for (const auto& [name, method] : adapter_methods()) names.push_back(name);
  return names;
}

semantic::SchemaPtr schema_of(Context& context, const Relation& relation) {
  const Relation::Fields& fields = relation.fields();
  if (fields.missing) return semantic::open_schema(*fields.missing);
  const Execution& execution = *context.execution;
  const ManifestNode* node =
      fields.id.empty() ? node_at(context, fields.path) : execution.manifest.find(fields.id);

  semantic::SchemaPtr schema;
  const bool is_own = node == &execution.entry;
  execution.result.depends_on_state |= is_own;
  if (is_own && execution.result.own_schema) {
    schema = execution.result.own_schema;
  } else if (!is_own && node != nullptr && is_parent(execution, *node)) {
    schema = execution.upstream.schema_of(execution.manifest.index_of(*node));
  } else if (node != nullptr) {
    context.log.add(ReadKind::kDeclaredSchema, {}, node->id());
    schema = node->node->schema;
  }
  return schema != nullptr ? schema : semantic::open_schema(UnknownReason::kWarehouseCall);
}

}  // namespace headwater::dbt
