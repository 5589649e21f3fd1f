#include "semantic/types/modes.h"

#include "semantic/types/supertype.h"

namespace headwater::semantic {

TypeError only_in_ansi_mode(TypeError error) {
  error.rule.severity = Severity::kWarning;
  error.message += " in ANSI mode";
  error.help += error.help.empty() ? "" : "; ";
  error.help += "if the warehouse runs without it, set `ansi_mode: false` in headwater.yml";
  return error;
}

Type type_in_either_mode(Type strict, Type lenient) {
  if (strict.is_unknown()) return strict;
  return agreement(strict, lenient).value_or(Type::unknown(UnknownReason::kUnsetVariable));
}

}  // namespace headwater::semantic
