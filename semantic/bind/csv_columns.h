#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// The columns that the header of a CSV file of the project names. Their types follow from all of its rows,
/// and so are unknown. Nothing if there is no such file, or if one of `options` may change the columns.
std::optional<Relation> csv_columns(Context& context, std::string_view path, Span span,
                                    std::span<const ast::Named> options = {});

}  // namespace headwater::semantic::binder
