#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/consumers/semantic_nodes.h"
#include "frontends/dbt/load/descriptions.h"
#include "frontends/dbt/load/python_calls.h"
#include "jinja/scan.h"
#include "project/yaml/values.h"

namespace headwater::dbt {
namespace {

using Element = SemanticModel::Element;
using NamedEntry = YamlReader::NamedEntry;
using enum Element::Kind;

constexpr auto kGranularities =
    std::to_array<std::string_view>({"nanosecond", "microsecond", "millisecond", "second", "minute", "hour",
                                     "day", "week", "month", "quarter", "year"});

/// Where a metric of each type names its inputs: below `type_params`, or in a model's entry beside its name.
struct InputKey {
  std::string_view type;
  std::string_view group;
  std::string_view key;
  Reference::Kind kind = Reference::Kind::kMetric;
};

constexpr auto kInputKeys = std::to_array<InputKey>({
    {"simple", "", "measure", Reference::Kind::kMeasure},
    {"cumulative", "", "measure", Reference::Kind::kMeasure},
    {"cumulative", "", "input_metric"},
    {"cumulative", "cumulative_type_params", "metric"},
    {"ratio", "", "numerator"},
    {"ratio", "", "denominator"},
    {"derived", "", "metrics"},
    {"derived", "", "input_metrics"},
    {"conversion", "conversion_type_params", "base_measure", Reference::Kind::kMeasure},
    {"conversion", "conversion_type_params", "conversion_measure", Reference::Kind::kMeasure},
    {"conversion", "", "base_metric"},
    {"conversion", "", "conversion_metric"},
});

std::span<const YamlNode> one_or_many(const YamlNode& node) {
  return node.is_list() ? node.items() : std::span(&node, node.is_null() ? 0 : 1);
}

/// `order__ordered_at__month` names `ordered_at`.
std::string_view element_in(std::string_view path) {
  const auto last_of = [](std::string_view text) {
    const std::size_t gap = text.rfind("__");
    return gap == std::string_view::npos ? text : text.substr(gap + 2);
  };
  const std::string_view last = last_of(path);
  const bool ends_in_grain = last != path && std::ranges::contains(kGranularities, to_lower(last));
  return ends_in_grain ? last_of(path.substr(0, path.size() - last.size() - 2)) : last;
}

void add_fault(SemanticNode& node, const Location& place, std::string message, std::string help = "") {
  node.faults.push_back(
      {.rule = kInvalidMetric, .location = place, .message = std::move(message), .help = std::move(help)});
}

void check_name(SemanticNode& node, const WrittenText& name) {
  const std::string& text = name.text;
  const auto is_allowed = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_'; };
  if (has_hole(text)) return;
  if (text.size() < 2 || !is_letter(text.front()) || !std::ranges::all_of(text, is_allowed) ||
      text.contains("__") || text.ends_with('_')) {
    add_fault(node, name.place, formatted("`{}` cannot be a name in the semantic layer", text),
              "use two or more lower-case letters and digits, with single underscores between them");
  } else if (text == "metric_time" || std::ranges::contains(kGranularities, text)) {
    add_fault(node, name.place, formatted("the name `{}` is reserved in the semantic layer", text));
  }
}

class LayerReader {
 public:
  LayerReader(YamlReader& reader, const ResourceFile& resource, Declarations& declared)
      : reader_(reader), resource_(resource), nodes_(declared.nodes), findings_(declared.findings) {}

  void read() {
    const YamlNode& root = reader_.root();
    for (const YamlNode& model : root["models"].items()) read_inline_model(model);
    for (const NamedEntry& entry : reader_.named_entries(root, "semantic_models")) read_model(entry);
    for (const NamedEntry& entry : reader_.named_entries(root, "metrics")) read_metric(entry, false);
    for (const NamedEntry& entry : reader_.named_entries(root, "saved_queries")) read_saved_query(entry);
  }

 private:
  WrittenText written(const YamlNode& map, std::string_view key) {
    if (!map[key].is_scalar()) return {};
    return {reader_.text(map, key).value_or(""), {reader_.file(), map[key].content()}};
  }

  std::string word(const YamlNode& map, std::string_view key) { return to_lower(written(map, key).text); }

  Node& add_node(NodeKind kind, const WrittenText& name, JsonPtr config,
                 const std::shared_ptr<SemanticNode>& declaration) {
    Node& node = nodes_.emplace_back(make_node(resource_, kind, name.text));
    node.definition = name.place;
    node.config = std::move(config);
    node.declaration = declaration;
    return node;
  }

  Node& add_node(NodeKind kind, const NamedEntry& entry, const std::shared_ptr<SemanticNode>& declaration) {
    declaration->label = written(entry.node, "label").text;
    Node& node =
        add_node(kind, written(entry.node, "name"), read_entry_config(reader_, entry.node), declaration);
    node.description = entry.node["description"].text();
    Json details = yaml_to_json(entry.node);
    details.erase("config");
    node.details = share(std::move(details));
    return node;
  }

