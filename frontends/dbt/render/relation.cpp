#include "frontends/dbt/render/relation.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/external_location.h"
#include "frontends/dbt/render/members.h"

namespace headwater::dbt {
namespace {

using jinja::Call;
using jinja::Value;
using Fields = Relation::Fields;

constexpr std::size_t kDatabase = 0;
constexpr std::size_t kSchema = 1;
constexpr std::size_t kIdentifier = 2;
constexpr std::array<std::string_view, 3> kPartNames = {"database", "schema", "identifier"};
constexpr std::array kParts = {&TablePath::database, &TablePath::schema, &TablePath::identifier};

const Fields& receiver(const Call& call) { return call.receiver<Relation>().fields(); }

Value make_relation(const Call& call, Fields fields) {
  return Value::make<Relation>(Context::of(call), std::move(fields));
}

/// `given` answers for a part's position and name, with undefined or `none` to leave it alone.
template <typename Given>
void update_policy(Relation::Policy& policy, const Given& given) {
  for (std::size_t part = 0; part < policy.size(); ++part) {
    const Value flag = given(part, kPartNames[part]);
    if (!flag.is_undefined() && !flag.is_none() && !flag.is_unknown()) policy[part] = flag.truthy();
  }
}

template <typename Given>
void update_path(Fields& fields, const Given& given) {
  const std::string identifier = fields.path.identifier;
  for (std::size_t part = 0; part < kParts.size(); ++part) {
    const Value text = given(part, kPartNames[part]);
    if (!text.is_undefined()) fields.path.*kParts[part] = path_part(text);
  }
  // Projects move a node's table to another database or schema, but another name is another table.
  if (!equals_ignoring_case(identifier, fields.path.identifier)) {
    fields.id = {};
    fields.missing.reset();
  }
}

auto arguments_of(const Call& call) {
  return [&call](std::size_t position, std::string_view name) { return call.get_or(position, name, {}); };
}

auto entries_of(const Call& call, std::string_view keyword) {
  return [dict = call.get_or(Call::kKeywordOnly, keyword, {})](std::size_t, std::string_view name) {
    return dict.is_undefined() || dict.is_none() ? Value() : jinja::get_item(dict, name);
  };
}

Value incorporate(const Call& call, Fields fields) {
  update_path(fields, entries_of(call, "path"));
  update_policy(fields.quoted, entries_of(call, "quote_policy"));
  update_policy(fields.included, entries_of(call, "include_policy"));
  fields.type = call.get_or(3, "type", fields.type);
  return make_relation(call, std::move(fields));
}

Value create_relation(const Call& call) {
  Fields fields = relation_fields(Context::of(call).library, nullptr, {});
  update_path(fields, arguments_of(call));
  return incorporate(call, std::move(fields));
}

Value add_ephemeral_prefix(const Call& call) {
  return std::string(kEphemeralPrefix).append(call.string(0, "name"));
}

template <Relation::Policy Fields::* policy>
Value with_policy(const Call& call) {
  call.accept({"database", "schema", "identifier"});
  Fields fields = receiver(call);
  update_policy(fields.*policy, arguments_of(call));
  return make_relation(call, std::move(fields));
}

Value replace_path(const Call& call) {
  call.accept({"database", "schema", "identifier"});
  Fields fields = receiver(call);
  update_path(fields, arguments_of(call));
  return make_relation(call, std::move(fields));
}

Value without_identifier(const Call& call) {
  const Fields& table = receiver(call);
  return make_relation(call, {.path = {table.path.database, table.path.schema, ""},
                              .quoted = table.quoted,
                              .included = {table.included[kDatabase], table.included[kSchema], false},
                              .type = table.type});
}

Value information_schema(const Call& call) {
  const Fields& table = receiver(call);
  const Value view = call.get_or(0, "view_name", {});
  const bool per_schema = Context::of(call).adapter().information_schema_per_schema;
  return make_relation(
      call, {.path = {table.path.database, per_schema ? table.path.schema : "", "INFORMATION_SCHEMA"},
             .quoted = {table.quoted[kDatabase], table.quoted[kSchema], false},
             .included = {true, true, true},
             .type = "view",
             .information_schema_view = view.is_string() ? view.str() : ""});
}

Value matches(const Call& call) {
  if (const auto reason = call.unknown_argument()) return Value::unknown(*reason);
  bool all_match = true;
  for (std::size_t part = 0; part < kParts.size(); ++part) {
    const std::string_view wanted = call.string_or(part, kPartNames[part], "");
    all_match &= wanted.empty() || equals_ignoring_case(wanted, receiver(call).path.*kParts[part]);
  }
  return all_match;
}

/// dbt_utils tells a relation from other values by `get('metadata')`.
Value get(const Call& call) {
  const Value& key = call.get(0, "key");
  if (key == Value("metadata")) return Value::dict({{"type", call.self.type_name()}});
  const Value found = call.receiver<Relation>().item(key);
  return found.is_undefined() ? call.get_or(1, "default", Value::none()) : found;
}

Value policy_value(const Relation::Policy& policy) {
  return Value::dict(
      {{"database", policy[kDatabase]}, {"schema", policy[kSchema]}, {"identifier", policy[kIdentifier]}});
}

Value has_type(const Fields& fields, std::string_view type) {
  return fields.type.is_unknown() ? fields.type : Value(fields.type == Value(type));
}

Value path_member(const TablePath& path, Name name) {
  if (name == "database" || name == "project") return path_value(path.database);
  if (name == "schema" || name == "dataset") return path_value(path.schema);
  if (name == "identifier" || name == "name" || name == "table") return path_value(path.identifier);
  if (name != "path") return {};
  return Value::dict({{"database", path_value(path.database)},
                      {"schema", path_value(path.schema)},
                      {"identifier", path_value(path.identifier)}});
}

Value to_dict(const Call& call) {
  const auto& relation = call.receiver<Relation>();
  const bool omits_none = call.flag_or(Call::kKeywordOnly, "omit_none", false);
  jinja::Dict members;
  for (const std::string_view key : {"path", "type", "quote_character", "include_policy", "quote_policy",
                                     "dbt_created", "limit", "catalog"}) {
    if (Value value = relation.item(key); !omits_none || !value.is_none()) members.set(key, std::move(value));
  }
  return Value::dict(std::move(members));
}

Value render(const Call& call) { return call.self.str(); }

/// Athena's spelling for the statements that Hive runs.
Value render_hive(const Call& call) {
  const Fields& fields = receiver(call);
  const auto spelled = [&](std::size_t part) {
    const std::string& name = fields.path.*kParts[part];
    return fields.quoted[part] ? formatted("`{}`", name) : name;
  };
  return formatted("{}.{}", spelled(kSchema), spelled(kIdentifier));
}

Value render_pure(const Call& call) {
  Fields fields = receiver(call);
  fields.quoted = {};
  return make_relation(call, std::move(fields)).str();
}

Value is_hive_metastore(const Call& call) {
  const std::string& database = receiver(call).path.database;
  if (const auto reason = Value(database).unknown_reason()) return Value::unknown(*reason);
  return database.empty() || equals_ignoring_case(database, "hive_metastore");
}

/// Those of `Adapter::relation_members` that we model.
jinja::Native adapters_relation_method(Name name) {
  static const Members<jinja::Native> methods = {
      {"is_hive_metastore", is_hive_metastore},
      {"relation_max_name_length",
       [](const Call& call) { return Value(Context::of(call).adapter().max_name_length); }},
      {"render_hive", render_hive},
      {"render_pure", render_pure},
  };
  return methods.find(name);
}

/// The names of the kinds of relation, which both the class and its instances have.
Value type_constant(Name name) {
  static constexpr auto kTypes =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"Table", "table"},
                                                                    {"View", "view"},
                                                                    {"CTE", "cte"},
                                                                    {"External", "external"},
                                                                    {"MaterializedView", "materialized_view"},
                                                                    {"DynamicTable", "dynamic_table"},
                                                                    {"InteractiveTable", "interactive_table"},
                                                                    {"PointerTable", "pointer_table"},
                                                                    {"StreamingTable", "streaming_table"},
                                                                    {"Function", "function"}});
  for (const auto& [constant, type] : kTypes) {
    if (name == constant) return type;
  }
  return {};
}

