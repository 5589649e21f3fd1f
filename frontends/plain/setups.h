#pragma once

#include "frontends/plain/directory.h"
#include "lineage/setup.h"
#include "project/scan.h"

namespace headwater::plain {

/// What the statements say besides the queries that the lineage follows.
lineage::Setups list_setups(const Directory& directory, project::SqlLanguage language);

}  // namespace headwater::plain
