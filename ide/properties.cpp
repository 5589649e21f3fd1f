#include "ide/properties.h"

#include <algorithm>
#include <unordered_set>

#include "base/format.h"
#include "ide/navigation.h"
#include "ide/template_support.h"

namespace headwater::ide {
namespace {

/// The models whose changes may have caused the finding: the one that it is about, or else all in its file,
/// or else those that the file's models read.
std::vector<Name> suspects_of(const Diagnostic& finding, const PropertyUpdate& update, Analysis& after) {
  const std::string& path = finding.location.file->path();
  const project::Node* owner = after.node_described_at(path, finding.location.span.begin);
  for (const project::NodePosition position :
       owner == nullptr ? after.project().nodes_in(path) : std::span<const project::NodePosition>())
    owner = after.project().nodes[position].get();
  const lineage::Relation* const relation =
      owner == nullptr ? nullptr : after.snapshot().find_relation(owner->id);

  std::vector<Name> own;
  std::vector<Name> near;
  for (const auto& [id, yaml] : update.models) {
    if (owner != nullptr && id == owner->id) own.push_back(id);
    if (yaml == path || (relation != nullptr && std::ranges::contains(relation->depends_on, id)))
      near.push_back(id);
  }
  return own.empty() ? near : own;
}

using Harm = std::vector<std::pair<Name, std::string>>;

/// The models whose changes would do harm, each with the reason. It fails for harm that is no one model's.
std::expected<Harm, std::string> find_harm(const Analysis& analysis, const PropertyUpdate& update,
                                           const WhatIf& what_if) {
  Harm harm;
  const Overlays changed = changed_files(update.changes, *analysis.files());
  if (changed.empty()) return harm;
  const engine::SnapshotPtr snapshot = what_if(changed);
  if (!snapshot) return std::unexpected("the project would no longer load");
  Analysis after(snapshot, overlay_files(changed, analysis.files()));
  const std::vector<Diagnostic> added = added_findings(analysis.snapshot(), *snapshot);
  for (const Diagnostic& finding : added) {
    for (const Name id : suspects_of(finding, update, after))
      harm.emplace_back(id, "the update would bring a finding: " + finding.message);
  }
  if (!harm.empty()) return harm;
  if (!added.empty())
    return std::unexpected(formatted("the update would bring a finding in {}: {}",
                                     added[0].location.file->path(), added[0].message));
  for (const auto& [id, path] : update.models) {
    const project::Node* const node = after.node(id);
    if (node == nullptr || !node->properties.file)
      harm.emplace_back(id, formatted("dbt would not read {}", path));
  }
  return harm;
}

}  // namespace

std::expected<PropertyUpdate, std::string> update_properties(Analysis& analysis, PropertyRequest request,
                                                             const WhatIf& what_if) {
  if (analysis.templates() == nullptr)
    return std::unexpected("only a dbt project describes its models in YAML");
  std::unordered_set<Name> left_out;
  std::vector<PropertyUpdate::Remainder> reasons;
  request.is_selected = [&left_out, is_asked_for = request.is_selected](const lineage::Relation& model) {
    return is_asked_for(model) && !left_out.contains(model.id);
  };
  for (;;) {
    PropertyUpdate update = analysis.templates()->update_properties(analysis, request);
    const std::expected<Harm, std::string> harm = find_harm(analysis, update, what_if);
    if (!harm) return std::unexpected(harm.error());
    if (harm->empty()) {
      std::ranges::move(reasons, std::back_inserter(update.remainders));
      return update;
    }
    for (const auto& [id, why] : *harm) {
      const lineage::Relation& model = *analysis.snapshot().find_relation(id);
      if (left_out.insert(id).second)
        reasons.push_back({declaration_of(model),
                           formatted("the YAML of `{}` is left as it is, since {}", model.name.text(), why)});
    }
  }
}

}  // namespace headwater::ide
