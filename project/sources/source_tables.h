#pragma once

#include <span>
#include <string>
#include <vector>

#include "lineage/relation.h"
#include "project/project.h"
#include "project/sources/imported_tables.h"

namespace headwater::project {

/// A table that the project reads and does not build.
struct Source {
  Name id;
  std::string label;  ///< What the user calls it.
  /// As the engine stores names. The table's own name is empty too if it is not known.
  TableAddress address;
  bool names_database = false;  ///< Else the database is the target's, and another target may have another.
  bool is_selected = true;
};

/// The declared sources or, in a kind of project that declares none, the tables that nothing creates. Sorted
/// by id. `selected` goes by the position in `relations`.
std::vector<Source> list_sources(const Project& project, std::span<const lineage::RelationPtr> relations,
                                 const std::vector<bool>& selected);

/// Without the database if that is only the target's.
TableAddress address_of(const SourceTable& table, const semantic::Dialect& dialect);
/// Of a name in SQL, whose parts are as the engine stores them.
TableAddress address_of(std::span<const Name> parts);

}  // namespace headwater::project