class RelationClass final : public jinja::Object {
 public:
  std::string_view type_name() const override { return "Relation"; }
  jinja::Native method(Name name) const override {
    if (name == "create") return create_relation;
    return name == "add_ephemeral_prefix" ? add_ephemeral_prefix : nullptr;
  }
  Value attribute(Name name) const override {
    const Value constant = type_constant(name);
    return constant.is_undefined() ? Value::unknown(UnknownReason::kUnsupported) : constant;
  }
};

}  // namespace

std::string path_part(const Value& value) { return value.is_none() ? std::string() : value.str(); }

Value path_value(std::string_view part) { return part.empty() ? Value::none() : Value(part); }

Value relation_class() { return Value::make<RelationClass>(); }

Fields relation_fields(const Library& library, const Node* node, TablePath path) {
  const Adapter& adapter = library.adapter();
  Fields fields{.path = std::move(path),
                .included = {adapter.includes_database, true, true},
                .id = node == nullptr ? Name() : node->id};
  const SourceTable* source = node == nullptr ? nullptr : node->source.get();
  if (source != nullptr && adapter.reads_external_locations) fields.external = external_location(*node);
  constexpr std::array kSourceQuoting = {&SourceTable::quote_database, &SourceTable::quote_schema,
                                         &SourceTable::quote_identifier};
  for (std::size_t part = 0; part < kParts.size(); ++part) {
    const std::optional<bool> asked = source != nullptr
                                          ? source->*kSourceQuoting[part]
                                          : flag_member(*library.project().quoting, kPartNames[part]);
    fields.quoted[part] = asked.value_or(adapter.quotes_relations);
  }
  return fields;
}

