#include <algorithm>
#include <array>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "jinja/builtins/builtins.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/print.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

std::string without_spans(std::string_view text, std::string_view opening, std::string_view closing) {
  std::string result;
  for (std::size_t begin = text.find(opening); begin != kNotFound; begin = text.find(opening)) {
    const std::size_t end = text.find(closing, begin);
    if (end == kNotFound) break;
    result += text.substr(0, begin);
    text.remove_prefix(end + closing.size());
  }
  return result += text;
}

/// Of the named entities, only the common ones are known.
std::optional<char32_t> entity_named(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, char32_t>, 14> kEntities = {{{"amp", '&'},
                                                                                       {"lt", '<'},
                                                                                       {"gt", '>'},
                                                                                       {"quot", '"'},
                                                                                       {"apos", '\''},
                                                                                       {"nbsp", 0xA0},
                                                                                       {"copy", U'©'},
                                                                                       {"reg", U'®'},
                                                                                       {"laquo", U'«'},
                                                                                       {"raquo", U'»'},
                                                                                       {"ndash", U'–'},
                                                                                       {"mdash", U'—'},
                                                                                       {"hellip", U'…'},
                                                                                       {"euro", U'€'}}};
  for (const auto& [known_name, character] : kEntities) {
    if (name == known_name) return character;
  }
  if (!name.starts_with('#')) return std::nullopt;
  const bool is_hex = to_lower(name).starts_with("#x");
  const std::optional<Value> code = parse_integer(name.substr(is_hex ? 2 : 1), is_hex ? 16 : 10);
  return code && code->is_int() ? std::optional(static_cast<char32_t>(code->as_int())) : std::nullopt;
}

Value striptags(const Call& call) {
  constexpr std::size_t kLongestEntity = 10;
  const std::string bare = without_spans(without_spans(call.self.str(), "<!--", "-->"), "<", ">");
  std::string result;
  for (std::string_view word : split_words(bare)) {
    if (!result.empty()) result += ' ';
    while (!word.empty()) {
      const std::size_t end = word.front() == '&' ? word.substr(0, kLongestEntity).find(';') : kNotFound;
      const std::optional<char32_t> entity =
          end == kNotFound ? std::nullopt : entity_named(word.substr(1, end - 1));
      if (entity) word.remove_prefix(end + 1);
      append_character(result, entity ? *entity : pop_front(word));
    }
  }
  return result;
}

