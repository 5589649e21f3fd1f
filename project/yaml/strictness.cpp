#include "project/yaml/strictness.h"

#include <algorithm>
#include <chrono>

#include "base/format.h"
#include "base/text.h"

namespace headwater::project {
namespace {

constexpr std::string_view kQuoteIt = "put quotes around the value";

Refusal refusal(std::size_t offset, std::string message, std::string_view help) {
  return {rules::kInvalidYaml, offset, std::move(message), std::string(help)};
}

bool is_impossible_date(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-' || std::ranges::count_if(text, is_digit) != 8)
    return false;
  const auto number = [&](std::size_t at, std::size_t size) {
    return std::stoi(std::string(text.substr(at, size)));
  };
  return number(0, 4) == 0 || !(std::chrono::year(number(0, 4)) / number(5, 2) / number(8, 2)).ok();
}

/// Where the last character before the node lies, spaces and tabs aside.
std::size_t mark_before(std::string_view text, const YamlNode& node) {
  return text.substr(0, node.extent().begin).find_last_not_of(" \t");
}

/// YAML 1.1 gives a lone `=` a meaning, which PyYAML has only for a key.
std::optional<Refusal> refuse_value(const YamlNode& value) {
  if (value.kind() != YamlNode::Kind::kPlain || value.text() != "=") return std::nullopt;
  return refusal(value.span().begin, "a value cannot be `=` alone", kQuoteIt);
}

}  // namespace

std::optional<Refusal> refuse_characters(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned code = static_cast<unsigned char>(text[at]);
    if (code >= 0x20U && code < 0x7FU) continue;
    // U+0080 to U+00BF are this byte and then their own number.
    const bool is_latin = code == 0xC2U && at + 1 < text.size();
    if (is_latin) code = static_cast<unsigned char>(text[at + 1]);
    const bool is_control = is_latin ? code < 0xA0U && code != 0x85U : code < 0x80U;
    if (is_control && code != '\n' && code != '\t' && code != '\r')
      return refusal(at, formatted("YAML cannot hold the control character U+{:04X}", code), "delete it");
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_tag(std::string_view tag, std::size_t offset) {
  if (tag.size() < 2 || !tag.starts_with('!')) return std::nullopt;
  return refusal(offset, "a value that starts with `!` is a tag, and this one is not known", kQuoteIt);
}

std::optional<Refusal> refuse_scalar(std::string_view text, const YamlNode& scalar) {
  const Span extent = scalar.extent();
  if (scalar.kind() == YamlNode::Kind::kPlain && is_impossible_date(scalar.text()))
    return refusal(extent.begin, "there is no such date", "");
  const std::string_view written = extent.in(text);
  if (!written.starts_with('"')) return std::nullopt;
  for (std::size_t at = written.find('\\'); at != std::string_view::npos; at = written.find('\\', at + 2)) {
    if (written.substr(at).starts_with("\\'"))
      return refusal(extent.begin + at, "`\\'` is no escape between double quotes", "write `'` alone");
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_items(std::string_view text, std::span<const YamlNode> items,
                                    bool has_brackets) {
  for (const YamlNode& item : items) {
    if (std::optional<Refusal> refused = refuse_value(item)) return refused;
    const std::size_t start = item.extent().begin;
    const std::size_t mark = mark_before(text, item);
    if (mark == std::string_view::npos) continue;
    if (has_brackets && item.is_null() && text.substr(start).starts_with(',') &&
        (text[mark] == ',' || text[mark] == '['))
      return refusal(start, "expected a value before this comma", "");
    if (!has_brackets && text[mark] == '-' && text.substr(mark, start - mark).contains('\t'))
      return refusal(text.find('\t', mark), "YAML cannot be indented with tabs", "use spaces");
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_entries(std::string_view text, std::span<const YamlNode> keys_and_values) {
  for (std::size_t i = 0; i + 1 < keys_and_values.size(); i += 2) {
    const YamlNode& key = keys_and_values[i];
    const YamlNode& value = keys_and_values[i + 1];
    if (std::optional<Refusal> refused = refuse_value(value)) return refused;
    if (!value.is_null() || !key.is_scalar()) continue;
    const std::size_t before = mark_before(text, key);
    const std::size_t after = text.find_first_not_of(" \t", key.extent().end);
    const bool is_explicit = before != std::string_view::npos && text[before] == '?';
    // An alias has the place of its anchor, and so lies before the entry above it.
    const bool is_alias = i > 0 && key.span().begin < keys_and_values[i - 2].extent().end;
    if (i == 0 || is_explicit || is_alias || (after != std::string_view::npos && text[after] == ':'))
      continue;
    return refusal(key.span().begin, "expected a key and its `:`",
                   key.text().contains(':') ? "put a space after the `:`" : "check its indentation");
  }
  return std::nullopt;
}

}  // namespace headwater::project
