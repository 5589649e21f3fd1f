#pragma once

#include "jinja/object.h"
#include "project/render/members.h"

namespace headwater::project {

/// dbt's functions over plain data, such as `fromjson` and `zip`, which YAML can use too. Each gives an
/// unknown value where its input is not wholly known.
const Members<jinja::Native>& data_functions();

}  // namespace headwater::project
