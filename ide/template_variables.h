#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "jinja/scan.h"

// The variables that a Jinja template makes itself. They are found from its tokens, so it need not parse.
namespace headwater::ide {

struct TemplateVariable {
  std::string_view name;
  Span definition;         ///< Its name where it is first set.
  Span tag;                ///< The whole tag that sets it there.
  Span scope;              ///< Where it can be read.
  std::vector<Span> uses;  ///< With the definition, in order.
  /// Of a macro's parameter, the macro's name in its header. Else empty.
  Span macro;
};

/// In the order of their definitions. They refer to the scanned text.
std::vector<TemplateVariable> template_variables(const jinja::ScannedTemplate& scanned);
/// The one whose name a cursor touches.
std::optional<TemplateVariable> variable_at(const jinja::ScannedTemplate& scanned, std::uint32_t offset);

}  // namespace headwater::ide
