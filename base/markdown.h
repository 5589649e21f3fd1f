#pragma once

#include <string>
#include <string_view>

namespace headwater {

// Each of these shows `text` as it is, whatever markup it holds.

std::string markdown_text(std::string_view text);
/// For one line, outside a table.
std::string markdown_code(std::string_view text);
std::string markdown_block(std::string_view language, std::string_view text);

}  // namespace headwater
