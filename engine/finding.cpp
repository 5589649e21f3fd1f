#include "engine/finding.h"

#include <algorithm>

#include "base/format.h"

namespace headwater::engine {

Finding internal_error(const Location& location, const std::exception& error) {
  return {{.rule = rules::kInternalError,
           .location = {location.file, {location.span.begin, location.span.begin}},
           .message = formatted("headwater failed while analysing this: {}", error.what()),
           .help = "this is a bug in headwater, not in your project; please report it"}};
}

bool has_error(std::span<const Finding> findings) {
  return std::ranges::any_of(findings, [](const Finding& finding) { return finding.diagnostic.is_error(); });
}

void append(std::vector<Finding>& findings, std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) findings.push_back({diagnostic});
}

}  // namespace headwater::engine
