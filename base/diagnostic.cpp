#include "base/diagnostic.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace headwater {

void sort_and_deduplicate(std::vector<Diagnostic>& diagnostics) {
  const auto key = [](const Diagnostic& diagnostic) {
    return std::tie(diagnostic.location.file->path(), diagnostic.location.span, diagnostic.rule.name,
                    diagnostic.message);
  };
  // Of the same finding at two levels, the graver one stays.
  std::ranges::stable_sort(diagnostics, {}, [&](const Diagnostic& diagnostic) {
    return std::pair(key(diagnostic), diagnostic.rule.severity);
  });
  diagnostics.erase(std::ranges::unique(diagnostics, {}, key).begin(), diagnostics.end());
}

}  // namespace headwater
