#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/diagnostic.h"
#include "base/hash.h"
#include "base/name.h"
#include "frontends/dbt/project.h"
#include "jinja/macro_file.h"

namespace headwater::dbt {

struct Adapter;

/// The package of the macros that come with dbt.
Name builtin_package();

/// The macros of a project, of its packages and of dbt itself, and the order in which dbt searches them.
class Macros {
 public:
  using Table = std::unordered_map<Name, const jinja::Macro*>;

  /// What a name means before dbt's own functions and values get a turn.
  struct Meaning {
    enum class Kind : std::uint8_t {
      kNothing,
      kMacro,
      kPackage,
      kNotRun,  ///< One of dbt's own macros whose result we cannot give.
      kBroken,  ///< A macro whose fault has been reported.
    };

    Kind kind = Kind::kNothing;
    const jinja::Macro* macro = nullptr;

    Fingerprint fingerprint() const;
  };

  Macros(const Project& project, const Adapter& adapter, const Macros* previous);
  ~Macros();

  /// A bare name in a node of `package`, or in any macro that such a node calls.
  Meaning find_global(Name package, Name name) const;
  /// `package.name`.
  Meaning find_in(Name package, Name name) const;
  /// Null unless the package has macros.
  const Table* table_of(Name package) const;
  /// The names that `find_global` knows, sorted.
  std::vector<Name> global_names(Name package) const;
  Fingerprint names_fingerprint() const { return names_fingerprint_; }

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  struct File;

  void add(const File& file, bool is_root);
  Meaning find_defined(Name package, Name name) const;

  Name root_;
  /// The macros that dbt and the adapter have, and we do not define.
  std::shared_ptr<const StringSet> not_run_;
  const Adapter* adapter_;
  std::vector<std::shared_ptr<const File>> files_;
  std::unordered_map<Name, Table> packages_;
  std::unordered_set<const jinja::Macro*> broken_;
  std::vector<const File*> broken_files_;
  Fingerprint names_fingerprint_ = 0;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace headwater::dbt
