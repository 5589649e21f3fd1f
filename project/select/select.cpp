#include "project/select/select.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/format.h"
#include "base/hash.h"
#include "base/spelling.h"
#include "base/text.h"
#include "project/select/criterion.h"

namespace headwater::project {
namespace {

using NodeSet = std::vector<bool>;

void unite(NodeSet& set, const NodeSet& other) {
  for (std::size_t i = 0; i < set.size(); ++i) set[i] = set[i] || other[i];
}

void intersect(NodeSet& set, const NodeSet& other) {
  for (std::size_t i = 0; i < set.size(); ++i) set[i] = set[i] && other[i];
}

/// After a fault it goes on with empty sets, and keeps the first message.
class Selector {
 public:
  Selector(std::span<const SelectableNode> nodes, const Json& definitions)
      : nodes_(nodes), definitions_(definitions), children_(nodes.size()), excluded_(nodes.size()) {
    for (std::uint32_t child = 0; child < nodes.size(); ++child) {
      for (const std::uint32_t parent : nodes[child].parents) children_[parent].push_back(child);
    }
  }

  std::expected<Selection, std::string> select(const SelectionRequest& request) && {
    NodeSet selected = request.select.empty() ? all() : select_words(request.select);
    if (!request.selector.empty()) intersect(selected, select_named(request.selector));
    is_excluding_ = true;
    exclude(selected, select_words(request.exclude));
    if (fault_) return std::unexpected(std::move(*fault_));
    if (warnings_.empty() && selected == none())
      warnings_.emplace_back("the selectors together match nothing");
    return Selection{std::move(selected), std::move(warnings_), std::move(excluded_), follows_children_};
  }

 private:
  enum class Direction { kUp, kDown };

  NodeSet none() const { return NodeSet(nodes_.size()); }
  NodeSet all() const {
    NodeSet set(nodes_.size(), true);
    return set;
  }

  void exclude(NodeSet& set, NodeSet other) {
    unite(excluded_, other);
    other.flip();
    intersect(set, other);
  }

  NodeSet fail(std::string message) {
    if (!fault_) fault_ = std::move(message);
    return none();
  }

  /// Spaces unite, and commas intersect.
  NodeSet select_words(std::span<const std::string> arguments) {
    NodeSet united = none();
    for (const std::string& argument : arguments) {
      for (const std::string_view word : split_words(argument)) {
        NodeSet common = all();
        for (const std::string_view term : split(word, ',')) intersect(common, select_term(term));
        unite(united, common);
      }
    }
    return united;
  }

  NodeSet select_term(std::string_view term) {
    const std::expected<Criterion, std::string> criterion = parse_criterion(term);
    return criterion ? select_criterion(*criterion) : fail(criterion.error());
  }

  NodeSet select_criterion(const Criterion& criterion) {
    const std::expected<NodeSet, std::string> matched =
        criterion.method == "selector" ? select_named(criterion.value) : match_criterion(criterion, nodes_);
    if (!matched) return fail(matched.error());
    if (*matched == none() && !(is_excluding_ && names_a_kind(criterion))) warn_of_no_match(criterion);
    follows_children_ = follows_children_ || criterion.child_depth > 0 || criterion.childrens_parents;
    NodeSet selected = reach(*matched, Direction::kUp, criterion.parent_depth);
    unite(selected, reach(*matched, Direction::kDown, criterion.child_depth));
    if (criterion.childrens_parents) {
      unite(selected, reach(reach(*matched, Direction::kDown, Criterion::kAnyDepth), Direction::kUp,
                            Criterion::kAnyDepth));
    }
    add_tests(selected);
    return selected;
  }

  void warn_of_no_match(const Criterion& criterion) {
    const bool by_name = criterion.method == "fqn";
    SpellingSuggester suggester(criterion.value);
    if (by_name) {
      for (const SelectableNode& node : nodes_) {
        if (node.node == nullptr || !node.node->source)
          suggester.offer(node.node == nullptr ? node.name : node.node->name.text());
      }
    }
    warnings_.push_back(formatted("the selector `{}{}` matches nothing{}{}",
                                  by_name ? "" : criterion.method + ":", criterion.value,
                                  suggester.best().empty() ? "" : "; ", suggester.help()));
  }

