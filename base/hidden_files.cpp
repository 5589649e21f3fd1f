#include "base/hidden_files.h"

#include <algorithm>

#include "base/file_source.h"
#include "base/text.h"

namespace headwater {

bool is_entered(std::string_view name, std::string_view top) {
  if (!name.starts_with('.')) return true;
  const bool holds_project = top.empty() || top.ends_with("..");
  return !holds_project && !equals_ignoring_case(name, ".git") && !name.starts_with(kDotenvFile);
}

bool is_listed(std::string_view path, std::string_view top) {
  return !file_name(path).starts_with('.') &&
         std::ranges::all_of(split(parent_path(path), '/'),
                             [&](std::string_view name) { return is_entered(name, top); });
}

}  // namespace headwater
