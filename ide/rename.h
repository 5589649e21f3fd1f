#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "ide/edits.h"
#include "ide/symbol.h"

namespace headwater::ide {

/// Or why nothing may be changed. That names every place which is in the way, each on a line of its own.
using Renaming = std::expected<Changes, std::string>;

/// The name that renaming at the cursor would change, or why it cannot.
std::expected<Location, std::string> prepare_rename(Analysis& analysis, const Cursor& cursor);

/// Renames a column, a CTE, an alias, a model, a macro or a variable. It refuses unless it can reach every
/// use, and every name then means what it does now. A column that comes from a source or a seed gets an alias
/// where it is first selected. The snapshot must hold the newest text of every file.
Renaming rename(Analysis& analysis, const Symbol& symbol, std::string_view new_name, const WhatIf& what_if);
Renaming rename(Analysis& analysis, const Cursor& cursor, std::string_view new_name, const WhatIf& what_if);

/// What must change when a model's or a seed's file is renamed: each `ref` to it, and its name in YAML.
Renaming rename_file(Analysis& analysis, const std::string& old_path, const std::string& new_path);

/// Of `rename`, for a model, a seed, a macro or a variable.
Renaming rename_template_name(Analysis& analysis, const Symbol& symbol, std::string_view new_name,
                              const WhatIf& what_if);

}  // namespace headwater::ide
