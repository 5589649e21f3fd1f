#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "semantic/types/operand.h"
#include "semantic/types/signature.h"
#include "semantic/types/supertype.h"

namespace headwater::semantic {

class Dialect;

/// Whether the operand may be any word or literal, for all that we can see.
bool is_opaque_literal(const Operand& operand);

/// Fits one list of arguments to one signature after another. It describes the last attempt.
class Match {
 public:
  enum class Coercion { kAllowed, kNone };

  struct Variable {
    Merger merger;
    bool is_number = false;
    std::optional<std::int32_t> number;  ///< Nothing for a parameter that has no limit or is not known.
  };

  /// How an argument fits.
  struct Fit {
    int cost = 0;
    const BaseType* target = nullptr;  ///< Null where the parameter takes any type.
    Type type;
  };

  Match(const Dialect& dialect, Operands arguments, Coercion coercion = Coercion::kAllowed);

  /// The bodies of the lambdas from `first_unbound_lambda` on are left out.
  bool attempt(const Signature& signature, std::size_t first_unbound_lambda = SIZE_MAX);
  /// Whether the number and the names of the arguments suit, whatever their types.
  bool has_shape_of(const Signature& signature) const;
  /// Null for an argument that the signature ignores. Only for a signature whose shape suits.
  const Parameter* parameter_for(const Signature& signature, std::size_t argument) const;

  const Dialect& dialect() const { return dialect_; }
  Operands arguments() const { return arguments_; }
  int cost() const { return cost_; }
  /// After a failure on types: the first argument that did not fit.
  std::size_t failed_argument() const { return failed_argument_; }
  const Variable& variable(int index) const { return variables_[static_cast<std::size_t>(index)]; }
  /// Only the first `kMaxNumberedParameters` arguments are recorded.
  const Fit& fit_of(std::size_t argument) const { return fits_[argument]; }
  /// The first argument given for the parameter, and the type to which it was coerced.
  const Operand* argument_for(int parameter) const {
    return given_[static_cast<std::size_t>(parameter)].argument;
  }
  Type type_for(int parameter) const { return given_[static_cast<std::size_t>(parameter)].type; }

  /// Whether each string literal is valid text for the type that it was coerced to.
  Checked check_literals(const Signature& signature) const;

 private:
  struct Given {
    const Operand* argument = nullptr;
    Type type;
  };

  std::size_t positional_count(const Signature& signature) const;
  std::optional<Fit> fit_argument(const Parameter& parameter, const Operand& argument, bool is_bound);
  /// `own` is the argument itself, as opposed to a part of its type.
  std::optional<Fit> fit_type(const Pattern& pattern, const Operand& operand, const Operand* own);
  std::optional<Fit> choose_member(const Pattern& pattern, const Operand& operand) const;
  bool fit_parts(const Pattern& pattern, const Operand& operand, Fit& fit);
  void bind_parameters(const Pattern& pattern, Type type);
  void bind_unknown(const Pattern& pattern, Type unknown);

  const Dialect& dialect_;
  const TypeSystem& types_;
  Operands arguments_;
  Coercion coercion_;
  std::size_t ordinary_count_ = 0;  ///< The arguments before the keys of `WITHIN GROUP`.
  std::size_t unnamed_count_ = 0;   ///< Those before the first that has a name.

  int cost_ = 0;
  std::size_t failed_argument_ = 0;
  bool has_bindings_ = false;
  std::array<Variable, kMaxVariables> variables_;
  std::array<Given, kMaxNumberedParameters> given_;
  std::array<Fit, kMaxNumberedParameters> fits_;
};

}  // namespace headwater::semantic
