#pragma once

#include <expected>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/overlay_files.h"
#include "ide/analysis.h"

namespace headwater::ide {

/// Analyses the project as it would be with these files. Null if it could not be analysed at all.
using WhatIf = std::function<engine::SnapshotPtr(const Overlays& changes)>;

/// Sorted by file and position, or why nothing may be changed.
using Edits = std::expected<std::vector<TextEdit>, std::string>;

/// The name that renaming at the cursor would change, or why it cannot.
std::expected<Location, std::string> prepare_rename(Analysis& analysis, const Cursor& cursor);

/// Renames a CTE, an alias or a column. It refuses unless it can reach every use, and every name then means
/// what it does now. A column that comes from a source or a seed gets an alias where it is first
/// selected. The snapshot must hold the newest text of every file.
Edits rename(Analysis& analysis, const Cursor& cursor, std::string_view new_name, const WhatIf& what_if);

/// What must change when a model's or a seed's file is renamed: each `ref` to it, and its entry in YAML.
Edits rename_file(Analysis& analysis, const std::string& old_path, const std::string& new_path);

}  // namespace headwater::ide
