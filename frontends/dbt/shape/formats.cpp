#include "frontends/dbt/shape/formats.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "base/text.h"
#include "base/words.h"

namespace headwater::dbt::shape {
namespace {

bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word_character);
}

bool is_metric_name(std::string_view text) {
  return is_identifier(text) && is_letter(text.front()) && count_code_points(text) <= 250;
}

bool is_exposure_name(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return is_word_character(c) || c == '-'; });
}

bool is_hex_color(std::string_view text) {
  return text.starts_with('#') && (text.size() == 4 || text.size() == 7) &&
         text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

/// Two numbers, or three with any label after them.
bool is_version(std::string_view text) {
  const std::string_view numbers = text.substr(0, text.find_first_of("-+"));
  const std::vector<std::string_view> parts = split(numbers, '.');
  const auto is_number = [](std::string_view part) {
    return is_digits(part) && (part == "0" || !part.starts_with('0'));
  };
  return (parts.size() == 3 || (parts.size() == 2 && numbers == text)) &&
         std::ranges::all_of(parts, is_number);
}

/// Only the date is judged, since each version of Python reads other forms of a time.
bool is_timestamp(std::string_view text) {
  if (text.size() < 7 || !is_digits(text.substr(0, 4))) return false;
  const bool is_compact_or_a_week = is_digit(text[4]) || text[4] == 'W' || text[5] == 'W';
  if (is_compact_or_a_week) return true;
  const std::vector<std::string_view> parts = split(text.substr(0, 10), '-');
  if (text.size() < 10 || parts.size() != 3 || parts[1].size() != 2 || !std::ranges::all_of(parts, is_digits))
    return false;
  const auto number = [&](std::size_t part) { return std::stoi(std::string(parts[part])); };
  return (std::chrono::year(number(0)) / number(1) / number(2)).ok();
}

bool is_window(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ' ');
  return parts.size() == 2 && is_digits(parts.front());
}

template <std::size_t kLength>
bool fits(std::string_view text) {
  return count_code_points(text) <= kLength;
}

constexpr auto kFormats = std::to_array<Format>({
    {"empty", "", [](std::string_view text) { return text.empty(); }},
    {"filled", "text that is not empty", [](std::string_view text) { return !text.empty(); }},
    {"dotted", "", [](std::string_view text) { return text.contains('.'); }},
    {"digits", "", [](std::string_view text) { return is_digits(trim(text)); }},
    {"identifier", "letters, digits and underscores, with no digit first", is_identifier},
    {"metric-name", "up to 250 letters, digits and underscores, with a letter first", is_metric_name},
    {"exposure-name", "letters, digits, underscores and hyphens", is_exposure_name},
    {"hub-name", "an owner and a name, such as `dbt-labs/dbt_utils`",
     [](std::string_view text) { return text.contains('/'); }},
    {"hex-color", "a color such as `#cd7f32` or `teal`", is_hex_color},
    {"version", "a version such as `1.0.0`", is_version},
    {"timestamp", "a date or time such as `2025-01-31`", is_timestamp},
    {"window", "a count and a unit, such as `28 days`", is_window},
    {"at-most-63", "at most 63 characters", fits<63>},
    {"at-most-127", "at most 127 characters", fits<127>},
    {"at-most-255", "at most 255 characters", fits<255>},
    {"materialization", "one that the project or a package defines"},
    {"incremental-strategy", "one that has a macro `get_incremental_NAME_sql`"},
    {"snapshot-strategy", "one that has a macro `snapshot_NAME_strategy`"},
    {"columns", "names of columns"},
    {"predicate", "a condition"},
});

}  // namespace

const Format* find_format(std::string_view name) {
  const auto* const found = std::ranges::find(kFormats, name, &Format::name);
  return found == kFormats.end() ? nullptr : found;
}

}  // namespace headwater::dbt::shape
