#pragma once

#include "semantic/catalog/function.h"

namespace headwater::semantic {

/// What one CREATE FUNCTION declares. `declare_function` joins those of the same name.
struct UserFunction {
  FunctionKind kind = FunctionKind::kScalar;
  UserSignature signature;
};

}  // namespace headwater::semantic
