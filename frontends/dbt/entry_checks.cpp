#include "frontends/dbt/entry_checks.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "base/format.h"
#include "base/spelling.h"
#include "frontends/dbt/render/macros.h"
#include "frontends/dbt/shape/validator.h"
#include "project/findings.h"

namespace headwater::dbt {
namespace {

using Entry = Entries::Entry;

/// Tells the entries of one package that have the same name.
class Repeats {
 public:
  /// `what` ends the message.
  void check(const Entry& entry, std::string_view kind, std::string_view what,
             std::vector<Diagnostic>& found) {
    const auto [first, is_new] = seen_.try_emplace(combine(entry.package.hash(), entry.name.hash()), &entry);
    if (is_new || has_hole(entry.name.text())) return;
    found.push_back({.rule = rules::kInvalidProject,
                     .location = entry.location,
                     .message = formatted("the {} `{}` is {}", kind, entry.name.text(), what),
                     .related = {{"the first entry is here", first->second->location}}});
  }

 private:
  std::unordered_map<Fingerprint, const Entry*> seen_;
};

Diagnostic no_such_macro(const Macros& macros, const Entry& entry) {
  SpellingSuggester suggester(entry.name.text());
  if (const Macros::Table* const own = macros.table_of(entry.package)) {
    for (const Name name : std::views::keys(*own)) suggester.offer(name.text());
  }
  const bool is_test = macros.find_in(entry.package, Name("test_" + entry.name.str())).macro != nullptr;
  return {
      kStaleYamlEntry, entry.location, formatted("there is no macro `{}` for this entry", entry.name.text()),
      is_test ? formatted("a generic test is described as `test_{}`", entry.name.text()) : suggester.help()};
}

void check_macros(const Library& library, std::vector<Diagnostic>& found) {
  Repeats repeats;
  for (const Entry& entry : library.project().entries.macros) {
    const Macros::Meaning meaning = library.macros().find_in(entry.package, entry.name);
    if (meaning.macro != nullptr) {
      repeats.check(entry, "macro", "described twice", found);
      found.insert(found.end(), entry.refusals.begin(), entry.refusals.end());
    } else if (meaning.kind == Macros::Meaning::Kind::kNothing && entry.package == library.project().name &&
               !has_hole(entry.name.text())) {
      found.push_back(no_such_macro(library.macros(), entry));
    }
  }
}

}  // namespace

std::optional<Diagnostic> refusal_of_group(const Project& project, const Discovery& discovery) {
  const std::string group = text_member(*discovery.config, "group").value_or("");
  if (group.empty() || has_hole(group)) return std::nullopt;
  // dbt takes a group of any package.
  SpellingSuggester suggester(group);
  for (const Entry& declared : project.entries.groups) {
    if (declared.name == group || has_hole(declared.name.text())) return std::nullopt;
    suggester.offer(declared.name.text());
  }
  if (project.excuse_for_missing({.name = Name(group)})) return std::nullopt;
  return Diagnostic{
      .rule = discovery.enabled == Enabled::kYes ? shape::kInvalidConfig : as_warning(shape::kInvalidConfig),
      .message = formatted("there is no group `{}`", group),
      .help = suggester.best().empty() ? "declare it under `groups` in a YAML file" : suggester.help()};
}

std::vector<Diagnostic> check_entries(const Manifest& manifest) {
  std::vector<Diagnostic> found;
  for (const ManifestNode& entry : manifest.nodes()) {
    for (Diagnostic refusal : entry.node->refusals) {
      if (entry.discovery->enabled == Enabled::kMaybe) refusal.rule = as_warning(refusal.rule);
      found.push_back(std::move(refusal));
    }
    // The rule `invalid-config` sees to the groups of the other nodes.
    if (entry.node->kind < NodeKind::kSemanticModel) continue;
    if (std::optional<Diagnostic> refusal =
            refusal_of_group(manifest.library().project(), *entry.discovery)) {
      refusal->location = entry.node->definition;
      found.push_back(std::move(*refusal));
    }
  }
  Repeats groups;
  for (const Entry& entry : manifest.library().project().entries.groups)
    groups.check(entry, "group", "declared twice", found);
  check_macros(manifest.library(), found);
  return found;
}

}  // namespace headwater::dbt
