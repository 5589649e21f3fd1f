#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/diagnostic.h"
#include "frontends/dbt/shape/shapes.h"
#include "frontends/dbt/vocabulary.h"
#include "project/json.h"
#include "project/yaml/document.h"

namespace headwater::dbt::shape {

inline constexpr Rule kUnknownKey{"unknown-key", Severity::kWarning};
inline constexpr Rule kDuplicateKey{"duplicate-key", Severity::kWarning};
inline constexpr Rule kInvalidConfig{"invalid-config"};

/// One way in which a value does not have its shape.
struct Fault {
  enum class Kind : std::uint8_t { kUnknownKey, kMissingKey, kBadValue };

  Kind kind = Kind::kBadValue;
  bool is_error = true;
  bool is_for_build = false;  ///< Only dbt's own macros would refuse it.
  Span span;
  Span mapping;                       ///< For a missing key: the first key that the mapping does have.
  std::string setting;                ///< The key of the outermost mapping under which it lies.
  std::string text;                   ///< The unknown key, or the value if that is a scalar.
  const YamlNode* ignored = nullptr;  ///< The value of a key within an entry that dbt does not know.
  std::string message;
  std::string help;
};

/// What the validator asks of its caller. Either may be left empty.
struct Host {
  /// Gives the value of a scalar that holds Jinja. Without it, such a scalar is plain text.
  std::function<Json(const YamlNode& scalar)> render;
  /// Answers for the formats that only the project can judge. Without it, any text has them.
  std::function<bool(const Format& format, std::string_view text)> accepts;
  /// The mapping is put together from several places, so two keys that look alike may not stand side by side.
  bool is_merged = false;
};

/// At most one fault for each value. One that holds a hole has none.
std::vector<Fault> validate(const YamlNode& mapping, const Record& record, const Host& host);

/// The same for the keys alone.
std::vector<Fault> validate_keys(const YamlNode& mapping, const Record& record);

/// Null if the mapping lacks the key. Unlike `mapping[key]`, it tells that from a key with no value.
const YamlEntry* find_entry(const YamlNode& mapping, std::string_view key);

/// A key that dbt only ignores is an `unknown-key`, and any other fault has `rule`.
Diagnostic to_diagnostic(Fault fault, Rule rule, Location location);

/// The value as if it were written in YAML, with all of it at `span`. The result refers to `value`.
YamlNode to_yaml(const Json& value, Span span, Arena& arena);

}  // namespace headwater::dbt::shape
