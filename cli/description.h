#pragma once

#include <iosfwd>
#include <string_view>
#include <vector>

#include "cli/analysis.h"
#include "cli/terminal_text.h"
#include "lineage/index.h"

namespace headwater::cli {

/// A subject that starts so asks for the columns with a tag.
inline constexpr std::string_view kTagPrefix = "tag:";

/// Whether they are given it or inherit it. Sorted.
std::vector<lineage::ColumnId> columns_tagged(const lineage::Graph& graph, std::string_view tag);

/// What there is to know of `RELATION`, `RELATION.COLUMN` or `tag:NAME`, for people. Fails if nothing has
/// that name.
Result<void> write_description(std::ostream& out, const Painter& paint, const Analysis& analysis,
                               const lineage::Index& index, std::string_view subject);

}  // namespace headwater::cli
