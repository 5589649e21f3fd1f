#include "semantic/name_rules.h"

#include <algorithm>
#include <stdexcept>
#include <type_traits>

#include "base/format.h"
#include "base/text.h"
#include "base/unknown.h"

namespace headwater::semantic {
namespace {

using Words = std::span<const std::string_view>;

template <auto kMember>
constexpr NameRules::Choice choice(std::string_view key) {
  using Enum = std::remove_reference_t<decltype(std::declval<NameRules&>().*kMember)>;
  return {key, &spellings_of<Enum, '-'>,
          [](const NameRules& rules) { return static_cast<std::size_t>(rules.*kMember); },
          [](NameRules& rules, std::size_t value) { rules.*kMember = static_cast<Enum>(value); }};
}

constexpr std::array kChoices = {
    choice<&NameRules::aliases_in_aggregates>("aliases-in-aggregates"),
    choice<&NameRules::unquoted>("unquoted"),
    choice<&NameRules::quoted>("quoted"),
    choice<&NameRules::letter_case>("case"),
    choice<&NameRules::default_names>("default-names"),
    choice<&NameRules::duplicate_columns>("duplicate-columns"),
    choice<&NameRules::comma>("comma"),
    choice<&NameRules::using_position>("using-position"),
    choice<&NameRules::using_type>("using-type"),
    choice<&NameRules::using_lookup>("using-lookup"),
    choice<&NameRules::column_lists>("column-lists"),
    choice<&NameRules::generators>("generators"),
    choice<&NameRules::pivot_names>("pivot-names"),
    choice<&NameRules::pivot_values>("pivot-values"),
    choice<&NameRules::recursion>("recursion"),
    choice<&NameRules::distinct_order>("distinct-order"),
    choice<&NameRules::set_order>("set-order"),
};

[[noreturn]] void refuse(std::string_view word) {
  throw std::logic_error(formatted("names.txt: unexpected `{}`", word));
}

std::size_t position_in(const std::vector<std::string>& spellings, std::string_view word) {
  const auto found = std::ranges::find(spellings, word);
  if (found == spellings.end()) refuse(word);
  return static_cast<std::size_t>(found - spellings.begin());
}

template <typename Enum>
std::size_t position_of(std::string_view word) {
  return position_in(spellings_of<Enum, '-'>(), word);
}

/// From the first name of the series, such as `f0_`.
NameRules::Numbered parse_numbered(std::string_view first) {
  const std::size_t digit = first.find_first_of("01");
  if (digit == std::string_view::npos) refuse(first);
  return {Name(first.substr(0, digit)), Name(first.substr(digit + 1)), first[digit] == '0' ? 0U : 1U};
}

/// The longest start of the text that has whole characters and at most `size` bytes.
Name cut(std::string_view text, std::size_t size) {
  constexpr unsigned kTopBits = 0xC0;
  constexpr unsigned kContinuation = 0x80;
  while (size > 0 && (static_cast<unsigned char>(text[size]) & kTopBits) == kContinuation) --size;
  return Name(text.substr(0, size));
}

void add_names(std::vector<Name>& names, Words words) {
  for (const std::string_view word : words) names.emplace_back(word);
}

/// For the keys that take one word.
void set_value(NameRules& rules, std::string_view key, std::string_view value) {
  if (const auto found = std::ranges::find(kChoices, key, &NameRules::Choice::key); found != kChoices.end()) {
    found->set(rules, position_in(found->spellings(), value));
  } else if (key == "numbered-columns") {
    rules.numbered_columns = parse_numbered(value);
  } else if (key == "values-columns") {
    rules.values_columns = parse_numbered(value);
  } else if (key == "set-column") {
    rules.set_column = Name(value);
  } else if (key == "longest-name") {
    rules.longest_name = std::stoul(std::string(value));
  } else if (key == "safe-prefix") {
    rules.safe_prefix = Name(value);
  } else {
    refuse(key);
  }
}

void apply(NameRules& rules, std::string_view key, Words values) {
  if (values.empty()) refuse(key);
  const std::string_view first = values.front();
  if (key == "has") {
    for (const std::string_view word : values) rules.features.set(position_of<NameFeature>(word));
  } else if (key == "aliases") {
    for (const std::string_view word : values.subspan(1))
      rules.aliases[position_of<Clause>(word)] = static_cast<AliasRule>(position_of<AliasRule>(first));
  } else if (key == "builtin-schemas") {
    add_names(rules.builtin_schemas, values);
  } else if (key == "system-tables") {
    add_names(rules.system_tables, values);
  } else if (key == "function-column") {
    for (const std::string_view word : values.subspan(1)) rules.function_columns.emplace(word, first);
  } else if (key == "external-column") {
    rules.external_column = {Name(values.back()), Name(first)};
  } else if (key == "pseudo-columns") {
    for (const std::string_view word : values.subspan(1))
      rules.pseudo_columns.push_back({Name(word), Name(first)});
  } else if (values.size() == 1) {
    set_value(rules, key, first);
  } else {
    refuse(values[1]);
  }
}

}  // namespace

std::span<const NameRules::Choice> NameRules::choices() { return kChoices; }

NameRules NameRules::parse(std::string_view text) {
  NameRules rules;
  for (const std::string_view line : split(text, '\n')) {
    const std::vector<std::string_view> words = split_words(line);
    if (!words.empty() && words.front() != "#") apply(rules, words.front(), Words(words).subspan(1));
  }
  return rules;
}

Name NameRules::stored(Name written, bool is_quoted) const {
  if (written.text().size() > longest_name && !has_hole(written.text()))
    written = cut(written.text(), longest_name);
  switch (is_quoted ? quoted : unquoted) {
    case Folding::kLower: return written.lower();
    case Folding::kUpper: return written.upper();
    case Folding::kKeep: break;
  }
  return written;
}

Name NameRules::Numbered::at(std::size_t index) const {
  return Name(prefix.str() + std::to_string(first + index) + suffix.str());
}

bool fits_pattern(Name name, std::string_view pattern) {
  const std::string_view text = name.lower().text();
  return pattern.ends_with('*') ? text.starts_with(pattern.substr(0, pattern.size() - 1)) : text == pattern;
}

}  // namespace headwater::semantic
