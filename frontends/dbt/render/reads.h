#pragma once

#include <cstdint>
#include <vector>

#include "engine/reads.h"
#include "frontends/dbt/vocabulary.h"
#include "project/unset_variable.h"

namespace headwater::dbt {

class Library;
class Manifest;

/// What a template or a rule may ask about the rest of the project. The engine records these as keys, beside
/// the schemas that it hands out.
enum class ReadKind : std::uint8_t {
  // The library answers these, which are all that a discovery may ask.
  kSettings,  ///< The target, flags, quoting, dispatch order, packages and overridden materializations.
  kClock,
  kGlobal,       ///< What `name` means in a node of the package `scope`.
  kMacro,        ///< The macro `name` of the package `scope`.
  kMacroNames,   ///< Which macros there are.
  kVar,          ///< The variable `name` as the package `scope` sees it.
  kEnvironment,  ///< The environment variable `name`.
  // The manifest answers these.
  kNamedNodes,      ///< The nodes that `ref` or `source` may find by `name`.
  kTables,          ///< The nodes whose table is called `name`, in lower case.
  kNodeNames,       ///< Which nodes there are, and the broken files that may hide more.
  kEdges,           ///< Which node depends on which.
  kGraph,           ///< All that `graph` shows.
  kDeclaredSchema,  ///< The columns that the seed or source `name` has of itself.
  kGroups,          ///< The names of all groups.
  kDiscovery,       ///< All that parsing has found of the node whose id is `name`.
  kSeedRows,        ///< The text and the config of the seed `name`.
};

engine::Key key_of(ReadKind kind, Name scope = {}, Name name = {});

Fingerprint answer(const engine::Key& key, const Library& library);
Fingerprint answer(const engine::Key& key, const Manifest& manifest);

/// Collects what one rendering reads.
class ReadLog {
 public:
  /// `now` is what the clock reads in this rendering.
  ReadLog(engine::Reader& reader, std::int64_t now);

  void add(ReadKind kind, Name scope, Name name);
  void add_unset(UnsetVariable variable);
  std::int64_t read_clock();

  engine::Reader& reader() { return reader_; }
  bool has_read_clock() const { return has_read_clock_; }
  /// Of the macros and variables.
  Fingerprint code() const { return code_; }
  const std::vector<UnsetVariable>& unset_variables() const { return unset_; }

 private:
  engine::Reader& reader_;
  std::int64_t now_;
  bool has_read_clock_ = false;
  Fingerprint code_ = 0;
  std::vector<UnsetVariable> unset_;
};

}  // namespace headwater::dbt
