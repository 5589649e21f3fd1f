#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "frontends/actions/action.h"
#include "frontends/sqlmesh/library.h"
#include "frontends/sqlmesh/tokens.h"

namespace headwater::sqlmesh {

/// Renders the statements of one model, in their order: first their Jinja, and then their `@` macros.
class Expander {
 public:
  Expander(LibraryPtr library, const semantic::Dialect& dialect)
      : library_(std::move(library)), dialect_(&dialect) {}

  /// For a blueprint's variable, an audit's argument or `@this_model`. The name is in lower case.
  void set_variable(const std::string& name, TokenSpan value) {
    variables_[name] = {value.begin(), value.end()};
  }
  /// Null for one that only the config, or nothing, gives.
  const Tokens* find_variable(const std::string& name) const;

  Tokens expand(TokenSpan tokens);
  /// For a place where a table is named, so that a string becomes a name.
  Tokens expand_name(TokenSpan tokens);
  /// `cause` is where it is used, if that is not where it is written. `macro` is then what it is called.
  engine::RenderingPtr render(const Statement& statement, const Location& cause = {}, Name macro = {});

  const Library& library() const { return *library_; }
  const semantic::Dialect& dialect() const { return *dialect_; }

  /// While this is not set, a macro that needs it sets `wants_columns`, and gives SQL that reads the same
  /// tables.
  const actions::ColumnsOf* columns_of = nullptr;
  bool wants_columns = false;
  bool has_unknown_variables = false;  ///< A Python macro gives its blueprint.

  std::vector<Diagnostic> diagnostics;
  std::vector<project::UnsetVariable> unset_variables;
  /// Set once a macro has failed. What it should have given is a hole.
  std::optional<engine::Variant::Stop> stop;

  // The rest serves the built-in macros.

  struct Call {
    Location place;
    std::vector<TokenSpan> arguments;  ///< Not expanded.

    /// Empty where it is not given.
    TokenSpan argument(std::size_t position, std::string_view keyword = {}) const;
  };

  /// Tokens of our own, in which `$0` and so on stand for the `parts`.
  Tokens print(const Location& cause, std::string_view text, std::span<const Tokens> parts = {}) const;
  Tokens hole(const Location& cause, UnknownReason reason) const { return print(cause, hole_text(reason)); }
  Tokens fail(const Location& place, std::string message, Rule rule = rules::kTemplateError);
  /// The body of `x -> ...` or of `(x, y) -> ...`, for those values.
  Tokens apply(TokenSpan lambda, std::span<const TokenSpan> values, const Location& cause);
  /// Nothing if it is not known.
  std::optional<bool> truth_of(TokenSpan condition);
  /// Of a variable of any kind. Nothing if there is none.
  std::optional<Tokens> value_of(const std::string& name, const Location& cause) const;
  void define_function(const std::string& name, TokenSpan lambda) {
    functions_[name] = {lambda.begin(), lambda.end()};
  }

 private:
  class Pass;

  /// `text` with the values of its `@name` and `@{name}` in their places.
  std::string fill_in(std::string_view text, const Location& cause, bool warns);
  Tokens call(const std::string& name, const Call& call);
  const Tokens* find_parameter(const std::string& name) const;

  LibraryPtr library_;
  const semantic::Dialect* dialect_;
  std::map<std::string, Tokens> variables_;
  std::map<std::string, Tokens> functions_;
  std::vector<std::pair<std::string, Tokens>> parameters_;  ///< Of the lambdas that are being applied.
  int depth_ = 0;
  std::size_t token_count_ = 0;
};

using Macro = Tokens (*)(Expander& expander, const Expander::Call& call);

/// Those that SQLMesh has, by their names in lower case. The ones that stand for a clause are not among them.
const std::map<std::string_view, Macro>& builtin_macros();

/// The value of `start_ds`, `end_date` and their like, and its type where a bare literal would not have it.
struct TimeVariable {
  project::JsonPtr value;
  std::string_view type;
};
std::optional<TimeVariable> time_variable(std::string_view name);

/// Reports a fault through the expander, and then gives nothing.
std::optional<engine::Rendering> render_jinja(const Location& code, Expander& expander);

}  // namespace headwater::sqlmesh