std::string url_quoted(const Value& value, bool is_query) {
  std::string result;
  for (const char c : known(stringified(value)).str()) {
    if (is_letter(c) || is_digit(c) || std::string_view("_.-~").contains(c) || (c == '/' && !is_query)) {
      result += c;
    } else {
      result += c == ' ' && is_query ? "+" : formatted("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  check_string_size(result.size());
  return result;
}

Value urlencode(const Call& call) {
  if (call.self.is_string() || !is_iterable(call.self)) return url_quoted(call.self, false);
  std::vector<std::string> fields;
  for (const Value pairs = known_items(call.self); const Value& pair : pairs.as_list()) {
    const bool is_key = is_mapping(call.self);
    fields.push_back(url_quoted(is_key ? pair : get_item(pair, 0), true) + "=" +
                     url_quoted(is_key ? get_item(call.self, pair) : get_item(pair, 1), true));
  }
  return join(fields, "&");
}

Value xmlattr(const Call& call) {
  const Value entries = known(entries_of(call.self));
  std::string result;
  for (const auto& [key, value] : entries.as_dict()) {
    if (value.is_none() || value.is_undefined()) continue;
    if (key.str().find_first_of(" \t\n\r\f\v/>=") != kNotFound)
      fail(formatted("`{}` cannot be the name of an attribute", key.str()));
    result += formatted(" {}=\"{}\"", markup_of(key).str(), markup_of(value).str());
    check_string_size(result.size());
  }
  return call.flag_or(0, "autospace", true) || result.empty() ? result : result.substr(1);
}

bool is_host_name(std::string_view host) {
  return host.contains('.') && std::ranges::none_of(split(host, '.'), &std::string_view::empty) &&
         std::ranges::all_of(host, [](char c) {
           return is_letter(c) || is_digit(c) || std::string_view("._%-").contains(c) ||
                  static_cast<unsigned char>(c) >= 0x80;
         });
}

bool is_web_address(std::string_view word) {
  const std::string lower = to_lower(word);
  const bool has_scheme = lower.starts_with("http://") || lower.starts_with("https://");
  std::string_view host = std::string_view(lower).substr(has_scheme ? lower.find("//") + 2 : 0);
  host = host.substr(0, host.find_first_of(":/?#"));
  if (has_scheme && host == "localhost") return true;
  static constexpr std::array kEndings = {".com", ".net", ".int", ".edu", ".gov", ".org", ".info", ".mil"};
  return is_host_name(host) &&
         (has_scheme || host.starts_with("www.") || std::ranges::any_of(kEndings, [&](const char* ending) {
            return host.ends_with(ending) && host.find('.') > 1;
          }));
}

/// A word of escaped text, without the brackets and punctuation around it.
std::string_view core_of(std::string_view word) {
  while (word.starts_with('(') || word.starts_with("&lt;")) word.remove_prefix(word.front() == '(' ? 1 : 4);
  auto unmatched = std::ranges::count(word, ')') - std::ranges::count(word, '(');
  while (word.ends_with('.') || word.ends_with(',') || word.ends_with("&gt;") ||
         (word.ends_with(')') && unmatched-- > 0))
    word.remove_suffix(word.back() == ';' ? 4 : 1);
  return word;
}

std::string link_to(std::string_view word, const Call& call) {
  const std::string_view address = word.substr(word.starts_with("mailto:") ? 7 : 0);
  if (const std::size_t at = address.find('@');
      at != kNotFound && at > 0 && !address.contains(':') && is_host_name(address.substr(at + 1)))
    return formatted("<a href=\"mailto:{0}\">{0}</a>", address);
  if (!is_web_address(word)) return std::string(word);

  std::vector<std::string> relations = {"noopener"};
  if (call.flag_or(1, "nofollow", false)) relations.emplace_back("nofollow");
  for (const std::string_view relation : split_words(call.string_or(3, "rel", ""))) {
    if (!std::ranges::contains(relations, relation)) relations.emplace_back(relation);
  }
  std::ranges::sort(relations);
  const std::string_view target = call.string_or(2, "target", "");
  const std::size_t shown =
      byte_offset(word, static_cast<std::size_t>(call.integer_or(0, "trim_url_limit", -1)));
  return formatted("<a href=\"{}{}\" rel=\"{}\"{}>{}{}</a>", word.contains("://") ? "" : "https://", word,
                   html_escaped(join(relations, " ")),
                   target.empty() ? "" : formatted(" target=\"{}\"", html_escaped(target)),
                   word.substr(0, shown), shown < word.size() ? "..." : "");
}

Value urlize(const Call& call) {
  const std::string text = markup_of(call.self).str();
  std::string result;
  std::string_view rest = text;
  for (const std::string_view word : split_words(text)) {
    step();
    const std::string_view core = core_of(word);
    result.append(rest.begin(), core.begin()).append(link_to(core, call));
    rest = {core.end(), rest.end()};
    check_string_size(result.size());
  }
  return result += rest;
}

Value escape(const Call& call) { return markup_of(call.self); }

}  // namespace

void add_html_filters(BuiltinTable& table) {
  table.add(Needs::kValues,
            {{"escape", escape},
             {"e", escape},
             {"forceescape", [](const Call& call) { return markup_of(call.self.str()); }},
             {"safe", [](const Call& call) { return stringified(call.self).marked(Value::Marker::kMarkup); }},
             {"striptags", striptags},
             {"xmlattr", xmlattr},
             {"urlize", urlize}});
  table.add(Needs::kText, {{"urlencode", urlencode}});
}

}  // namespace headwater::jinja