  /// The set, and what lies at most `depth` edges from it.
  NodeSet reach(NodeSet set, Direction direction, std::size_t depth) const {
    std::vector<std::uint32_t> frontier;
    for (std::uint32_t i = 0; i < set.size(); ++i) {
      if (set[i]) frontier.push_back(i);
    }
    for (; depth > 0 && !frontier.empty(); --depth) {
      std::vector<std::uint32_t> next;
      for (const std::uint32_t node : frontier) {
        for (const std::uint32_t other :
             direction == Direction::kUp ? nodes_[node].parents : children_[node]) {
          if (!set[other]) next.push_back(other);
          set[other] = true;
        }
      }
      frontier = std::move(next);
    }
    return set;
  }

  /// As in dbt, a test comes along with any node that it reads.
  void add_tests(NodeSet& set) const {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const Node* const node = nodes_[i].node;
      if (node == nullptr || (node->kind != NodeKind::kTest && node->kind != NodeKind::kUnitTest)) continue;
      set[i] = set[i] || std::ranges::any_of(nodes_[i].parents,
                                             [&](std::uint32_t parent) -> bool { return set[parent]; });
    }
  }

  NodeSet select_named(const std::string& name) {
    constexpr std::size_t kMaxNesting = 32;
    if (const auto known = named_.find(name); known != named_.end()) return known->second;
    const Json* const definition = find_member(definitions_, name);
    if (definition == nullptr) {
      SpellingSuggester suggester(name);
      for (const auto& other : definitions_.items()) suggester.offer(other.key());
      return fail(formatted("selectors.yml defines no selector `{}`{}{}", name,
                            suggester.best().empty() ? "" : "; ", suggester.help()));
    }
    if (fault_ || nesting_ == kMaxNesting) {
      return fail(
          formatted("the selector `{}` is defined by itself, or through over {} others", name, kMaxNesting));
    }
    ++nesting_;
    NodeSet selected = select_definition(*definition);
    --nesting_;
    return named_[name] = std::move(selected);
  }

  /// A definition in `selectors.yml`: text as on the command line, a set operation, or one criterion.
  NodeSet select_definition(const Json& definition) {
    if (definition.is_string()) return select_words(scalar_texts(definition));
    if (const Json* const items = find_member(definition, "union"))
      return select_items(*items, none(), unite);
    if (const Json* const items = find_member(definition, "intersection"))
      return select_items(*items, all(), intersect);
    if (!definition.is_object() || definition.empty())
      return fail("a definition in selectors.yml must be text or a mapping");

    const std::optional<std::string> method = text_member(definition, "method");
    if (!method)
      return select_term(
          formatted("{}:{}", definition.begin().key(), scalar_text(definition.front()).value_or("")));
    const auto depth = [&](const std::string& key) {
      if (flag_member(definition, key) != true) return std::size_t{0};
      const Json* const limit = find_member(definition, key + "_depth");
      return limit != nullptr && limit->is_number_integer() ? limit->get<std::size_t>()
                                                            : Criterion::kAnyDepth;
    };
    NodeSet selected =
        select_criterion({.method = *method,
                          .value = text_member(definition, "value").value_or(""),
                          .parent_depth = depth("parents"),
                          .child_depth = depth("children"),
                          .childrens_parents = flag_member(definition, "childrens_parents") == true});
    if (const Json* const items = find_member(definition, "exclude"))
      exclude(selected, select_items(*items, none(), unite));
    return selected;
  }

  NodeSet select_items(const Json& items, NodeSet selected, void (*combine)(NodeSet&, const NodeSet&)) {
    NodeSet excluded = none();
    for (const Json& item : items) {
      if (const Json* const exclusions = item.size() == 1 ? find_member(item, "exclude") : nullptr) {
        unite(excluded, select_items(*exclusions, none(), unite));
      } else {
        combine(selected, select_definition(item));
      }
    }
    exclude(selected, std::move(excluded));
    return selected;
  }

  std::span<const SelectableNode> nodes_;
  const Json& definitions_;
  std::vector<std::vector<std::uint32_t>> children_;
  NodeSet excluded_;
  bool is_excluding_ = false;
  bool follows_children_ = false;
  StringMap<NodeSet> named_;
  std::size_t nesting_ = 0;
  std::vector<std::string> warnings_;
  std::optional<std::string> fault_;
};

}  // namespace

std::expected<Selection, std::string> select_nodes(std::span<const SelectableNode> nodes,
                                                   const SelectionRequest& request, const Json& definitions) {
  return Selector(nodes, definitions).select(request);
}

}  // namespace headwater::project
