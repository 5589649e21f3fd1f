#include "base/diagnostic.h"

#include <algorithm>
#include <tuple>

namespace headwater {

void sort_and_deduplicate(std::vector<Diagnostic>& diagnostics) {
  const auto key = [](const Diagnostic& diagnostic) {
    return std::tie(diagnostic.location.file->path(), diagnostic.location.span, diagnostic.rule.name,
                    diagnostic.message);
  };
  std::ranges::stable_sort(diagnostics, {}, key);
  diagnostics.erase(std::ranges::unique(diagnostics, {}, key).begin(), diagnostics.end());
}

}  // namespace headwater
