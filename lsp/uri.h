#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace headwater::lsp {

/// The absolute path, with `/` and an upper-case drive letter. Nothing unless it is a `file:` URI.
std::optional<std::string> path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);

/// Of two absolute paths. The result may start with `../`.
std::string relative_path(std::string_view path, std::string_view folder);

}  // namespace headwater::lsp
