#pragma once

#include <span>
#include <string_view>

#include "cli/console.h"
#include "project/sources/import.h"

namespace headwater::cli {

/// Says which sources were matched and which were not, and what changed. `file` is where they were written.
void write_import_report(Channel& out, std::span<const project::SourceChange> changes, std::string_view file);
/// Only the part about those that were not matched.
void write_unmatched(Channel& out, std::span<const project::SourceChange> changes);

}  // namespace headwater::cli
