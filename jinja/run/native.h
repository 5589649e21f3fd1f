#pragma once

#include "jinja/value.h"

namespace headwater::jinja {

/// What a lone printed value stands for in YAML: a string marked by `as_native`, `as_bool` or `as_number` is
/// read as a Python literal. Fails if that gives no bool or no number where one was asked for.
Value native_value(const Value& printed);

}  // namespace headwater::jinja
