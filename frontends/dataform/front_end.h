#pragma once

#include "engine/front_end.h"

namespace headwater::dataform {

/// A Dataform project: SQLX and JavaScript under `definitions/`, with `includes/` and packages.
engine::Registration registration();

}  // namespace headwater::dataform
