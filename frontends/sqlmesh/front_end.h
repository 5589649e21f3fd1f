#pragma once

#include "engine/front_end.h"

namespace headwater::sqlmesh {

/// A SQLMesh project: files of models under `models/`, with macros, audits and external models.
engine::Registration registration();

}  // namespace headwater::sqlmesh
