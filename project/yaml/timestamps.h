#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace headwater::project {

/// Where YAML 1.1 takes a scalar without quotes for a date or a timestamp, what Python's `isoformat` gives
/// for it: `2024-1-2 3:04:05Z` is `2024-01-02T03:04:05+00:00`.
std::optional<std::string> iso_timestamp(std::string_view text);

}  // namespace headwater::project
