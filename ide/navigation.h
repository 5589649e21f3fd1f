#pragma once

#include <optional>
#include <vector>

#include "ide/analysis.h"
#include "ide/symbol.h"

namespace headwater::ide {

/// For a column, the nearest place upstream where it is written, past any star.
std::optional<Location> find_definition(Analysis& analysis, const Cursor& cursor);

/// Sorted. For a column, every use of its name from its origin down, in SQL and in YAML.
std::vector<Location> find_references(Analysis& analysis, const Cursor& cursor, bool with_definition);
std::vector<Location> find_references(Analysis& analysis, const Symbol& symbol, bool with_definition);

/// The references within the cursor's own file.
std::vector<Location> find_highlights(Analysis& analysis, const Cursor& cursor);

/// Each `ref`, `source` or table name that means the relation, sorted.
std::vector<Location> relation_mentions(Analysis& analysis, const lineage::Relation& relation);
std::vector<Location> relation_mentions_in(Analysis& analysis, const lineage::Relation& relation,
                                           const SourceFilePtr& file);

/// A relation's name where it is declared, or the start of its file. It may have no file.
Location declaration_of(const lineage::Relation& relation);

}  // namespace headwater::ide
