#include "project/select/criterion.h"

#include <algorithm>
#include <charconv>

#include "base/format.h"
#include "base/text.h"

namespace headwater::project {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// No digits, or too many, mean no limit.
std::size_t depth_of(std::string_view digits) {
  std::size_t depth = Criterion::kAnyDepth;
  std::from_chars(digits.data(), digits.data() + digits.size(), depth);
  return depth;
}

std::string_view default_method(std::string_view value) {
  if (value.contains('/') || value.contains('\\')) return "path";
  for (const std::string_view extension : {".sql", ".sqlx", ".js", ".py", ".csv"}) {
    if (ends_with_ignoring_case(value, extension)) return "file";
  }
  return "fqn";
}

}  // namespace

std::expected<Criterion, std::string> parse_criterion(std::string_view text) {
  Criterion criterion{.childrens_parents = text.starts_with('@')};
  std::string_view rest = text.substr(criterion.childrens_parents ? 1 : 0);
  if (const std::size_t plus = rest.find_first_not_of(kDigits);
      plus != std::string_view::npos && rest[plus] == '+') {
    criterion.parent_depth = depth_of(rest.substr(0, plus));
    rest.remove_prefix(plus + 1);
  }
  if (const std::size_t plus = rest.find_last_not_of(kDigits);
      plus != std::string_view::npos && rest[plus] == '+') {
    if (criterion.childrens_parents)
      return std::unexpected(formatted("the selector `{}` has both `@` and a final `+`", text));
    criterion.child_depth = depth_of(rest.substr(plus + 1));
    rest = rest.substr(0, plus);
  }
  const std::size_t colon = rest.find(':');
  const bool has_method =
      colon != std::string_view::npos && colon > 0 && std::ranges::all_of(rest.substr(0, colon), [](char c) {
        return is_letter(c) || is_digit(c) || c == '_' || c == '.';
      });
  criterion.value = rest.substr(has_method ? colon + 1 : 0);
  criterion.method = has_method ? rest.substr(0, colon) : default_method(rest);
  if (criterion.value.empty()) return std::unexpected(formatted("the selector `{}` names nothing", text));
  return criterion;
}

}  // namespace headwater::project
