#include "frontends/dbt/project.h"
#include "jinja/macro_file.h"

#include <algorithm>

namespace headwater::dbt {

std::optional<UnknownReason> Project::excuse_for_missing(const Reference& reference) const {
  const Name owner = reference.is_source() ? Name() : reference.scope;
  if (!owner.empty() && std::ranges::contains(mesh_projects, owner)) return UnknownReason::kMissingPackage;
  const auto mentions_name = [&](const SourceFilePtr& file) {
    // The text of a file that could not be read may be anything.
    return file->text().empty() || file->text().contains(reference.name.text());
  };
  if (std::ranges::any_of(broken_files, mentions_name)) return UnknownReason::kEarlierError;
  if (!missing_packages.empty() && (owner.empty() || find_package(owner) == nullptr))
    return UnknownReason::kMissingPackage;
  return std::nullopt;
}

Location template_in(const SourceFilePtr& file, const Node& node) {
  if (file == node.sql.file || node.language != Language::kSql || !node.sql.file || node.declaration)
    return node.sql;
  if (node.kind != NodeKind::kSnapshot) return {file, file->whole()};
  for (const jinja::Block& block : jinja::split_blocks(file).blocks) {
    if (block.kind == jinja::BlockKind::kSnapshot && block.name == node.name) return block.body;
  }
  return {};
}

}  // namespace headwater::dbt
