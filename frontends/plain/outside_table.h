#pragma once

#include "engine/view.h"
#include "project/sources/imported_schemas.h"

namespace headwater::plain {

/// One that the project does not make. It has a schema if it was imported.
semantic::TableAnswer find_outside_table(const project::ImportedSchemas& imported,
                                         const semantic::Dialect& dialect, const semantic::ObjectName& name,
                                         engine::View& view);

}  // namespace headwater::plain
