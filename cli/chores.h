#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/analysis.h"
#include "cli/saved_file.h"
#include "ide/properties.h"
#include "ide/rename.h"
#include "lineage/index.h"

// What `rename`, `yaml` and the MCP server do to a project's files. The analysis needs an inspector.
namespace headwater::cli {

/// `subject` is `RELATION.COLUMN`, or the name of a model, a macro or a variable. It fails if there is no
/// such thing, which is not the same as a refusal.
Result<ide::Renaming> plan_rename(const Analysis& analysis, const lineage::Index& index,
                                  std::string_view subject, std::string_view new_name);

Result<ide::PropertyUpdate> plan_properties(const Analysis& analysis, const ide::PropertyRequest& request);

/// Sorted by path.
Result<std::vector<SavedFile>> files_to_change(const Analysis& analysis, const ide::Changes& changes);

/// Prints the diff, writes the files if that is wanted, and says on stderr how many there are.
Result<void> carry_out(const Analysis& analysis, const ide::Changes& changes, bool writes, Console& console);

inline Parameter write_parameter(bool& target) {
  return {"--write", "", "Change the files, and do not only print the diff", &target};
}

}  // namespace headwater::cli
