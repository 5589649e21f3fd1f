#include "frontends/dbt/render/node_values.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/consumers/data_test.h"
#include "frontends/dbt/consumers/plain_tests.h"
#include "frontends/dbt/consumers/test_nodes.h"
#include "frontends/dbt/render/config_object.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/node_members.h"
#include "frontends/dbt/render/relation.h"
#include "jinja/json.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

/// The keys of `graph`.
constexpr std::array<std::string_view, 9> kSections = {"nodes",           "sources",       "exposures",
                                                       "functions",       "groups",        "metrics",
                                                       "semantic_models", "saved_queries", "unit_tests"};

std::string_view section_of(NodeKind kind) {
  switch (kind) {
    case NodeKind::kSource: return "sources";
    case NodeKind::kExposure: return "exposures";
    case NodeKind::kFunction: return "functions";
    case NodeKind::kMetric: return "metrics";
    case NodeKind::kSemanticModel: return "semantic_models";
    case NodeKind::kSavedQuery: return "saved_queries";
    case NodeKind::kUnitTest: return "unit_tests";
    default: return "nodes";
  }
}

Value text_list(const std::vector<std::string>& texts) { return Value::list({texts.begin(), texts.end()}); }

Value version_value(const std::string& version) {
  if (version.empty()) return Value::none();
  const std::optional<Value> number = jinja::parse_json(version);
  return number && number->is_number() ? *number : Value(version);
}

Value constraints_value(const std::vector<Constraint>& constraints) {
  std::vector<Value> items;
  items.reserve(constraints.size());
  for (const Constraint& constraint : constraints) {
    items.push_back(with_fixed_members({{"type", constraint.type},
                                        {"columns", text_list(constraint.columns)},
                                        {"expression", path_value(constraint.expression)}},
                                       "constraint"));
  }
  return Value::list(std::move(items));
}

Value columns_value(const Node& node) {
  jinja::Dict columns;
  for (const DocumentedColumn& column : node.columns) {
    const Value meta = jinja::from_json(*column.meta);
    const Value tags = text_list(column.tags);
    columns.set(column.name.text(),
                with_fixed_members({{"name", column.name.text()},
                                    {"description", column.description},
                                    {"meta", meta},
                                    {"data_type", path_value(column.data_type)},
                                    {"constraints", constraints_value(column.constraints)},
                                    {"quote", column.quote ? Value(true) : Value::none()},
                                    {"config", Value::dict({{"meta", meta}, {"tags", tags}})},
                                    {"tags", tags}},
                                   "column"));
  }
  return Value::dict(std::move(columns));
}

Value depends_on_value(const NodeView& view) {
  std::vector<Value> ids;
  if (view.entry != nullptr) {
    for (const NodeIndex parent : view.entry->depends_on)
      ids.emplace_back(view.manifest->nodes()[parent].id().text());
  }
  return Value::dict(
      {{"macros", Value::unknown(UnknownReason::kUnsupported)}, {"nodes", Value::list(std::move(ids))}});
}

Value references_value(const NodeView& view, bool sources) {
  std::vector<Value> items;
  if (view.entry == nullptr) return Value::list();
  for (const Dependency& dependency : view.entry->discovery->dependencies) {
    if (dependency.is_source() != sources) continue;
    items.push_back(sources ? Value::list({dependency.scope.text(), dependency.name.text()})
                            : Value::dict({{"name", dependency.name.text()},
                                           {"package", path_value(dependency.scope.text())},
                                           {"version", version_value(dependency.version)}}));
  }
  return Value::list(std::move(items));
}

/// The dicts of config that the nodes of a graph share, by the fingerprint of the config and the kind.
using SharedConfigs = std::unordered_map<Fingerprint, Value>;

struct Subject : NodeView {
  const Library& library;
  SharedConfigs* configs = nullptr;
};

/// Templates only get private copies of a graph, so its nodes cannot be seen to share.
Value config_of(const Subject& subject) {
  if (subject.configs == nullptr) return config_dict(subject);
  Value& config =
      (*subject.configs)[combine(json_fingerprint(subject.config), std::to_underlying(subject.node.kind))];
  if (config.is_undefined()) config = config_dict(subject);
  return config;
}

