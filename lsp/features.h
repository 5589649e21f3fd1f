#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ide/edits.h"
#include "lsp/abilities.h"
#include "lsp/translator.h"

namespace headwater::lsp {

/// One request, as one project sees it.
struct Request {
  std::string path;  ///< Of the document that it is about, relative to the project's root.
  ide::Analysis& analysis;
  const Translator& translator;
  Abilities abilities;
  ide::WhatIf what_if;

  // Each of these throws if there is no such file or line.

  SourceFilePtr file() const;
  ide::Cursor cursor(protocol::Position position) const;
  Location range(const protocol::Range& range) const;
};

struct Feature {
  /// What has to be analysed before the answer.
  enum class Needs : std::uint8_t {
    kOwnText,   ///< The file's own SQL is analysed on the spot. Edits elsewhere get a moment.
    kFindings,  ///< Its own edits get that moment too.
    kProject,   ///< Every edit so far, however long it takes.
  };

  std::string_view method;
  Json (*answer)(const Request& request, const Json& params);
  Needs needs = Needs::kOwnText;
  bool asks_every_project = false;
};

/// A handler's empty result is `null`.
Json result_json(const auto& result) { return result; }
template <typename Result>
Json result_json(const std::optional<Result>& result) {
  return result ? Json(*result) : Json();
}

template <typename Result, typename Params>
Json call_with_json(Result (*handler)(const Request&, const Params&), const Request& request,
                    const Json& params) {
  return result_json(handler(request, params.get<Params>()));
}

/// Makes a `Feature::answer` of a handler that takes and gives the structs of the protocol.
template <auto kHandler>
Json typed(const Request& request, const Json& params) {
  return call_with_json(kHandler, request, params);
}

/// What `translate` makes of each item.
auto translate_each(const auto& items, const auto& translate) {
  std::vector<decltype(translate(*items.begin()))> translated;
  translated.reserve(items.size());
  for (const auto& item : items) translated.push_back(translate(item));
  return translated;
}

/// For a client that takes a code action only as a command. Its one argument is the WorkspaceEdit.
inline constexpr std::string_view kApplyEditCommand = "headwater.applyEdit";

/// Null for a method that we do not have.
const Feature* find_feature(std::string_view method);
/// The ServerCapabilities that go with them.
Json capabilities(Encoding encoding, Abilities abilities);

// The answers that read, and those that lead to edits.

std::span<const Feature> reading_features();
std::span<const Feature> editing_features();

}  // namespace headwater::lsp
