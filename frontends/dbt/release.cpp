#include "frontends/dbt/release.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <vector>

#include "base/format.h"
#include "base/text.h"

namespace headwater::dbt {
namespace {

using Version = std::array<unsigned, 3>;

constexpr Version kNewest = {1, 12, 0};
constexpr Version kV2 = {2, 0, 0};

struct Bound {
  std::string_view comparison;
  Version version{};

  bool allows(const Version& other) const {
    if (other == version) return comparison.empty() || comparison.contains('=');
    return comparison.contains(other < version ? '<' : '>');
  }
};

/// A suffix such as `-rc1` is passed over.
std::optional<Bound> parse_bound(std::string_view text) {
  const std::size_t start = text.find_first_not_of("<>= ");
  if (start == std::string_view::npos) return std::nullopt;
  Bound bound{trim(text.substr(0, start))};
  const std::vector<std::string_view> parts = split(text.substr(start), '.');
  if (parts.size() < bound.version.size()) return std::nullopt;
  for (std::size_t i = 0; i < bound.version.size(); ++i) {
    if (std::from_chars(parts[i].data(), parts[i].data() + parts[i].size(), bound.version[i]).ec !=
        std::errc())
      return std::nullopt;
  }
  return bound;
}

/// The newest first, and then the later ones that the bounds name, and the earlier ones.
std::vector<Version> candidates(std::span<const Bound> bounds) {
  std::vector<Version> versions;
  for (unsigned minor = 0; minor <= kNewest[1]; ++minor) versions.push_back({1, minor, 0});
  for (const Bound& bound : bounds) {
    versions.push_back(bound.version);
    versions.push_back({bound.version[0], bound.version[1], bound.version[2] + 1});
  }
  std::ranges::sort(versions);
  const auto newest = std::ranges::find(versions, kNewest);
  std::reverse(versions.begin(), newest);
  std::rotate(versions.begin(), newest, versions.end());
  return versions;
}

}  // namespace

Release release_for(std::span<const std::string> requirements) {
  // No project needs more, and each costs a look at all the others.
  constexpr std::size_t kMostBounds = 16;
  std::vector<Bound> bounds;
  for (const std::string& requirement : requirements) {
    for (const std::string_view text : split(requirement, ',')) {
      if (const std::optional<Bound> bound = parse_bound(text); bound && bounds.size() < kMostBounds)
        bounds.push_back(*bound);
    }
  }
  const auto is_allowed = [&](const Version& version) {
    return std::ranges::all_of(bounds, [&](const Bound& bound) { return bound.allows(version); });
  };
  const std::vector<Version> versions = candidates(bounds);
  const auto found = std::ranges::find_if(versions, is_allowed);
  if (found == versions.end()) return {};
  const Version& version = *found;
  return {.version = formatted("{}.{}.{}", version[0], version[1], version[2]),
          .reads_vars_file = version >= kNewest,
          .takes_null_tests = version < Version{1, 5, 0},
          .is_v2 = version >= kV2,
          .may_be_v2 = version >= kV2 || is_allowed(kV2)};
}

}  // namespace headwater::dbt
