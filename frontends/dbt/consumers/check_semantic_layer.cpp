#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/spelling.h"
#include "frontends/dbt/consumers/semantic_nodes.h"

namespace headwater::dbt {
namespace {

using Element = SemanticModel::Element;

/// dbt takes a model of this name for the time spine, with no YAML.
constexpr std::string_view kDefaultSpine = "metricflow_time_spine";

std::string_view noun_of(const Element& element) {
  constexpr auto kNouns = std::to_array<std::string_view>({"an entity", "a dimension", "a measure"});
  return kNouns.at(std::to_underlying(element.kind));
}

class LayerChecker {
 public:
  explicit LayerChecker(const Manifest& manifest) : manifest_(manifest) {
    for (NodeIndex index = 0; index < manifest.nodes().size(); ++index) {
      const Listing& listing = manifest.directory()[index];
      if (listing.kind >= NodeKind::kSemanticModel && listing.enabled == Enabled::kYes)
        nodes_.push_back(manifest.nodes()[index].node);
    }
  }

  std::vector<Diagnostic> check() && {
    const auto first_model = std::ranges::find(nodes_, NodeKind::kSemanticModel, &Node::kind);
    if (first_model == nodes_.end()) return {};
    // What is hidden may hold the time spine, or any dimension.
    const Project& project = manifest_.library().project();
    const bool sees_all = project.missing_packages.empty() && project.broken_files.empty();
    if (sees_all) check_spine(**first_model);
    if (!std::ranges::contains(nodes_, NodeKind::kMetric, &Node::kind)) return std::move(found_);

    for (const Node* const node : nodes_) {
      std::ranges::copy(consumer_of<SemanticNode>(*node)->faults, std::back_inserter(found_));
      check_label(*node);
      if (const auto* const model = consumer_of<SemanticModel>(*node)) add_elements(*model);
    }
    for (const Node* const node : nodes_) {
      if (sees_all) check_mentions(*consumer_of<SemanticNode>(*node));
    }
    return std::move(found_);
  }

 private:
  struct Declared {
    const SemanticModel* model;
    const Element* element;
  };

  void check_spine(const Node& model) {
    const auto is_spine = [](const ManifestNode& entry) {
      return entry.node->kind == NodeKind::kModel &&
             (entry.node->name == kDefaultSpine || entry.node->details->contains("time_spine"));
    };
    if (std::ranges::any_of(manifest_.nodes(), is_spine)) return;
    found_.push_back({.rule = kInvalidMetric,
                      .location = model.definition,
                      .message = "the semantic layer has no time spine",
                      .help = "add a model with a row for each day, and give its YAML entry a `time_spine`"});
  }

  void check_label(const Node& node) {
    const std::string& label = consumer_of<SemanticNode>(node)->label;
    if (label.empty() || has_hole(label) || node.kind == NodeKind::kSavedQuery) return;
    const auto [first, is_new] = labels_.try_emplace({node.kind, label}, &node);
    if (!is_new) {
      report(node.definition,
             formatted("the label `{}` is already that of `{}`", label, first->second->name.text()),
             first->second->definition);
    }
  }

  /// A name means one kind of thing in all semantic models, and a measure's means just one.
  void add_elements(const SemanticModel& model) {
    for (const Element& element : model.elements) {
      const std::string& name = element.name.text;
      // The measures of a model's own entry are metrics, which have their own names.
      if (has_hole(name) || (model.is_inline && element.kind == Element::Kind::kMeasure)) continue;
      const auto [known, is_new] = elements_.try_emplace(name, &model, &element);
      const Element& other = *known->second.element;
      if (is_new) continue;
      if (other.kind != element.kind || known->second.model == &model ||
          element.kind == Element::Kind::kMeasure) {
        report(element.name.place, formatted("`{}` is already the name of {}", name, noun_of(other)),
               other.name.place);
      } else if (element.kind == Element::Kind::kDimension && other.type != element.type &&
                 !has_hole(other.type + element.type)) {
        report(
            element.name.place,
            formatted("the dimension `{}` is `{}` here, but `{}` elsewhere", name, element.type, other.type),
            other.name.place);
      }
    }
  }

  void check_mentions(const SemanticNode& node) {
    for (const WrittenText& mention : node.mentions) {
      if (mention.text == "metric_time" || elements_.contains(mention.text) ||
          is_named_otherwise(mention.text))
        continue;
      SpellingSuggester suggester(mention.text);
      for (const auto& [name, declared] : elements_) suggester.offer(name);
      found_.push_back(
          {.rule = {kInvalidMetric.name, Severity::kWarning},
           .location = mention.place,
           .message = formatted("no semantic model has a dimension or an entity `{}`", mention.text),
           .help = suggester.help()});
    }
  }

  /// As the `primary_entity` of a semantic model, or as a granularity of the time spine.
  bool is_named_otherwise(const std::string& name) const {
    return std::ranges::any_of(manifest_.nodes(), [&](const ManifestNode& entry) {
      const Json& details = *entry.node->details;
      const Json* const spine = find_member(details, "time_spine");
      const Json* const grains = spine == nullptr ? nullptr : find_member(*spine, "custom_granularities");
      const auto has_name = [&](const Json& grain) { return text_member(grain, "name") == name; };
      return text_member(details, "primary_entity") == name ||
             (grains != nullptr && std::any_of(grains->begin(), grains->end(), has_name));
    });
  }

  void report(const Location& place, std::string message, const Location& other) {
    found_.push_back({.rule = kInvalidMetric,
                      .location = place,
                      .message = std::move(message),
                      .related = {{"the other one", other}}});
  }

  const Manifest& manifest_;
  std::vector<const Node*> nodes_;
  std::map<std::string, Declared, std::less<>> elements_;
  std::map<std::pair<NodeKind, std::string>, const Node*> labels_;
  std::vector<Diagnostic> found_;
};

}  // namespace

std::vector<Diagnostic> check_semantic_layer(const Manifest& manifest) {
  return LayerChecker(manifest).check();
}

}  // namespace headwater::dbt
