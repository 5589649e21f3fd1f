#pragma once

#include <cstddef>
#include <expected>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace headwater::lint {

inline constexpr std::string_view kHowToMakeBaseline = "`headwater check --write-baseline FILE` makes one";

/// The findings that a project had when it took headwater on, so that only new ones fail. It holds no line
/// numbers, so it survives lines moving. See "Baselines" in docs/ci.md for when a finding is the same.
class Baseline {
 public:
  Baseline() = default;
  explicit Baseline(std::span<const Diagnostic> findings);
  /// `path` is for the error, which has no file.
  static std::expected<Baseline, Diagnostic> parse(std::string_view text, std::string_view path);
  void write(std::ostream& out) const;

  /// Takes out of `findings` those that it lists, and gives them. Each entry is used up by one. A baseline
  /// may name files from the project or from a folder above it, and `prefixes` are the ways from each.
  std::vector<Diagnostic> take_from(std::vector<Diagnostic>& findings, std::span<const std::string> prefixes);
  /// Of the entries that are not used up.
  std::size_t size() const { return entries_.size(); }

  struct Entry {
    std::string file;
    std::string rule;
    std::string message;
    std::string code;  ///< Of its line. It tells which of several like findings is the new one.

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

 private:
  std::vector<Entry> entries_;
};

/// Takes out of `findings` those that an earlier version of the project has too, and gives them. A warning
/// that has become an error is new.
std::vector<Diagnostic> take_old_findings(std::vector<Diagnostic>& findings,
                                          std::span<const Diagnostic> earlier);

/// Whether an error of this rule keeps the rest of its file or statement from being checked.
bool hides_what_follows(std::string_view rule);

}  // namespace headwater::lint
