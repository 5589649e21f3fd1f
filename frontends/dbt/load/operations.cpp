#include "frontends/dbt/load/operations.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "frontends/dbt/hooks.h"
#include "frontends/dbt/project.h"

namespace headwater::dbt {
namespace {

/// One hook may stand for a list of them.
std::span<const YamlNode> listed_hooks(const PackageLayout& package, Moment moment) {
  const YamlNode& hooks = package.document->root[operation_key(moment)];
  return hooks.is_scalar() ? std::span(&hooks, 1) : hooks.items();
}

}  // namespace

std::optional<ResourceFile> operations_file(const PackageLayout& package) {
  static const std::string no_folder;
  if (listed_hooks(package, Moment::kBefore).empty() && listed_hooks(package, Moment::kAfter).empty())
    return std::nullopt;
  return ResourceFile{&package, FileRole::kOperations, package.document->file->path(), &no_folder,
                      kDbtProjectFile.size()};
}

Declarations read_operations(const ResourceFile& file) {
  const PackageLayout& package = *file.package;
  Declarations declared;
  for (const Moment moment : {Moment::kBefore, Moment::kAfter}) {
    for (std::size_t index = 0; const YamlNode& hook : listed_hooks(package, moment)) {
      const std::string name = formatted("{}-{}-{}", package.name.text(), operation_key(moment), index++);
      Node node = make_node(file, NodeKind::kOperation, name, "hooks");
      node.definition = {package.document->file, hook.content()};
      Json config = Json::object();
      config["tags"].push_back(operation_key(moment));
      config[hook_key(moment)].push_back(hook.text());
      node.config = share(std::move(config));
      declared.nodes.push_back(std::move(node));
    }
  }
  return declared;
}

}  // namespace headwater::dbt
