#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <mutex>
#include <optional>
#include "base/spelling.h"
#include "frontends/dbt/load/declarations.h"

namespace headwater::dbt {

/// The `{% docs %}` blocks of all packages.
class DocsBlocks {
 public:
  /// Reports a block whose name its package has already.
  void add(Name package, DocsBlock block, Findings& findings);
  /// From then on any name may be a block's: a package is missing, or a file could not be read.
  void allow_unknown_names() { allows_unknown_names_ = true; }

  /// Why `doc` finds nothing, or nothing if it may find a block. `package` is empty to search them all.
  std::optional<Diagnostic> refusal_of(Name package, Name name) const;
  /// Whether the text is just one `{{ doc('name') }}` that finds its block, as most are.
  bool is_one_call(std::string_view text, Name package) const;

  /// Replaces each `{{ doc('name') }}` in the descriptions of the node and its columns. Other Jinja stays.
  void fill_in(Node& node) const;

 private:
  struct Definition {
    Name package;
    Span name_span;
    Location body;
  };

  void fill_in(std::string& description, Name package) const;
  const Definition* find(std::string_view expression, Name package) const;

  std::unordered_map<Name, std::vector<Definition>> blocks_;
  bool allows_unknown_names_ = false;
  mutable std::once_flag spellings_made_;
  mutable SpellingIndex spellings_;
};

}  // namespace headwater::dbt