  void add_element(SemanticModel& model, Element::Kind kind, const NamedEntry& entry) {
    Element element{kind, written(entry.node, "name"), word(entry.node, kind == kMeasure ? "agg" : "type"),
                    written(entry.node, "expr")};
    if (!element.expression.place.file) element.expression = element.name;
    model.elements.push_back(std::move(element));
  }

  static void seal(SemanticModel& model) {
    for (const Element& element : model.elements) {
      model.fingerprint = combine(combine(model.fingerprint, fingerprint_of(element.name.text)),
                                  fingerprint_of(element.expression.text) + std::to_underlying(element.kind));
    }
  }

  void read_model(const NamedEntry& entry) {
    const WrittenText call = written(entry.node, "model");
    const std::optional<Reference> subject = parse_reference(call.text, call.place);
    const auto model = std::make_shared<SemanticModel>();
    for (const NamedEntry& each : reader_.named_entries(entry.node, "entities"))
      add_element(*model, kEntity, each);
    for (const NamedEntry& each : reader_.named_entries(entry.node, "dimensions"))
      add_element(*model, kDimension, each);
    const std::vector<NamedEntry> measures = reader_.named_entries(entry.node, "measures");
    for (const NamedEntry& each : measures) add_element(*model, kMeasure, each);
    check_model(*model, entry, measures);
    seal(*model);
    // Its measures exist even if we cannot tell its model.
    model->is_inline = !subject;
    Node& node = add_node(NodeKind::kSemanticModel, entry, model);
    node.references = {subject.value_or(Reference{.location = node.definition})};
    if (std::optional<Diagnostic> refusal = subject ? std::nullopt : refuse_call(call.text, call.place))
      findings_.diagnostics.push_back(std::move(*refusal));
    const JsonPtr config = node.config;
    for (const NamedEntry& measure : measures) {
      if (reader_.flag(measure.node, "create_metric") != true) continue;
      const auto metric = std::make_shared<Metric>();
      metric->is_inline = true;
      const WrittenText name = written(measure.node, "name");
      add_node(NodeKind::kMetric, name, config, metric).references = {
          {.kind = Reference::Kind::kMeasure, .name = Name(name.text), .location = name.place}};
    }
  }

  void check_model(SemanticModel& model, const NamedEntry& entry, std::span<const NamedEntry> measures) {
    const WrittenText name = written(entry.node, "name");
    check_name(model, name);
    for (const Element& element : model.elements) check_name(model, element.name);
    const WrittenText usual_time = written(entry.node["defaults"], "agg_time_dimension");
    check_time(model, usual_time);
    for (const NamedEntry& measure : measures) {
      const WrittenText time = written(measure.node, "agg_time_dimension");
      const Location place = reader_.locate(measure.name_node());
      check_time(model, time);
      if (time.text.empty() && usual_time.text.empty())
        add_fault(model, place, formatted("the measure `{}` has no `agg_time_dimension`", measure.name),
                  "set one here, or under the `defaults` of its semantic model");
      if (word(measure.node, "agg") == "count" && measure.node["expr"].is_null())
        add_fault(model, place, formatted("the count `{}` needs an `expr`", measure.name),
                  "`expr: 1` counts the rows");
    }
    for (const YamlNode& dimension : entry.node["dimensions"].items()) {
      if (word(dimension, "type") == "time" && dimension["type_params"].is_null())
        add_fault(model, reader_.locate(dimension["type"]), "a time dimension needs a `time_granularity`",
                  "set it under `type_params`");
    }
    const auto primaries = std::ranges::count_if(model.elements, [](const Element& element) {
      return element.kind == kEntity && element.type == "primary";
    });
    const bool has_dimension = std::ranges::contains(model.elements, kDimension, &Element::kind);
    if (primaries > 1)
      add_fault(model, name.place, formatted("`{}` has more than one primary entity", name.text));
    if (primaries == 0 && has_dimension && entry.node["primary_entity"].is_null())
      add_fault(model, name.place, formatted("`{}` has dimensions, but no primary entity", name.text),
                "give an entity the type `primary`, or set `primary_entity`");
  }

  static void check_time(SemanticModel& model, const WrittenText& time) {
    if (time.text.empty() || has_hole(time.text)) return;
    SpellingSuggester suggester(time.text);
    for (const Element& element : model.elements) {
      if (element.kind != kDimension || element.type != "time") continue;
      if (element.name.text == time.text) return;
      suggester.offer(element.name.text);
    }
    add_fault(model, time.place, formatted("the semantic model has no time dimension `{}`", time.text),
              suggester.help());
  }

