#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/expressions.h"
#include "lint/finding.h"
#include "project/lint_settings.h"
#include "semantic/bound_statement.h"

namespace headwater::semantic {
class Dialect;
}

namespace headwater::lint {

// Rules about SQL are written in the words of analysis/.
using namespace analysis;  // NOLINT(google-build-using-namespace)

/// A statement that has just been bound, as the rules read it. They get none that has a syntax error.
struct Statement {
  const semantic::BoundStatement& bound;
  const Tree& tree;
  const project::LintSettings& settings;
  std::string_view text;  ///< As rendered.
  const SourceMap& map;
  /// The user's own files of macros. What any other macro prints, the user cannot mend.
  std::span<const SourceFilePtr> macro_files;
  const semantic::Dialect& dialect;
  Name own_table;  ///< The id by which an incremental model reads its own result. May be empty.
  /// What tests, constraints and config say of the result. A test of all its rows gives one that `is_grain`.
  std::span<const semantic::Key> promised_keys;
  std::vector<Finding>& findings;

  /// For a message.
  std::string code(Span span) const;
  /// Whether the text stands as it is in the model or in a macro, as opposed to being a printed value.
  bool is_written(Span span) const;
  /// What the user calls an item of FROM, for a message.
  std::string label(SourceId source) const;
  /// Whether two expressions are written alike, and are certain to have the same value.
  bool is_same(const Expression& one, const Expression& other) const;
  /// Drops a problem in the output of a macro that is not the user's.
  void report(const Problem& problem, std::optional<Edit> fix = {}) const;
};

/// "`a` and `b`", for a message.
std::string listed(std::span<const Name> columns);

}  // namespace headwater::lint
