#pragma once

#include <string>
#include <string_view>

#include "jinja/macro_file.h"
#include "semantic/types/type.h"

namespace headwater::ide {

/// `INTEGER not null`, or `unknown`.
std::string describe_type(semantic::Type type);
/// `cents_to_dollars(amount, scale=2)`, as its definition has it.
std::string describe_macro(const jinja::Macro& macro);

}  // namespace headwater::ide
