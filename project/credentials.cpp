#include "project/credentials.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "base/text.h"
#include "base/unknown.h"

namespace headwater::project {
namespace {

/// These count anywhere in a name, as in `PGPASSWORD`.
constexpr auto kTellingParts = std::to_array<std::string_view>(
    {"accesskey", "apikey", "connection string", "connectionstring", "credential", "keyfile", "passphrase",
     "passwd", "password", "privatekey", "secret", "token", "webhook"});
/// These only as whole words, since `PATH`, `AUTHOR` and `KEYWORD` are harmless.
constexpr auto kTellingWords = std::to_array<std::string_view>(
    {"auth", "authorization", "bearer", "cert", "certificate", "cookie", "cred",     "creds",
     "dsn",  "jwt",           "key",    "keys", "oauth",       "pass",   "passcode", "pat",
     "pem",  "pepper",        "pw",     "pwd",  "salt",        "sas",    "signature"});

/// `stripeApi_KEY2` gives `stripe api key `.
std::string words_of(std::string_view name) {
  std::string words;
  char previous = '_';
  for (const char c : name) {
    if (to_upper(previous) != previous && to_lower(c) != c) words += ' ';
    words += is_letter(c) ? to_lower(c) : ' ';
    previous = c;
  }
  return words;
}

bool names_credential(std::string_view name) {
  const std::string words = words_of(name);
  return std::ranges::any_of(kTellingParts, [&](std::string_view part) { return words.contains(part); }) ||
         std::ranges::any_of(split_words(words), [](std::string_view word) {
           return word.ends_with("key") || std::ranges::contains(kTellingWords, word);
         });
}

/// As `postgres://ann:word@host/db` does.
bool holds_password_in_url(std::string_view value) {
  const std::size_t scheme_end = value.find("://");
  if (scheme_end == std::string_view::npos) return false;
  const std::string_view rest = value.substr(scheme_end + 3);
  return rest.contains('@') && rest.find(':') < std::min(rest.find('@'), rest.find('/'));
}

/// As `host=db password=word` and `md:shop?motherduck_token=word` do.
bool holds_named_credential(std::string_view value) {
  const std::vector<std::string_view> pieces = split(value, '=');
  return std::any_of(pieces.begin(), pieces.end() - 1, [](std::string_view before) {
    before = trim(before);
    return names_credential(before.substr(before.find_last_of(" ;&?/,") + 1));
  });
}

bool holds_credential(std::string_view value) {
  return holds_password_in_url(value) || (value.contains('=') && holds_named_credential(value));
}

}  // namespace

Json without_credentials(std::string_view key, Json value) {
  const bool may_tell = !value.is_null() && !value.is_boolean();
  if ((may_tell && names_credential(key)) ||
      (value.is_string() && holds_credential(value.get_ref<const std::string&>())))
    return hole_text(UnknownReason::kUnsetVariable);
  if (!value.is_structured()) return value;
  for (const auto& member : value.items())
    member.value() = without_credentials(member.key(), std::move(member.value()));
  return value;
}

Environment without_credentials(Environment environment) {
  for (auto& [name, value] : environment) {
    if (names_credential(name) || holds_credential(value)) value = hole_text(UnknownReason::kUnsetVariable);
  }
  return environment;
}

}  // namespace headwater::project
