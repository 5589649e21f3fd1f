#pragma once

#include <string_view>
#include <vector>

#include "parser/ast_node.h"
#include "parser/syntax.h"

namespace headwater::parser {

/// Each run of names that dots follow, such as the `main.orders.` of `main.orders.id`. It only cuts the text
/// into tokens, so that may be a template.
std::vector<std::vector<ast::Identifier>> find_qualifiers(std::string_view text, const Syntax& syntax);

}  // namespace headwater::parser
