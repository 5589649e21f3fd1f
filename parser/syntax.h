#pragma once

#include <string_view>

namespace headwater::parser {

/// A dialect's quoting, keywords, precedence and grammatical features, read from parser/dialects/.
class Syntax;

/// By a dialect's own name (`databricks`, not `spark`), or null. Loads it at first use, from any thread, for
/// good.
const Syntax* find_syntax(std::string_view dialect);

/// The same, with what transpiled.txt adds.
const Syntax* find_transpiled_syntax(std::string_view dialect);

/// Whether `name` must be quoted to serve as a column's name: it is reserved, or not a plain word.
bool needs_quotes(const Syntax& syntax, std::string_view name);

/// The character that quotes a name: `"`, or a backtick.
char name_quote(const Syntax& syntax);

/// Whether the newest release of the engine takes `()` and `x in ()`.
bool takes_empty_tuples(const Syntax& syntax);

}  // namespace headwater::parser
