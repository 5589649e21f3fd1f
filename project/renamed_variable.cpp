#include "project/renamed_variable.h"

#include <algorithm>

#include "base/text.h"

namespace headwater::project {
namespace {

/// `cohort_a` and `cohort_b`, or `low` and `row`, are rather two names than one with a slip.
constexpr std::size_t kShortestMisspeltWord = 4;

std::string without_separators(std::string_view name) {
  std::string letters = to_lower(name);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-'; });
  return letters;
}

/// One letter more, less or other, or two that have changed places.
bool differ_by_a_slip(std::string_view left, std::string_view right) {
  while (!left.empty() && !right.empty() && left.front() == right.front()) {
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  while (!left.empty() && !right.empty() && left.back() == right.back()) {
    left.remove_suffix(1);
    right.remove_suffix(1);
  }
  if (std::ranges::any_of(left, is_digit) || std::ranges::any_of(right, is_digit)) return false;
  const bool is_swap = left.size() == 2 && right.size() == 2 && left[0] == right[1] && left[1] == right[0];
  return is_swap || (left.size() <= 1 && right.size() <= 1);
}

bool are_near_identical(std::string_view left, std::string_view right) {
  if (without_separators(left) == without_separators(right)) return true;
  const std::vector<std::string_view> first = split(left, '_');
  const std::vector<std::string_view> second = split(right, '_');
  const auto [word, other] = std::ranges::mismatch(first, second);
  return first.size() == second.size() && std::equal(word + 1, first.end(), other + 1) &&
         std::min(word->size(), other->size()) + 1 >= kShortestMisspeltWord &&
         std::max(word->size(), other->size()) >= kShortestMisspeltWord && differ_by_a_slip(*word, *other);
}

}  // namespace

std::string find_renamed_variable(const Project& project, std::string_view path, std::string_view name) {
  if (project.packages.empty()) return {};
  const Package* const installed = project.installed_package_of(path);
  for (const auto& [set, value] :
       (installed != nullptr ? *installed : project.packages.front()).vars->items()) {
    if (set != name && are_near_identical(set, name)) return set;
  }
  return {};
}

}  // namespace headwater::project
