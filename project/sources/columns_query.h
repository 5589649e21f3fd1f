#pragma once

#include <span>
#include <string>

#include "project/sources/information_schema.h"
#include "project/sources/source_tables.h"

namespace headwater::project {

/// Whether enough is known of where the source lies for a query to find it.
bool can_be_listed(const Source& source, const InformationSchema& view);

/// One query that lists the columns of the sources, of which there is at least one and each `can_be_listed`.
/// It has no comment and no semicolon, so that it can stand inside a `COPY`.
std::string columns_query(std::span<const Source> sources, const InformationSchema& view);

}  // namespace headwater::project
