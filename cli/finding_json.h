#pragma once

#include "base/diagnostic.h"
#include "base/json_writer.h"

namespace headwater::cli {

/// The members of one of the `diagnostics` of `check --format json`.
void write_finding(JsonWriter& json, const Diagnostic& finding);

}  // namespace headwater::cli
