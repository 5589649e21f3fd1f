#pragma once

#include <optional>

#include "semantic/types/operand.h"

namespace headwater::semantic {

class Dialect;
struct MergeRules;

/// The type in which two operands meet, by `rules` (which may be null) and then by the dialect's general
/// ones.
std::optional<Type> supertype(const Dialect& dialect, const MergeRules* rules, const Operand& left,
                              const Operand& right);

/// The supertype of any number of operands, one at a time.
class Merger {
 public:
  /// False, with nothing changed, if the operand does not meet the earlier ones. It must outlive the merger.
  bool add(const Dialect& dialect, const MergeRules* rules, const Operand& operand);
  /// For a type that is no operand's own.
  bool add(const Dialect& dialect, const MergeRules* rules, Type type);

  bool empty() const { return empty_; }
  Type type() const { return type_; }
  /// As long as all were string literals or there is only one, it is still a literal.
  Operand operand() const;

 private:
  bool merge(const Dialect& dialect, const MergeRules* rules, const Operand& next);

  Type type_;
  const Operand* literal_ = nullptr;
  bool empty_ = true;
};

/// What two answers have in common, when we cannot tell which is right: at least their base type, or nothing.
std::optional<Type> agreement(Type left, Type right);

}  // namespace headwater::semantic