std::string relation_text(const Adapter& adapter, const Fields& fields) {
  // A path may be a function's argument. A call can only stand for a table, and the name does that better.
  if (fields.external.starts_with('\'')) return fields.external;
  if (fields.id.empty() && !fields.missing && fields.included[kIdentifier] &&
      has_hole(fields.path.identifier)) {
    return fields.path.identifier.substr(find_hole(fields.path.identifier), kHoleBytes);
  }
  std::string text;
  for (std::size_t part = 0; part < kParts.size(); ++part) {
    const std::string& name = fields.path.*kParts[part];
    if (name.empty() || !fields.included[part]) continue;
    if (!text.empty()) text += '.';
    text += fields.quoted[part] ? adapter.quoted(name) : name;
  }
  if (has_hole(text)) text = with_visible_holes(text);
  if (!fields.information_schema_view.empty()) text.append(".").append(fields.information_schema_view);
  return adapter.lowers_relations ? to_lower(text) : text;
}

std::string_view Relation::type_name() const { return context_.adapter().relation_class; }

jinja::Native Relation::method(Name name) const {
  static const Members<jinja::Native> methods = {
      {"add_ephemeral_prefix", add_ephemeral_prefix},
      {"create", create_relation},
      {"get", get},
      {"include", with_policy<&Fields::included>},
      {"incorporate", [](const Call& call) { return incorporate(call, receiver(call)); }},
      {"information_schema", information_schema},
      {"information_schema_only", information_schema},
      {"matches", matches},
      {"quote", with_policy<&Fields::quoted>},
      {"quoted",
       [](const Call& call) {
         return Value(Context::of(call).adapter().quoted(call.string(0, "identifier")));
       }},
      {"render", render},
      {"render_event_time_filtered", render},
      {"render_limited", render},
      {"replace", [](const Call& call) { return incorporate(call, receiver(call)); }},
      {"replace_path", replace_path},
      {"to_dict", to_dict},
      {"without_identifier", without_identifier},
  };
  return context_.adapter().relation_members.contains(name.text()) ? adapters_relation_method(name)
                                                                   : methods.find(name);
}

Value Relation::attribute(Name name) const {
  if (Value part = path_member(fields_.path, name); !part.is_undefined()) return part;
  if (name == "type") return fields_.type;
  if (name == "is_cte") return is_cte();
  if (context_.adapter().relation_members.contains(name.text()))
    return Value::unknown(UnknownReason::kUnsupported);
  if (name == "is_pointer") return has_type(fields_, "pointer_table");
  if (name.text().starts_with("is_")) return has_type(fields_, name.text().substr(3));
  if (name == "quote_policy") return policy_value(fields_.quoted);
  if (name == "include_policy") return policy_value(fields_.included);
  if (name == "quote_character") return std::string(1, context_.adapter().quote);
  if (name == "limit" || name == "event_time_filter" || name == "catalog") return Value::none();
  if (name == "dbt_created") return false;
  if (name == "external" && context_.adapter().reads_external_locations) return path_value(fields_.external);
  return type_constant(name);
}

Value Relation::item(const Value& key) const {
  return key.is_string() ? attribute(Name(key.as_string())) : Value();
}

Value Relation::items() const {
  return Value::list({"path", "type", "quote_character", "include_policy", "quote_policy"});
}

std::string Relation::str() const {
  std::string text = relation_text(context_.adapter(), fields_);
  if (context_.execution == nullptr || (fields_.id.empty() && !fields_.missing)) return text;
  std::vector<PrintedRelation>& printed = context_.execution->result.relations;
  const bool is_new = std::ranges::none_of(printed, [&](const PrintedRelation& earlier) {
    return earlier.id == fields_.id && earlier.text == text;
  });
  if (is_new)
    printed.push_back({text, fields_.id, fields_.missing, text == fields_.external ? "" : fields_.external});
  return text;
}

std::string Relation::repr() const {
  return formatted("<{} {}>", type_name(), relation_text(context_.adapter(), fields_));
}

std::optional<UnknownReason> Relation::unknown_part() const {
  if (!fields_.id.empty()) return std::nullopt;
  for (const auto part : kParts) {
    if (const auto reason = Value(fields_.path.*part).unknown_reason()) return reason;
  }
  return std::nullopt;
}

bool Relation::equals(const Value& other) const {
  const Relation* relation = other.as<Relation>();
  if (relation == nullptr) return false;
  // Two unknown names read alike, and still belong to two nodes.
  const bool is_vague = has_hole(fields_.path.database + fields_.path.schema + fields_.path.identifier);
  return repr() == relation->repr() && (!is_vague || fields_.id == relation->fields_.id);
}

}  // namespace headwater::dbt
