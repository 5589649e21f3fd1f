#pragma once

#include <string_view>

namespace headwater {

/// The file of environment variables. Only `FileSource::read_anywhere` gives it, and only from within the
/// repository.
inline constexpr std::string_view kDotenvFile = ".env";

/// Whether `FileSource::list_files` of `top` enters a folder of this name. Hidden folders are entered, as dbt
/// does, but not in a listing of the whole project, where they are those of tools.
bool is_entered(std::string_view name, std::string_view top);
/// Whether that listing has the file at `path`, which is relative to `top`.
bool is_listed(std::string_view path, std::string_view top);

}  // namespace headwater
