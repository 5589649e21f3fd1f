#include "frontends/sqlmesh/header.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"

namespace headwater::sqlmesh {

Diagnostic header_error(const Location& place, std::string message, std::string help) {
  return {rules::kInvalidProject, place, std::move(message), std::move(help)};
}

std::expected<Properties, Diagnostic> Properties::read(TokenSpan tokens) {
  Properties properties;
  if (tokens.size() < 2) return properties;
  const std::string& word = tokens.front().text;
  if (!tokens[1].is("("))
    return std::unexpected(
        header_error(tokens[1].place, formatted("expected a comma or a bracket after `{}`", word)));
  const std::size_t close = closing_bracket(tokens, 1);
  if (close == tokens.size())
    return std::unexpected(
        header_error(tokens[1].place, formatted("the bracket after `{}` is never closed", word)));
  if (close + 1 < tokens.size())
    return std::unexpected(
        header_error(tokens[close + 1].place,
                     formatted("expected `{}` after `{} (...)`",
                               tokens.front().is("model") || tokens.front().is("audit") ? ";" : ",", word)));
  for (const TokenSpan entry : items_of(tokens.subspan(1))) {
    // A macro may give a whole property.
    if (entry.front().text.starts_with('@')) continue;
    if (entry.size() < 2 || !entry.front().is_word())
      return std::unexpected(
          header_error(place_of(entry), "expected a property and its value, as in `kind FULL`"));
    properties.entries_.push_back(
        {entry.data(), entry.subspan(entry[1].is("=") || entry[1].is(":=") ? 2 : 1)});
  }
  return properties;
}

TokenSpan Properties::operator[](std::string_view key) const {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.key->is(key); });
  return found == entries_.end() ? TokenSpan() : found->value;
}

std::optional<Diagnostic> Properties::find_misspelt(std::string_view known_keys) const {
  const std::vector<std::string_view> known = split_words(known_keys);
  for (const Entry& entry : entries_) {
    const std::string key = to_lower(entry.key->text);
    if (std::ranges::contains(known, key)) continue;
    SpellingSuggester suggester(key, 2);
    for (const std::string_view other : known) suggester.offer(other);
    if (!suggester.best().empty())
      return header_error(entry.key->place, formatted("there is no property `{}`", key), suggester.help());
  }
  return std::nullopt;
}

std::vector<Name> table_name(TokenSpan tokens, const semantic::Dialect& dialect) {
  // A part may be several tokens with nothing between them, as BigQuery's `my-project` is.
  std::string part;
  std::vector<Name> name;
  const auto end_part = [&](bool is_quoted) {
    name.push_back(dialect.names().stored(Name(std::exchange(part, "")), is_quoted));
  };
  for (const Token& token : tokens) {
    if (token.is(".")) continue;
    const bool starts_part = &token == tokens.data() || (&token - 1)->is(".");
    if ((!starts_part && !token.before.empty()) || token.nesting() != 0) return {};
    const bool is_quoted = !token.is_word() && token.kind != Lexeme::Kind::kOther;
    const std::string content = token.content();
    const std::vector<std::string_view> inner = token.text.starts_with('`') && tokens.size() == 1
                                                    ? split(content, '.')
                                                    : std::vector<std::string_view>{content};
    for (const std::string_view& piece : inner) {
      part += piece;
      if (&piece != &inner.back() || &token == &tokens.back() || (&token + 1)->is(".")) end_part(is_quoted);
    }
  }
  return name;
}

std::vector<Name> table_name(std::string_view text, const semantic::Dialect& dialect) {
  return table_name(tokenize(text, {}, dialect.syntax()), dialect);
}

actions::Action action_named(std::span<const Name> parts, Location location,
                             const semantic::Dialect& dialect) {
  const project::QualifiedName address = project::qualified_name(parts);
  // Where the engine would store a name in capitals, people still write it in small letters.
  const std::span<const Name> shown = dialect.names().stored(Name("a"), false) == "A" ? address : parts;
  return {.id = Name(project::dotted(shown)),
          .name = shown.back(),
          .address = address,
          .location = std::move(location),
          .dialect = &dialect};
}

}  // namespace headwater::sqlmesh
