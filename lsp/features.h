#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "ide/rename.h"
#include "lsp/translator.h"

namespace headwater::lsp {

/// One request, as one project sees it.
struct Request {
  const Json& params;
  std::string path;  ///< Of the document that it is about, relative to the project's root.
  ide::Analysis& analysis;
  const Translator& translator;
  ide::WhatIf what_if;

  // Each of these throws if the parameters do not give it.

  SourceFilePtr file() const;
  ide::Cursor cursor() const;
  Location range() const;
};

struct Feature {
  /// What has to be analysed before the answer.
  enum class Needs : std::uint8_t {
    kOwnText,   ///< The file's own SQL is analysed on the spot. Edits elsewhere get a moment.
    kFindings,  ///< Its own edits get that moment too.
    kProject,   ///< Every edit so far, however long it takes.
  };

  std::string_view method;
  Json (*answer)(const Request& request);
  Needs needs = Needs::kOwnText;
  bool asks_every_project = false;
};

/// Null for a method that we do not have.
const Feature* find_feature(std::string_view method);
/// The ServerCapabilities that go with them.
Json capabilities(Encoding encoding);

// The answers that read, and those that lead to edits.

std::span<const Feature> reading_features();
std::span<const Feature> editing_features();

}  // namespace headwater::lsp
