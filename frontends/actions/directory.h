#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontends/actions/action.h"
#include "frontends/plain/table_suggester.h"

namespace headwater::actions {

/// A project's actions, and which one a name means. An action's position is that of its relation.
class Directory {
 public:
  struct Entry {
    const Action* action;
    engine::InputIndex input;
    bool is_altered = false;  ///< Some statement gives its table other columns.
  };

  /// `catalog` completes a name of two parts, and is empty if it is not known. The files must outlive this.
  Directory(std::span<const engine::OutlinePtr> files, Name catalog);

  std::span<const Entry> entries() const { return entries_; }
  std::optional<engine::RelationIndex> find(std::span<const Name> name) const;
  /// For a name in a schema that the project builds: "did you mean `orders`?", or empty.
  std::string help_for(std::span<const Name> name) const;

  /// Of all that `find` goes by for the names that end so, and of all that `help_for` does.
  Fingerprint fingerprint(Name last_part) const;
  Fingerprint fingerprint() const { return fingerprint_; }
  /// One for each action that has the name of an earlier one, and is left out.
  const std::vector<Diagnostic>& duplicates() const { return duplicates_; }

 private:
  bool means(std::span<const Name> written, std::span<const Name> address) const;

  Name catalog_;
  std::vector<Entry> entries_;
  std::unordered_map<Name, std::vector<engine::RelationIndex>> by_last_part_;
  std::unordered_set<Name> built_schemas_;
  std::optional<plain::TableSuggester> suggester_;
  Fingerprint fingerprint_ = 0;
  std::vector<Diagnostic> duplicates_;
};

}  // namespace headwater::actions
