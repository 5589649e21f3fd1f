#pragma once

#include <string_view>

#include "semantic/types/type.h"

namespace headwater::semantic {

class Dialect;

bool could_be_json(std::string_view text);

/// The type that `{"id": "INTEGER", "tags": ["VARCHAR"]}` describes.
Type type_of_json_schema(const Dialect& dialect, std::string_view text);

}  // namespace headwater::semantic
