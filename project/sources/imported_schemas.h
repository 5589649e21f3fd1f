#pragma once

#include <mutex>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/hash.h"
#include "project/sources/imported_tables.h"
#include "semantic/schema.h"

namespace headwater::semantic {
class Dialect;
}

namespace headwater::project {

/// The help for a column that an imported table lacks.
inline constexpr std::string_view kImportAgain = "if the column is new, run `headwater sources import` again";

/// Gives the tables that a project reads their imported columns. Any thread may ask.
class ImportedSchemas {
 public:
  explicit ImportedSchemas(ImportedTables imported);

  const ImportedTables& tables() const { return imported_; }

  /// The table that was imported for the relation `id`, or else the only one at its address. May be null.
  const ListedTable* find(Name id, const TableAddress& address) const;
  /// Closed. The types of an import for another dialect are unknown.
  semantic::Schema schema_of(const ListedTable& table, const semantic::Dialect& dialect) const;
  /// Of all the tables that have this name, which is in lower case.
  Fingerprint fingerprint(Name name) const;

 private:
  semantic::Type type_of(const std::string& text, const semantic::Dialect& dialect) const;

  ImportedTables imported_;
  std::unordered_map<Name, std::vector<const ListedTable*>> by_name_;
  mutable std::mutex mutex_;
  mutable StringMap<semantic::Type> types_;
};

}  // namespace headwater::project
