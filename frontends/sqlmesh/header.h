#pragma once

#include <expected>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "frontends/actions/action.h"
#include "frontends/sqlmesh/tokens.h"

namespace headwater::sqlmesh {

/// The `key value` pairs of `MODEL (...)`, of `AUDIT (...)` or of a kind. It refers to their tokens.
class Properties {
 public:
  struct Entry {
    const Token* key;
    TokenSpan value;
  };

  Properties() = default;
  /// `tokens` are a word and, if it has properties, its brackets.
  static std::expected<Properties, Diagnostic> read(TokenSpan tokens);

  /// Empty where it is not given.
  TokenSpan operator[](std::string_view key) const;
  /// An error for the first key that is a slip away from one of these. Any other may be of a newer release.
  std::optional<Diagnostic> find_misspelt(std::string_view known_keys) const;

 private:
  std::vector<Entry> entries_;
};

/// The parts of a dotted name, as the engine stores them. None unless that is all that the tokens are.
std::vector<Name> table_name(TokenSpan tokens, const semantic::Dialect& dialect);
/// Of a name in YAML or Python.
std::vector<Name> table_name(std::string_view text, const semantic::Dialect& dialect);

/// An action that makes the table of that name.
actions::Action action_named(std::span<const Name> parts, Location location,
                             const semantic::Dialect& dialect);

Diagnostic header_error(const Location& place, std::string message, std::string help = {});

}  // namespace headwater::sqlmesh
