#pragma once

#include <iosfwd>

#include "cli/console.h"
#include "lineage/diff.h"

namespace headwater::cli {

// `with_selector` adds what to rebuild, which only a dbt project can be told.

void write_changes_as_text(Channel& out, const lineage::Diff& diff, bool with_selector);
/// Short enough for a pull-request comment.
void write_changes_as_markdown(std::ostream& out, const lineage::Diff& diff, bool with_selector);
void write_changes_as_json(std::ostream& out, const lineage::Diff& diff);

}  // namespace headwater::cli
