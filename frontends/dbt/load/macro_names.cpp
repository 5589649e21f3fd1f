#include "frontends/dbt/load/macro_names.h"

#include <algorithm>

#include "frontends/dbt/render/builtins.h"
#include "jinja/macro_file.h"

namespace headwater::dbt {

bool MacroNames::contains(Name name, const Project& project, FileCache& files) const {
  // These belong to the context of a model or of a description.
  if (name == "doc" || std::ranges::contains(builtin_names(), name)) return false;
  if (name == "dbt" || project.find_package(name) != nullptr || !project.missing_packages.empty())
    return true;
  was_asked_ = true;
  std::call_once(read_, [&] {
    for (const std::string& path : paths_) {
      // The loader reports a file that cannot be read.
      const std::expected<SourceFilePtr, Diagnostic> file = files.read(path);
      if (!file) continue;
      for (const jinja::Block& block : jinja::split_blocks(*file).blocks) names_.insert(block.name);
    }
  });
  return names_.contains(name);
}

}  // namespace headwater::dbt
