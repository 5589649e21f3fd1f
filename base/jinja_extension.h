#pragma once

#include <string_view>

#include "base/text.h"

namespace headwater {

/// `a.sql.j2` gives `a.sql`, and so do `a.sql.jinja` and `a.sql.jinja2`. Only SQL and Markdown have such
/// names.
inline std::string_view without_jinja_extension(std::string_view path) {
  for (const std::string_view extension : {".j2", ".jinja", ".jinja2"}) {
    if (!ends_with_ignoring_case(path, extension)) continue;
    const std::string_view rest = path.substr(0, path.size() - extension.size());
    if (ends_with_ignoring_case(rest, ".sql") || ends_with_ignoring_case(rest, ".md")) return rest;
  }
  return path;
}

}  // namespace headwater
