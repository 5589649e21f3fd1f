#include "semantic/bind/name_pattern.h"

#include <cstddef>
#include <string>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/text.h"

namespace headwater::semantic::binder {
namespace {

PCRE2_SPTR units_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

}  // namespace

std::optional<NamePattern> NamePattern::regex(std::string_view pattern) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  pcre2_code* const code =
      pcre2_compile(units_of(pattern), pattern.size(), PCRE2_UTF, &error, &offset, nullptr);
  if (code == nullptr) return std::nullopt;
  NamePattern compiled;
  compiled.code_.reset(code, pcre2_code_free);
  return compiled;
}

std::optional<NamePattern> NamePattern::like(std::string_view pattern, bool ignores_case) {
  std::string expression = ignores_case ? "(?i)^" : "^";
  for (const char c : pattern) {
    if (c == '%' || c == '_') {
      expression += c == '%' ? ".*" : ".";
      continue;
    }
    if (c > ' ' && c <= '~' && !is_letter(c) && !is_digit(c)) expression += '\\';
    expression += c;
  }
  return regex(expression + "$");
}

std::vector<std::string_view> NamePattern::groups(std::string_view name) const {
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free);
  const int count = pcre2_match(code_.get(), units_of(name), name.size(), 0, 0, match.get(), nullptr);
  const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(match.get());
  std::vector<std::string_view> captured;
  for (int group = 0; group < count; ++group, bounds += 2) {
    captured.push_back(bounds[0] == PCRE2_UNSET ? std::string_view()
                                                : name.substr(bounds[0], bounds[1] - bounds[0]));
  }
  return captured;
}

}  // namespace headwater::semantic::binder
