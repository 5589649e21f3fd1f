#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/name.h"
#include "base/source_file.h"
#include "base/unknown.h"

namespace headwater::jinja {

/// Why a template did not parse or render.
struct Error {
  struct MacroCall {
    Name macro;
    Location location;  ///< Of the call. It has no file when the host made the call.
  };

  std::string message;
  std::string help;
  Location location;             ///< Where it happened, which may be in a macro.
  std::vector<MacroCall> calls;  ///< How rendering got there, innermost first.
  /// Set when only something unknown caused the failure, so that the template may well be right.
  std::optional<UnknownReason> unknown;
  bool is_limit = false;  ///< One of the limits in limits.h was reached.

  /// A `template-error` at the outermost call, with the lines of the macros as related locations.
  Diagnostic to_diagnostic() const;
};

/// How a callable or an object reports a mistake in the template: these throw `Error`, and the renderer
/// catches it and adds the place. Messages are in lower case, with code in backticks.
[[noreturn]] void fail(std::string message, std::string help = {});
/// Abandons the call, whose result is then unknown. Returning `Value::unknown` does the same, faster.
[[noreturn]] void fail_unknown(UnknownReason reason);
/// Ends the rendering, even under an unknown condition.
[[noreturn]] void fail_limit(std::string message);

}  // namespace headwater::jinja
