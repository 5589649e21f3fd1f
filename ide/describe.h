#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jinja/macro_file.h"
#include "semantic/dialect.h"
#include "semantic/types/type.h"

namespace headwater::ide {

/// `INTEGER not null`, or `unknown`.
std::string describe_type(semantic::Type type);
/// "One row for each a and b". `show` writes a column's name.
std::string describe_grain(std::span<const Name> key, const std::function<std::string(Name)>& show);
/// The names of the dialect's types, as a cast takes them. Sorted.
std::vector<std::string> type_names(const semantic::Dialect& dialect);
/// A signature for each overload. None if the dialect has no such function.
std::vector<std::string> describe_function(const semantic::Dialect& dialect, std::string_view name);
/// Each as `name` or `name=default`.
std::vector<std::string> parameters_of(const jinja::Macro& macro);
/// `cents_to_dollars(amount, scale=2)`, as its definition has it.
std::string describe_macro(const jinja::Macro& macro);

}  // namespace headwater::ide