Value relation_name(const Subject& subject) {
  const bool has_table = subject.node.kind != NodeKind::kTest && subject.node.kind != NodeKind::kAnalysis &&
                         text_member(subject.config, "materialized") != "ephemeral";
  if (!has_table) return Value::none();
  return relation_text(subject.library.adapter(),
                       relation_fields(subject.library, &subject.node, subject.path));
}

/// The file of YAML that describes the node, after the name of its package.
Value patch_path(const Subject& subject) {
  const SourceFilePtr& file = subject.node.properties.file;
  if (!file) return Value::none();
  const Project& project = subject.library.project();
  const Package* const package = project.installed_package_of(file->path());
  if (package == nullptr) return formatted("{}://{}", project.root().name.text(), file->path());
  return formatted("{}://{}", package->name.text(), file->path().substr(package->folder.size() + 1));
}

Value source_quoting(const Subject& subject) {
  const auto flag = [](std::optional<bool> given) { return given ? Value(*given) : Value::none(); };
  const SourceTable& table = *subject.node.source;
  return Value::dict({{"database", flag(table.quote_database)},
                      {"schema", flag(table.quote_schema)},
                      {"identifier", flag(table.quote_identifier)},
                      {"column", Value::unknown(UnknownReason::kUnsupported)}});
}

/// Which nodes have an entry.
enum class Holders : std::uint8_t { kAll, kSources, kOthers };

struct Entry {
  std::string_view key;
  Holders holders;
  Value (*make)(const Subject& of);

  bool is_in(const Node& node) const {
    return holders == Holders::kAll || (holders == Holders::kSources) == (node.source != nullptr);
  }
};

using enum Holders;

constexpr std::array kEntries = std::to_array<Entry>({
    {"database", kAll, [](const Subject& of) { return path_value(of.path.database); }},
    {"schema", kAll, [](const Subject& of) { return path_value(of.path.schema); }},
    {"name", kAll, [](const Subject& of) { return Value(of.node.name.text()); }},
    {"resource_type", kAll, [](const Subject& of) { return Value(kind_name(of.node.kind)); }},
    {"package_name", kAll, [](const Subject& of) { return Value(of.node.package.text()); }},
    {"path", kAll, [](const Subject& of) { return Value(of.node.resource_path()); }},
    {"original_file_path", kAll, [](const Subject& of) { return Value(of.node.original_file_path()); }},
    {"unique_id", kAll, [](const Subject& of) { return Value(of.node.id.text()); }},
    {"fqn", kAll, [](const Subject& of) { return text_list(of.node.fqn); }},
    {"config", kAll, config_of},
    {"unrendered_config", kAll, [](const Subject& of) { return jinja::from_json(of.config); }},
    {"tags", kAll, [](const Subject& of) { return config_member(of, "tags"); }},
    {"meta", kAll, [](const Subject& of) { return config_member(of, "meta"); }},
    {"description", kAll, [](const Subject& of) { return Value(of.node.description); }},
    {"columns", kAll, [](const Subject& of) { return columns_value(of.node); }},
    {"relation_name", kAll, relation_name},
    {"patch_path", kOthers, patch_path},
    {"alias", kOthers, [](const Subject& of) { return Value(of.path.identifier); }},
    {"language", kOthers, [](const Subject& of) { return Value(of.node.language == Language::kPython ? "python" : "sql"); }},
    {"raw_code", kOthers, [](const Subject& of) { return Value(of.sql.file == nullptr ? "" : trim(of.sql.text())); }},
    {"depends_on", kOthers, [](const Subject& of) { return depends_on_value(of); }},
    {"refs", kOthers, [](const Subject& of) { return references_value(of, false); }},
    {"sources", kOthers, [](const Subject& of) { return references_value(of, true); }},
    {"metrics", kOthers, [](const Subject&) { return Value::list(); }},
    {"group", kOthers, [](const Subject& of) { return config_member(of, "group"); }},
    {"access", kOthers, [](const Subject& of) { return config_member(of, "access"); }},
    {"docs", kOthers, [](const Subject& of) { return config_member(of, "docs"); }},
    {"contract", kOthers, [](const Subject& of) { return config_member(of, "contract"); }},
    {"constraints", kOthers, [](const Subject& of) { return constraints_value(of.node.constraints); }},
    {"version", kOthers, [](const Subject& of) { return version_value(of.node.version); }},
    {"latest_version", kOthers, [](const Subject& of) { return version_value(of.node.latest_version); }},
    {"source_name", kSources, [](const Subject& of) { return Value(of.node.source->source_name.text()); }},
    {"identifier", kSources, [](const Subject& of) { return Value(of.path.identifier); }},
    {"quoting", kSources, source_quoting},
    {"loader", kSources, [](const Subject& of) { return Value(of.node.source->loader); }},
    {"loaded_at_field", kSources, [](const Subject& of) { return path_value(of.node.source->loaded_at_field); }},
    {"source_meta", kSources, [](const Subject& of) { return jinja::from_json(*of.node.source->source_meta); }},
    {"external", kSources,
     [](const Subject& of) { return of.node.source->external->empty() ? Value::none() : jinja::from_json(*of.node.source->external); }},
});

