#pragma once

#include <memory>
#include <vector>

#include "base/diagnostic.h"
#include "base/hash.h"
#include "frontends/dbt/project.h"

namespace headwater::dbt {

struct Adapter;
class ConstantMacros;
class Macros;
class Materializations;
class SharedValues;

/// What every template of a dbt project can use: macros, variables, the target and the adapter. Immutable and
/// safe to share between threads.
class Library {
 public:
  /// Works in parallel, in the caller's oneTBB arena. The macros of files that `previous` holds too are not
  /// parsed again; `previous` need not outlive this.
  explicit Library(ProjectPtr project, const Library* previous = nullptr);
  /// For a revision of the project of `earlier`, whose settings and variables are the same.
  Library(const Library& earlier, ProjectPtr revised);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  const Project& project() const { return *project_; }
  /// The faults in macro files.
  const std::vector<Diagnostic>& diagnostics() const;

  const Adapter& adapter() const { return *adapter_; }
  const Macros& macros() const { return *macros_; }
  const Materializations& materializations() const { return *materializations_; }
  const ConstantMacros& constant_macros() const { return *constant_macros_; }
  const SharedValues& values() const { return *values_; }
  /// See `ReadKind::kSettings`.
  Fingerprint settings() const { return settings_; }

 private:
  ProjectPtr project_;
  const Adapter* adapter_;
  std::shared_ptr<const Macros> macros_;
  std::shared_ptr<const Materializations> materializations_;
  std::shared_ptr<const ConstantMacros> constant_macros_;
  std::shared_ptr<const SharedValues> values_;
  Fingerprint settings_;
};

using LibraryPtr = std::shared_ptr<const Library>;

}  // namespace headwater::dbt
