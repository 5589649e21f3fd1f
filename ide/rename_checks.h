#pragma once

#include <optional>
#include <span>
#include <string>

#include "ide/family.h"
#include "ide/rename.h"

namespace headwater::ide {

/// Why a rename must not be made, with the place.
using Refusal = std::optional<std::string>;

/// `models/a.sql:3:7`.
std::string describe_place(const Location& location);

/// Whether the name may be used where the edits do not reach: in a macro's output, a partial model, a branch
/// that was not rendered, a string in the template or an installed package.
Refusal find_unreached_use(Analysis& analysis, const Family& family, Name old_name,
                           std::span<const TextEdit> edits);
/// Whether the new name is taken where a member of the family stands.
Refusal find_collision(const Family& family, Name new_name);
/// Whether the edits would give the project an error that it does not have.
Refusal find_new_error(Analysis& analysis, std::span<const TextEdit> edits, const WhatIf& what_if);

}  // namespace headwater::ide
