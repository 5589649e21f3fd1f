#include <algorithm>
#include <array>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/file_source.h"
#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "project/config_defaults.h"
#include "project/path_patterns.h"
#include "project/select/criterion.h"

namespace headwater::project {
namespace {

/// A criterion's value, prepared once for all nodes.
struct Query {
  std::string_view value;
  std::vector<std::string_view> parts;      ///< The value, cut at its dots.
  std::vector<std::string_view> arguments;  ///< What follows the method's name, as in `config.meta.owner`.
  PathPatterns path;
  Name root_package;
};

const Json& config_of(const SelectableNode& node) {
  return node.config == nullptr ? *empty_object() : *node.config;
}
std::string_view path_of(const SelectableNode& node) {
  return node.node == nullptr ? node.path : node.node->path;
}
bool is_kind(const SelectableNode& node, NodeKind kind) {
  return node.node != nullptr && node.node->kind == kind;
}

/// The value names a start of the fqn; from its first wildcard on, it has to match all the rest.
bool matches_fqn_start(std::span<const std::string_view> fqn, const Query& query) {
  if (fqn.size() < query.parts.size()) return false;
  for (std::size_t i = 0; i < query.parts.size(); ++i) {
    if (query.parts[i].find_first_of("*?[]") != std::string_view::npos) {
      const std::string_view pattern =
          query.value.substr(static_cast<std::size_t>(query.parts[i].data() - query.value.data()));
      return matches_wildcards(
          pattern,
          join(std::vector<std::string>(fqn.begin() + static_cast<std::ptrdiff_t>(i), fqn.end()), "."));
    }
    if (query.parts[i] != fqn[i]) return false;
  }
  return true;
}

/// In a plain project the folders stand in for the fqn, and a name matches in any letter case, qualified or
/// not.
bool matches_plain_name(const SelectableNode& node, const Query& query) {
  const std::string pattern = to_lower(query.value);
  const std::string name = to_lower(node.name);
  std::vector<std::string_view> fqn = split(node.path, '/');
  fqn.back() = file_stem(node.path);
  return matches_wildcards(pattern, name) || matches_wildcards("*." + pattern, name) ||
         matches_fqn_start(split(node.name, '.'), query) ||
         (!node.path.empty() && matches_fqn_start(fqn, query));
}

bool by_fqn(const SelectableNode& selectable, const Query& query) {
  if (selectable.node == nullptr) return matches_plain_name(selectable, query);
  const Node& node = *selectable.node;
  if (node.kind == NodeKind::kSource) return false;
  if (node.name == query.value ||
      (query.parts.size() == 1 && matches_wildcards(query.value, node.name.text())))
    return true;
  if (!node.version.empty()) {
    const std::string ending = query.parts.size() == 1
                                   ? std::string(query.value)
                                   : formatted("{}_{}", query.parts.end()[-2], query.parts.back());
    if (ending == formatted("{}_v{}", node.name.text(), node.version)) return true;
  }
  std::vector<std::string_view> fqn;
  for (const std::string& level : node.fqn) std::ranges::copy(split(level, '.'), std::back_inserter(fqn));
  return !fqn.empty() &&
         (matches_fqn_start(fqn, query) || matches_fqn_start(std::span(fqn).subspan(1), query));
}

bool by_path(const SelectableNode& node, const Query& query) {
  if (path_of(node).empty()) return false;
  if (query.path.matches(path_of(node))) return true;
  if (node.node == nullptr) return false;
  // A YAML file selects the nodes that it describes, though its folder does not.
  const SourceFilePtr& properties = node.node->properties.file;
  return query.path.matches(node.node->original_file_path()) ||
         (properties && properties->path() == join_paths("", query.value));
}

bool by_file(const SelectableNode& node, const Query& query) {
  const std::string_view path = path_of(node);
  return !path.empty() && (matches_wildcards(query.value, path.substr(path.rfind('/') + 1)) ||
                           matches_wildcards(query.value, file_stem(path)));
}

bool by_tag(const SelectableNode& node, const Query& query) {
  return std::ranges::any_of(text_list_member(config_of(node), "tags"),
                             [&](const std::string& tag) { return matches_wildcards(query.value, tag); });
}

/// Whether the value's parts match the last of these names, one each.
bool matches_last_names(std::span<const Name> names, std::span<const std::string_view> parts) {
  return parts.size() <= names.size() &&
         std::ranges::equal(parts, names.last(parts.size()), [](std::string_view part, Name name) {
           return matches_wildcards(part, name.text());
         });
}

bool by_source(const SelectableNode& node, const Query& query) {
  if (!is_kind(node, NodeKind::kSource)) return false;
  const std::array names = {node.node->package, node.node->source->source_name, node.node->name};
  return matches_last_names(std::span(names).first(query.parts.size() == 1 ? 2 : 3), query.parts);
}

template <NodeKind Kind>
bool by_name_of(const SelectableNode& node, const Query& query) {
  return is_kind(node, Kind) &&
         matches_last_names(std::array{node.node->package, node.node->name}, query.parts);
}

bool by_package(const SelectableNode& node, const Query& query) {
  return node.node != nullptr &&
         matches_wildcards(query.value == "this" ? query.root_package.text() : query.value,
                           node.node->package.text());
}

const Json* find_nested(const Json& config, std::span<const std::string_view> keys) {
  const Json* value = &config;
  for (const std::string_view key : keys) value = value == nullptr ? nullptr : find_member(*value, key);
  return value;
}

bool by_config(const SelectableNode& node, const Query& query) {
  const Json* value = find_nested(config_of(node), query.arguments);
  if (value == nullptr && node.node != nullptr)
    value = find_nested(config_defaults(node.node->kind), query.arguments);
  if (value == nullptr) return false;
  const bool is_severity = query.arguments.size() == 1 && query.arguments.front() == "severity";
  return !value->is_object() && std::any_of(value->begin(), value->end(), [&](const Json& item) {
    return item.is_boolean() || is_severity
               ? equals_ignoring_case(query.value, scalar_text(item).value_or(""))
               : scalar_text(item) == query.value;
  });
}

bool by_resource_type(const SelectableNode& node, const Query& query) {
  return query.value == kind_name(node.node == nullptr ? NodeKind::kModel : node.node->kind);
}

bool by_group(const SelectableNode& node, const Query& query) {
  const std::optional<std::string> group = text_member(config_of(node), "group");
  return group && matches_wildcards(query.value, *group);
}

bool by_access(const SelectableNode& node, const Query& query) {
  return is_kind(node, NodeKind::kModel) &&
         text_member(config_of(node), "access").value_or("protected") == query.value;
}

bool by_version(const SelectableNode& selectable, const Query& query) {
  if (!is_kind(selectable, NodeKind::kModel)) return false;
  const Node& node = *selectable.node;
  if (node.version.empty()) return query.value == "none";
  if (node.version == node.latest_version) return query.value == "latest";
  return query.value == (is_older_version(node.version, node.latest_version) ? "old" : "prerelease");
}

bool is_generic_test(const SelectableNode& node) {
  return is_kind(node, NodeKind::kTest) && node.node->declaration;
}

bool by_test_type(const SelectableNode& node, const Query& query) {
  if (is_kind(node, NodeKind::kUnitTest)) return query.value == "unit";
  if (!is_kind(node, NodeKind::kTest)) return false;
  return query.value == "data" || (is_generic_test(node) ? query.value == "generic" || query.value == "schema"
                                                         : query.value == "singular");
}

bool by_test_name(const SelectableNode& node, const Query& query) {
  if (is_kind(node, NodeKind::kUnitTest)) return matches_wildcards(query.value, node.node->name.text());
  const Json* const metadata =
      is_generic_test(node) ? find_member(*node.node->details, "test_metadata") : nullptr;
  return metadata != nullptr && matches_wildcards(query.value, text_member(*metadata, "name").value_or(""));
}

struct Method {
  std::string_view name;
  bool (*matches)(const SelectableNode&, const Query&);
};

constexpr std::array kMethods = {
    Method{"access", by_access},
    Method{"config", by_config},
    Method{"exposure", by_name_of<NodeKind::kExposure>},
    Method{"file", by_file},
    Method{"fqn", by_fqn},
    Method{"function", by_name_of<NodeKind::kFunction>},
    Method{"group", by_group},
    Method{"metric", by_name_of<NodeKind::kMetric>},
    Method{"package", by_package},
    Method{"path", by_path},
    Method{"resource_type", by_resource_type},
    Method{"saved_query", by_name_of<NodeKind::kSavedQuery>},
    Method{"semantic_model", by_name_of<NodeKind::kSemanticModel>},
    Method{"source", by_source},
    Method{"tag", by_tag},
    Method{"test_name", by_test_name},
    Method{"test_type", by_test_type},
    Method{"unit_test", by_name_of<NodeKind::kUnitTest>},
    Method{"version", by_version},
};

std::string unknown_method(std::string_view name) {
  if (name == "state" || name == "result" || name == "source_status") {
    return formatted("the selector method `{}` needs the artifacts of a dbt run, which are not read", name);
  }
  SpellingSuggester suggester(name);
  for (const Method& method : kMethods) suggester.offer(method.name);
  return formatted("there is no selector method `{}`{}{}", name, suggester.best().empty() ? "" : "; ",
                   suggester.help());
}

/// Only the root project's paths are the same within the package as within the project.
Name root_package_of(std::span<const SelectableNode> nodes) {
  for (const SelectableNode& selectable : nodes) {
    const Node* const node = selectable.node;
    if (node != nullptr && node->original_file_path() == node->path) return node->package;
  }
  return {};
}

}  // namespace

std::expected<std::vector<bool>, std::string> match_criterion(const Criterion& criterion,
                                                              std::span<const SelectableNode> nodes) {
  const std::vector<std::string_view> words = split(criterion.method, '.');
  const auto method = std::ranges::find(kMethods, words.front(), &Method::name);
  if (method == kMethods.end()) return std::unexpected(unknown_method(words.front()));

  Query query{.value = criterion.value,
              .parts = split(criterion.value, '.'),
              .arguments = {words.begin() + 1, words.end()},
              .root_package = root_package_of(nodes)};
  std::string path = criterion.value;
  std::ranges::replace(path, '\\', '/');
  path = join_paths("", path);
  query.path.add("/" + (path.empty() ? "*" : path));

  std::vector<bool> matched(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) matched[i] = method->matches(nodes[i], query);
  return matched;
}

bool names_a_kind(const Criterion& criterion) {
  return criterion.method == "test_type" || criterion.method == "resource_type";
}

}  // namespace headwater::project