Value node_dict(const Subject& subject) {
  jinja::Dict entries = jinja::from_json(*subject.node.details).as_dict();
  entries.reserve(entries.size() + kEntries.size());
  for (const Entry& entry : kEntries) {
    if (!entry.is_in(subject.node)) continue;
    if (Value value = entry.make(subject); !value.is_undefined()) entries.set(entry.key, std::move(value));
  }
  return with_fixed_members(std::move(entries), kind_name(subject.node.kind));
}

Value node_entry(const Subject& subject, std::string_view key) {
  const auto* entry = std::ranges::find(kEntries, key, &Entry::key);
  if (entry != kEntries.end() && entry->is_in(subject.node)) return entry->make(subject);
  for (const Json* members : {subject.node.details.get(), &fixed_members(kind_name(subject.node.kind))}) {
    if (const auto found = members->find(key); found != members->end()) return jinja::from_json(*found);
  }
  return {};
}

void attach_test(const Value& test, const ManifestNode& tested) {
  test.as_dict().set("attached_node", path_value(tested.node->source ? "" : tested.id().text()));
}

void add_plain_tests(const Manifest& manifest, SharedConfigs& configs, jinja::Dict& nodes) {
  const Project& project = manifest.library().project();
  for_each_plain_test(manifest, [&](const RunningTest& test) {
    const Node node = plain_test_node(project, *test.tested.node, test.use);
    Discovery discovery;
    discovery.dependencies = {{node.references.front()}};
    std::vector parents = {manifest.index_of(test.tested)};
    if (test.target != nullptr) {
      // dbt renders the arguments before it adds the tested node.
      discovery.dependencies.insert(discovery.dependencies.begin(), {*target_of(test.use.test)});
      if (test.target != &test.tested) parents.insert(parents.begin(), manifest.index_of(*test.target));
    }
    const ManifestNode entry{.node = &node, .discovery = &discovery, .depends_on = parents};
    const TablePath path{project.target.database, project.target.schema, node.name.str()};
    const Value members =
        node_dict({{node, *node.config, path, node.sql, &manifest, &entry}, manifest.library(), &configs});
    attach_test(members, test.tested);
    nodes.set(node.id.text(), members);
  });
}

class NodeObject final : public jinja::Object {
 public:
  NodeObject(const Library& library, const NodeView& view, bool is_instance)
      : library_(library), view_(view), is_instance_(is_instance) {}

  std::string_view type_name() const override { return "dict"; }
  bool is_mapping() const override { return true; }
  jinja::Native method(Name name) const override {
    if (name != "copy" && name != "to_dict") return nullptr;
    return [](const jinja::Call& call) { return call.receiver<NodeObject>().whole(); };
  }
  Value item(const Value& key) const override {
    if (const auto reason = key.unknown_reason()) return Value::unknown(*reason);
    if (const Value* made = made_.find(key)) return *made;
    if (!key.is_string()) return {};
    // A microbatch model is given its batch by the run.
    if (key.as_string() == "batch" && text_member(view_.config, "incremental_strategy") == "microbatch" &&
        view_.entry != nullptr) {
      const Value start = Value::unknown(UnknownReason::kWarehouseCall);
      return Value::dict({{"id", start}, {"event_time_start", start}, {"event_time_end", start}});
    }
    if (key.as_string() == "identifier") return view_.path.identifier;
    Value value = entry(key.as_string());
    // A template may change a container and look at it again. Texts follow the node while it is being named.
    if (value.is_list() || value.is_dict()) made_.set(key, value);
    return value;
  }
  Value items() const override { return jinja::iterate(whole()); }
  std::string repr() const override { return whole().repr(); }

