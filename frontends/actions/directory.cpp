#include "frontends/actions/directory.h"

#include <algorithm>

#include "base/format.h"

namespace headwater::actions {

Directory::Directory(std::span<const engine::OutlinePtr> files, Name catalog)
    : catalog_(catalog.lower()), fingerprint_(catalog_.hash()) {
  std::unordered_map<Name, const Action*> by_id;
  std::vector<Name> built;
  for (engine::InputIndex input = 0; input < files.size(); ++input) {
    for (const Action& action : static_cast<const ActionFile&>(*files[input]).actions) {
      if (const auto [first, is_new] = by_id.try_emplace(action.id, &action); !is_new) {
        duplicates_.push_back({rules::kDuplicateModel,
                               action.location,
                               formatted("`{}` is defined twice", action.id.text()),
                               "",
                               {{"it is also defined here", first->second->location}}});
        continue;
      }
      const std::span<const Name> address = action.address;
      if (!address.empty())
        by_last_part_[address.back()].push_back(static_cast<engine::RelationIndex>(entries_.size()));
      entries_.push_back({&action, input});
      if (address.size() < 2 || action.kind > lineage::RelationKind::kSeed) continue;
      built_schemas_.insert(address[address.size() - 2]);
      built.push_back(address.back());
      fingerprint_ += action.id.hash();
    }
  }
  suggester_.emplace(std::move(built));
  for (const Entry& entry : entries_) {
    for (const project::QualifiedName& table : entry.action->altered_tables) {
      if (const std::optional<engine::RelationIndex> altered = find(table))
        entries_[*altered].is_altered = true;
    }
  }
}

/// A name with a catalog may be of another database's table, unless that is known to be the project's.
bool Directory::means(std::span<const Name> written, std::span<const Name> address) const {
  if (!project::are_compatible(written, address)) return false;
  if (written.size() == address.size()) return true;
  if (written.size() == 3 && address.size() == 2) return written.front() == catalog_;
  return written.size() == 2 && address.size() == 3 && (catalog_.empty() || address.front() == catalog_);
}

std::optional<engine::RelationIndex> Directory::find(std::span<const Name> name) const {
  const auto named = name.empty() ? by_last_part_.end() : by_last_part_.find(name.back());
  if (named == by_last_part_.end()) return std::nullopt;
  std::optional<engine::RelationIndex> found;
  for (const engine::RelationIndex index : named->second) {
    const project::QualifiedName& address = entries_[index].action->address;
    if (std::ranges::equal(name, address)) return index;
    if (!found && means(name, address)) found = index;
  }
  return found;
}

std::string Directory::help_for(std::span<const Name> name) const {
  const bool is_in_catalog = name.size() == 2 || (name.size() == 3 && name.front() == catalog_);
  return is_in_catalog && built_schemas_.contains(name[name.size() - 2]) ? suggester_->help_for(name.back())
                                                                         : "";
}

Fingerprint Directory::fingerprint(Name last_part) const {
  Fingerprint all = catalog_.hash();
  const auto named = by_last_part_.find(last_part);
  if (named == by_last_part_.end()) return all;
  for (const engine::RelationIndex index : named->second) {
    const Action& action = *entries_[index].action;
    all = combine(combine(all, action.id.hash()), std::to_underlying(action.kind));
  }
  return all;
}

}  // namespace headwater::actions