  /// Since dbt 1.12 a model's own entry can be a semantic model, whose simple metrics stand for its measures.
  void read_inline_model(const YamlNode& entry) {
    const YamlNode& settings = entry["semantic_model"];
    if (settings.is_null() || reader_.value(settings.is_map() ? settings["enabled"] : settings) == false)
      return;
    const WrittenText name = written(entry, "name");
    if (name.text.empty()) return;
    const auto model = std::make_shared<SemanticModel>();
    model->is_inline = true;
    for (const YamlNode& column : entry["columns"].items()) {
      add_column_element(*model, kEntity, column, column["entity"]);
      add_column_element(*model, kDimension, column, column["dimension"]);
    }
    const YamlNode& derived = entry["derived_semantics"];
    for (const NamedEntry& each : reader_.named_entries(derived, "entities"))
      add_element(*model, kEntity, each);
    for (const NamedEntry& each : reader_.named_entries(derived, "dimensions"))
      add_element(*model, kDimension, each);
    for (const NamedEntry& metric : reader_.named_entries(entry, "metrics")) {
      const bool is_simple = !metric.node["agg"].is_null();
      if (is_simple) add_element(*model, kMeasure, metric);
      read_metric(metric, is_simple);
    }
    seal(*model);
    const WrittenText own_name = written(settings, "name");
    add_node(NodeKind::kSemanticModel, own_name.text.empty() ? name : own_name, empty_object(), model)
        .references = {{.name = Name(name.text), .location = name.place}};
  }

  void add_column_element(SemanticModel& model, Element::Kind kind, const YamlNode& column,
                          const YamlNode& role) {
    const WrittenText column_name = written(column, "name");
    if (role.is_null() || column_name.text.empty()) return;
    const WrittenText name = written(role, "name");
    model.elements.push_back({kind, name.text.empty() ? column_name : name,
                              role.is_map() ? word(role, "type") : to_lower(role.text())});
    model.documented_columns.emplace_back(column_name.text);
  }

  void read_metric(const NamedEntry& entry, bool is_own_measure) {
    const auto metric = std::make_shared<Metric>();
    const WrittenText name = written(entry.node, "name");
    const std::string type = entry.node["type"].is_null() ? "simple" : word(entry.node, "type");
    const YamlNode& parameters = entry.node["type_params"].is_map() ? entry.node["type_params"] : entry.node;
    std::vector<Reference> inputs;
    metric->is_inline = is_own_measure;
    if (is_own_measure)
      inputs.push_back({.kind = Reference::Kind::kMeasure, .name = Name(name.text), .location = name.place});
    for (const InputKey& key : kInputKeys) {
      if (key.type != type) continue;
      for (const YamlNode& input :
           one_or_many((key.group.empty() ? parameters : parameters[key.group])[key.key]))
        add_input(*metric, input, key.kind, inputs);
    }
    if (type == "derived") metric->expression = written(parameters, "expr");
    metric->fingerprint = fingerprint_of(metric->expression.text);
    check_name(*metric, name);
    add_mentions(*metric, entry.node["filter"]);
    add_node(NodeKind::kMetric, entry, metric).references = std::move(inputs);
  }

  /// An input is a name, or a mapping that has one.
  void add_input(Metric& metric, const YamlNode& input, Reference::Kind kind,
                 std::vector<Reference>& inputs) {
    const YamlNode& name = input.is_map() ? input["name"] : input;
    const std::string text = scalar_text(reader_.value(name)).value_or("");
    if (text.empty() || has_hole(text)) return;
    inputs.push_back({.kind = kind, .name = Name(text), .location = reader_.locate(name)});
    metric.inputs.emplace_back(input["alias"].is_scalar() ? written(input, "alias").text : text);
    add_mentions(metric, input["filter"]);
  }

  void read_saved_query(const NamedEntry& entry) {
    const auto query = std::make_shared<Metric>();
    const YamlNode& parameters = entry.node["query_params"];
    std::vector<Reference> metrics;
    for (const YamlNode& metric : parameters["metrics"].items())
      add_input(*query, metric, Reference::Kind::kMetric, metrics);
    add_mentions(*query, parameters["group_by"]);
    add_mentions(*query, parameters["where"]);
    add_node(NodeKind::kSavedQuery, entry, query).references = std::move(metrics);
  }

  /// These texts call `Dimension('order__status')` and its kin, in braces or without.
  void add_mentions(SemanticNode& node, const YamlNode& texts) {
    for (const YamlNode& scalar : one_or_many(texts)) {
      for (const std::string_view function : {"Dimension", "TimeDimension", "Entity"}) {
        for (const Span start : find_word(scalar.text(), function))
          add_mention(node, scalar,
                      jinja::scan_call(scalar.text(), start.to(span_at(0, scalar.text().size()))), function);
      }
    }
  }

  void add_mention(SemanticNode& node, const YamlNode& scalar, const CallSite& call,
                   std::string_view function) {
    if (!call.is(function) || !call.arguments.front().is_string) return;
    const std::string_view path = call.arguments.front().value.in(scalar.text());
    const std::vector<Span> words = find_word(reader_.file()->text(), scalar.content(), path);
    node.mentions.push_back(
        {to_lower(element_in(path)), {reader_.file(), words.empty() ? scalar.span() : words.front()}});
  }

  YamlReader& reader_;
  const ResourceFile& resource_;
  std::vector<Node>& nodes_;
  Findings& findings_;
};

}  // namespace

void read_semantic_layer(YamlReader& reader, const ResourceFile& resource, Declarations& declared) {
  LayerReader(reader, resource, declared).read();
}

}  // namespace headwater::dbt