 private:
  Value entry(std::string_view key) const {
    if (!is_instance_) return without_none(key, node_entry({view_, library_}, key));
    const Value own = instance_member(view_, key);
    return own.is_undefined() ? node_entry({view_, library_}, key) : own;
  }

  Value whole() const {
    const Value all = node_dict({view_, library_});
    return is_instance_ ? all : without_none("", all);
  }

  const Library& library_;
  const NodeView& view_;
  bool is_instance_;
  mutable jinja::Dict made_;
};

class GraphObject final : public jinja::Object {
 public:
  GraphObject(const GraphValues& graph, ReadLog& log) : graph_(graph), log_(log) {}

  std::string_view type_name() const override { return "dict"; }
  bool is_mapping() const override { return true; }
  /// Packages keep caches in the graph. Each rendering starts without them.
  jinja::Native method(Name name) const override {
    if (name == "setdefault") return setdefault;
    return name == "update" ? update : nullptr;
  }

  Value item(const Value& key) const override {
    if (const Value* added = added_.find(key)) return *added;
    const auto* found = std::ranges::find(kSections, key.str());
    if (found == kSections.end()) return key.is_unknown() ? key : Value();
    const auto index = static_cast<std::size_t>(found - kSections.begin());
    if (copies_[index].is_undefined()) {
      log_.add(ReadKind::kGraph, {}, {});
      copies_[index] = graph_.section(index);
    }
    return copies_[index];
  }
  Value items() const override { return Value::list({kSections.begin(), kSections.end()}); }

 private:
  static Value setdefault(const jinja::Call& call) {
    auto& graph = call.receiver<GraphObject>();
    const Value& key = call.get(0, "key");
    if (graph.item(key).is_undefined()) graph.added_.set(key, call.get_or(1, "default", Value::none()));
    return graph.item(key);
  }

  static Value update(const jinja::Call& call) {
    const Value& entries = call.get(0, "other");
    if (!entries.is_dict()) return Value::none();
    for (const auto& [key, value] : entries.as_dict()) call.receiver<GraphObject>().added_.set(key, value);
    return Value::none();
  }

  const GraphValues& graph_;
  ReadLog& log_;
  jinja::Dict added_;
  mutable std::array<Value, kSections.size()> copies_;
};

}  // namespace

Value node_value(const Library& library, const NodeView& view) {
  return Value::make<NodeObject>(library, view, false);
}

Value node_instance(const Library& library, const NodeView& view) {
  return Value::make<NodeObject>(library, view, true);
}

Value GraphValues::value(ReadLog& log) const { return Value::make<GraphObject>(*this, log); }

Value GraphValues::ids() const {
  std::vector<Value> ids;
  for (const ManifestNode& entry : manifest_.nodes()) {
    if (section_of(entry.node->kind) == "nodes") ids.emplace_back(entry.id().text());
  }
  return Value::list(std::move(ids));
}

Value GraphValues::section(std::size_t index) const {
  Section& section = sections_[index];
  std::call_once(section.made, [&] {
    jinja::Dict nodes;
    SharedConfigs configs;
    for (const ManifestNode& entry : manifest_.nodes()) {
      if (section_of(entry.node->kind) != kSections[index]) continue;
      const Discovery& discovery = *entry.discovery;
      const Location sql = discovery.sql.file ? discovery.sql : entry.node->sql;
      const NodeView view{*entry.node, *discovery.config, discovery.path, sql, &manifest_, &entry};
      const Value members = node_dict({view, manifest_.library(), &configs});
      if (consumer_of<DataTest>(*entry.node) != nullptr)
        attach_test(members, *manifest_.resolve(entry.node->references.front(), entry.node->package));
      nodes.set(entry.id().text(), members);
    }
    if (kSections[index] == "nodes") add_plain_tests(manifest_, configs, nodes);
    section.nodes = Value::dict(std::move(nodes));
  });
  return section.nodes.private_copy();
}

Fingerprint GraphValues::fingerprint() const {
  std::call_once(fingerprinted_, [this] {
    for (const ManifestNode& entry : manifest_.nodes())
      fingerprint_ = combine(fingerprint_, entry.discovery->fingerprint);
  });
  return fingerprint_;
}

}  // namespace headwater::dbt
