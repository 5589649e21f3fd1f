#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/hash.h"
#include "base/name.h"
#include "project/scan.h"

namespace headwater::project {

/// Tells whether two versions of some code say the same, where its result cannot be compared. The
/// fingerprints leave out layout, comments and the letter case of SQL's words.
class Wordings {
 public:
  /// `variable` gives the fingerprint of what a template gets from `var` for a name.
  explicit Wordings(SqlLanguage language, std::function<Fingerprint(Name)> variable = nullptr)
      : language_(language), variable_(std::move(variable)) {}

  /// Makes a macro or a function known. All must be before any thread asks for a wording.
  void define(Name name, Location code);

  /// Of the code alone.
  Fingerprint own(const Location& code) const { return read(code).wording; }
  /// Of the code, and of all the definitions and variables that it names, directly or not.
  Fingerprint whole(const Location& code) const;
  /// The same, for a text that stands in no file.
  Fingerprint whole(std::string_view text) const;
  /// Of the definitions of that name, and of all that they name. 0 if there is none.
  Fingerprint of_name(Name name) const { return with_definitions({.called = {name.lower()}}); }

 private:
  struct Reading {
    Fingerprint wording = 0;
    Fingerprint variables = 0;
    std::vector<Name> called;  ///< In lower case.
  };
  struct Definition {
    Location code;
    mutable std::once_flag once;
    mutable Reading reading;
  };

  Reading read(const Location& code) const;
  Fingerprint with_definitions(Reading start) const;

  SqlLanguage language_;
  std::function<Fingerprint(Name)> variable_;
  std::unordered_map<Name, std::deque<Definition>> definitions_;  ///< By name in lower case.
};

}  // namespace headwater::project
