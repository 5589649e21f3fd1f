#pragma once

#include <expected>
#include <unordered_map>

#include "frontends/dbt/load/schemas.h"

namespace headwater::dbt {

using CatalogSchemas = std::unordered_map<Name, semantic::SchemaPtr>;

/// The tables of a `catalog.json` that `dbt docs generate` wrote, by node id.
std::expected<CatalogSchemas, Diagnostic> read_catalog(const SourceFilePtr& file, SchemaMaker& schemas);

}  // namespace headwater::dbt
