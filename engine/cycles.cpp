#include "engine/cycles.h"

#include "base/format.h"

namespace headwater::engine {
namespace {

constexpr std::size_t kMostLinksShown = 10;

}  // namespace

Diagnostic dependency_cycle(std::span<const CycleLink> cycle) {
  const std::string_view first = cycle.front().name.text();
  Diagnostic diagnostic{.rule = rules::kDependencyCycle,
                        .location = cycle.front().location,
                        .message = formatted("`{}` depends on itself: {}", first, first)};
  for (std::size_t index = 1; index < cycle.size(); ++index) {
    if (index == kMostLinksShown) {
      diagnostic.message += formatted(" -> ({} more)", cycle.size() - index);
      break;
    }
    const std::string_view name = cycle[index].name.text();
    diagnostic.message += formatted(" -> {}", name);
    diagnostic.related.push_back(
        {formatted("`{}` reads `{}` here", name, cycle[(index + 1) % cycle.size()].name.text()),
         cycle[index].location});
  }
  diagnostic.message += formatted(" -> {}", first);
  return diagnostic;
}

}  // namespace headwater::engine
