#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "base/arena.h"
#include "base/name.h"
#include "base/source_file.h"
#include "jinja/builtins/builtins.h"
#include "jinja/error.h"
#include "jinja/values/operators.h"

namespace headwater::jinja {

// The syntax tree. Names are resolved while parsing: each variable of each scope has a slot in the frame of
// its function. Spans are offsets in the template's file.

using Slot = std::uint32_t;

/// The slots of a scope and of the scopes inside it.
struct SlotRange {
  Slot begin = 0;
  Slot end = 0;
};

struct Statement;
using Body = std::span<const Statement* const>;

struct Expr {
  enum class Kind : std::uint8_t {
    kConstant,
    kVariable,
    kAttribute,
    kItem,   ///< Operands: the value and the key.
    kSlice,  ///< Operands: the value, start, stop and step.
    kCall,
    kFilter,
    kTest,
    kReturn,  ///< dbt's `return(x)`.
    kNot,
    kNegate,
    kPlus,
    kArithmetic,
    kConcat,
    kCompare,
    kAnd,
    kOr,
    kConditional,  ///< Operands: the condition, the value if true, and the value if false.
    kList,
    kTuple,
    kDict,      ///< Operands: keys and values in turn.
    kCapture,   ///< The text of a block, as in `{% set x %}` and `{% filter %}`.
    kFunction,  ///< A macro, or the body of a `{% call %}`.
  };

  Kind kind;
  std::uint16_t height = 0;  ///< Of the tree below it.
  Span span;
  std::span<const Expr* const> operands;

  const Expr& operand(std::size_t index = 0) const { return *operands[index]; }
  template <typename T>
  const T& as() const {
    return static_cast<const T&>(*this);
  }
};

struct ConstantExpr : Expr {
  const Value* value;
};

struct VariableExpr : Expr {
  struct Candidate {
    std::uint32_t frames_out;
    Slot slot;
  };

  Name name;
  /// The scopes around it that assign the name, innermost first. The first that has done so by now wins, and
  /// if none has, the name is global.
  std::span<const Candidate> candidates;
};

struct AttributeExpr : Expr {
  Name name;
};

/// A call, filter or test. Its operands are the callee or the input, the positional arguments, the values of
/// the keywords, and what follows `*` and `**`.
struct CallExpr : Expr {
  std::uint32_t positional_count = 0;
  std::span<const Name> keywords;
  bool has_star = false;
  bool has_double_star = false;
  Name name;  ///< Of a filter or test.
  Span name_span;
  Builtin builtin;  ///< Empty if none has that name, which is an error only when it is reached.
};

/// `a + b - c`, from the left. Chains are flat, as those of `and` and `or` are, so that they may be long.
struct ArithmeticExpr : Expr {
  std::span<const Arithmetic> operations;
};

/// `a < b <= c`.
struct CompareExpr : Expr {
  std::span<const Comparison> comparisons;
};

struct CaptureExpr : Expr {
  Body body;
  SlotRange slots;
};

struct Function {
  /// The first slots of every frame. The parameters follow.
  enum ImplicitSlot : Slot { kCallerSlot, kVarargsSlot, kKwargsSlot, kFirstParameterSlot };

  struct Parameter {
    Name name;
    const Expr* fallback;  ///< May be null.
  };

  Name name;
  Span name_span;
  std::span<const Parameter> parameters;
  Body body;
  Slot slot_count = kFirstParameterSlot;
  /// Which of `caller`, `varargs` and `kwargs` its body mentions, by slot. Only then does it take them.
  std::array<bool, kFirstParameterSlot> takes{};
  bool is_captured = false;  ///< A function inside it may read its frame, even after it has returned.
};

struct FunctionExpr : Expr {
  const Function* function;
};

/// What is assigned to.
struct Target {
  enum class Kind : std::uint8_t { kVariable, kTuple, kAttribute };

  Kind kind = Kind::kVariable;
  Span span;
  Name name;
  Slot slot = 0;
  std::span<const Target> items;  ///< Of a tuple.
  const Expr* owner = nullptr;    ///< The namespace of an attribute.
};

struct Statement {
  enum class Kind : std::uint8_t { kText, kPrint, kDo, kSet, kIf, kFor, kScope, kBreak, kContinue, kLoad };

  Kind kind;
  Span span;
  const Expr* expr = nullptr;  ///< What is printed, done, assigned or looped over.

  template <typename T>
  const T& as() const {
    return static_cast<const T&>(*this);
  }
};

struct SetStatement : Statement {
  Target target;
};

struct IfStatement : Statement {
  struct Branch {
    const Expr* condition;  ///< Null for `else`.
    Body body;
  };

  std::span<const Branch> branches;
};

struct ScopeStatement : Statement {
  Body body;
  SlotRange slots;
};

struct ForStatement : Statement {
  Target target;
  const Expr* filter = nullptr;
  /// The filter runs ahead of the body for `loop.last`, so it has variables of its own.
  Target filter_target;
  Body body;
  SlotRange slots;  ///< The first is `loop`.
  const ScopeStatement* otherwise = nullptr;
  bool is_recursive = false;
};

struct Tree : std::enable_shared_from_this<Tree> {
  Location source;
  std::optional<Error> error;
  const Function* root = nullptr;
  std::size_t nesting = 0;               ///< How deep running it recurses, calls aside.
  std::span<const Name> assigned_names;  ///< Of all its scopes.
  Arena arena;
  std::deque<Value> constants;
};

/// The definition in the tree of a `Macro` that has parsed.
const Function& function_of(const Tree& macro);
/// A hint for a variable that no scope around it assigns, from the names that the template does assign.
std::string help_for_variable(const Tree& tree, const VariableExpr& variable);

}  // namespace headwater::jinja
