#include "cli/reported_findings.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "base/file_source.h"

namespace headwater::cli {
namespace {

using lineage::Relation;

std::string_view file_of(const Relation& relation) {
  return relation.location.file ? relation.location.file->path() : std::string_view();
}

bool lies_in(std::string_view file, std::string_view part) { return file == part || is_below(file, part); }

/// The files of the relations, and of all that lies downstream of them.
std::set<std::string_view> files_reached(std::vector<const Relation*> pending,
                                         const engine::Snapshot& snapshot) {
  std::unordered_map<Name, std::vector<const Relation*>> children;
  for (const lineage::RelationPtr& relation : snapshot.relations) {
    for (const Name parent : relation->depends_on) children[parent].push_back(relation.get());
    if (!relation->same_as.empty()) children[relation->same_as].push_back(relation.get());
  }
  std::set<std::string_view> files;
  std::unordered_set<Name> seen;
  while (!pending.empty()) {
    const Relation& relation = *pending.back();
    pending.pop_back();
    if (!seen.insert(relation.id).second) continue;
    files.insert(file_of(relation));
    pending.insert(pending.end(), children[relation.id].begin(), children[relation.id].end());
  }
  return files;
}

}  // namespace

std::vector<Diagnostic> reported_findings(const Analysis& analysis) {
  const engine::Snapshot& snapshot = *analysis.snapshot;
  const std::vector<std::string>& parts = analysis.root.parts;
  if (parts.empty()) return snapshot.diagnostics;

  std::vector<const Relation*> named;
  bool may_break_anything = false;  // As a macro or a setting may.
  for (const std::string& part : parts) {
    const std::size_t before = named.size();
    for (const lineage::RelationPtr& relation : snapshot.relations) {
      if (lies_in(file_of(*relation), part)) named.push_back(relation.get());
    }
    may_break_anything = may_break_anything || named.size() == before;
  }
  const std::set<std::string_view> reached = files_reached(std::move(named), snapshot);
  std::set<std::string_view> defining;
  for (const lineage::RelationPtr& relation : snapshot.relations) defining.insert(file_of(*relation));

  const auto is_named = [&](const Location& place) {
    return place.file && std::ranges::any_of(parts, [&](const std::string& part) {
             return lies_in(place.file->path(), part);
           });
  };
  std::vector<Diagnostic> findings = snapshot.diagnostics;
  std::erase_if(findings, [&](const Diagnostic& finding) {
    // A stale column in YAML points at its model, and a restricted one at every model on its way.
    if (is_named(finding.location) ||
        std::ranges::any_of(finding.related, is_named, &Diagnostic::Related::location))
      return false;
    const std::string& file = finding.location.file->path();
    // A file that defines no relation, such as a contract's YAML or an INSERT, may depend on any.
    return !finding.is_error() || !(may_break_anything || reached.contains(file) || !defining.contains(file));
  });
  return findings;
}

}  // namespace headwater::cli
