#include "ide/describe.h"

#include <vector>

#include "base/text.h"
#include "ide/calls.h"

namespace headwater::ide {

std::string describe_type(semantic::Type type) {
  return std::string(type.spelling()) + (type.never_null() ? " not null" : "");
}

std::string describe_macro(const jinja::Macro& macro) {
  const jinja::Block& block = macro.block();
  const std::string_view text = block.whole.file->text();
  const std::vector<Call> calls =
      find_calls(text, scan_expression(text, {block.name_span.begin, block.body.span.begin}));
  std::vector<std::string> parameters;
  for (const Call::Argument& parameter :
       calls.empty() ? std::span<const Call::Argument>() : calls.front().arguments) {
    const Span value =
        parameter.is_string ? Span{parameter.value.begin - 1, parameter.value.end + 1} : parameter.value;
    if (!value.empty())
      parameters.push_back(std::string(parameter.keyword) + (parameter.keyword.empty() ? "" : "=") +
                           std::string(value.in(text)));
  }
  return macro.name().str() + "(" + join(parameters, ", ") + ")";
}

}  // namespace headwater::ide
