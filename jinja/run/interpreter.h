#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/override.h"
#include "jinja/renderer.h"
#include "jinja/run/output.h"
#include "jinja/syntax/tree.h"
#include "jinja/values/budget.h"

namespace headwater::jinja {

class Guess;
class Loop;

/// How a statement ended. With `kMaybe`, the other bits tell what may have happened under an unknown
/// condition.
using Flow = unsigned;
inline constexpr Flow kNext = 0;
inline constexpr Flow kBreak = 1;
inline constexpr Flow kContinue = 2;
inline constexpr Flow kReturn = 4;
inline constexpr Flow kMaybe = 8;

/// Carries a flow out of an expression, to its statement. The usual `{{ return(x) }}` does not need it.
struct Leave {
  Flow flow;
};

/// Room for some values, which is on the stack if they are few.
template <std::size_t kFew>
class ValueBuffer {
 public:
  explicit ValueBuffer(std::size_t size) : many_(size > kFew ? size : 0), size_(size) {}

  std::span<Value> values() { return {size_ > kFew ? many_.data() : few_.data(), size_}; }

 private:
  std::array<Value, kFew> few_;
  std::vector<Value> many_;
  std::size_t size_;
};

/// The variables of a call that inner functions can see.
struct Environment {
  std::vector<Value> slots;
  std::shared_ptr<Environment> outer;
  std::shared_ptr<const Tree> tree;
};

/// A function, with what it needs to run.
struct Code {
  const Tree* tree;
  const Function* function;
  const Macro* macro = nullptr;  ///< The one in whose text it stands.
  std::shared_ptr<Environment> outer;
};

/// Walks syntax trees. A failure is thrown as an `Error`, which gets its place when it leaves the frame.
class Interpreter {
 public:
  Interpreter(Renderer& renderer, Host& host, RenderOptions options)
      : renderer_(renderer), host_(host), options_(options) {}
  Interpreter(const Interpreter&) = delete;
  ~Interpreter();

  // Ways in, and the state for callables: interpreter.cpp.

  Rendering render(const Template& source);
  std::expected<Value, Error> evaluate_natively(const Template& source);
  std::expected<Value, Error> try_call(const Value& callable, const Arguments& arguments);
  Value expand(const Template& source);

  Host& host() const { return host_; }
  const Macro* current_macro() const { return frame_ == nullptr ? nullptr : frame_->code.macro; }
  Location call_site() const;
  Location innermost_call_site() const;
  /// Whether `as_bool` and its like mean something.
  bool is_native() const { return is_native_; }
  Output new_output() const { return Output(rendering_); }
  /// The origin of what the current operation makes.
  Place place() const { return frame_ == nullptr ? Place() : place_of(at_, false); }

  // Calls: calls.cpp.

  Value call(const Value& callable, const Arguments& arguments);
  Value call_function(const Code& code, const Arguments& arguments);
  /// dbt's `return`.
  [[noreturn]] void leave_with(Value value);

  /// Call it when a template puts `item` into a list, dict, set or namespace.
  void note_insertion(const Value& container, const Value& item);

  // Unknown conditions: guess.cpp.

  std::optional<UnknownReason> unknown_condition() const;
  /// Call it before changing something that was made at `birth`. If that is older than an unknown condition
  /// in force, it is about to become unknown, for the reason that this gives.
  std::optional<UnknownReason> doubt_about_change(std::uint64_t birth);

 private:
  friend class Guess;
  friend class Loop;

  struct Frame {
    const Code& code;
    std::span<Value> slots;
    std::shared_ptr<Environment> environment;  ///< Holds the slots, if the function is captured.
    Frame* caller;
    Span outermost_call;
    const Guess* guess;  ///< The one in force when it was called.
  };

  /// Counts one call against the limits while it lives.
  class Descent {
   public:
    Descent(Interpreter& interpreter, const Tree& tree);

   private:
    Override<std::size_t> depth_;
    Override<std::size_t> nesting_;
  };

  // interpreter.cpp.
  template <typename Work>
  std::optional<Error> guarded(Work work);
  void run_template(const Template& source, Output& output);
  Span outermost_span(Span span) const { return frame_->code.tree == root_ ? span : frame_->outermost_call; }
  Place place_of(Span span, bool is_literal) const;

  // calls.cpp.
  /// Runs a function in a new frame.
  Flow run_function(const Code& code, const Arguments& arguments, Output& output);
  void bind(const Function& function, const Arguments& arguments);
  bool recurses_on_a_guess(const Function& function) const;
  Value evaluate_call(const CallExpr& call);
  Value apply(const CallExpr& call, const Value& subject, Builtin builtin);
  Value apply_unpacked(const CallExpr& call, const Value& subject, Builtin builtin,
                       std::span<const Value> values);
  Value dispatch(const Value& subject, Builtin builtin, const Arguments& arguments);
  Value evaluate_function(const FunctionExpr& function);

  // expressions.cpp.
  Value evaluate(const Expr& expr);
  /// A bool, or unknown.
  Value test(const Expr& expr);
  Value evaluate_variable(const VariableExpr& variable);
  Value evaluate_access(const Expr& access);
  Value evaluate_sign(const Expr& expr);
  Value evaluate_arithmetic(const ArithmeticExpr& chain);
  Value evaluate_comparison(const CompareExpr& comparison);
  Value evaluate_conditional(const Expr& expr);
  Value evaluate_logical(const Expr& expr);
  Value evaluate_concat(const Expr& concat);
  Value evaluate_sequence(const Expr& sequence);
  Value evaluate_dict(const Expr& dict);
  Value evaluate_capture(const CaptureExpr& capture);
  void require_defined(const Value& value, const Expr& expr) {
    if (value.is_undefined()) fail_undefined(expr);
  }
  void require_defined_unless_lenient(const Value& value, const Expr& expr);
  [[noreturn]] void fail_undefined(const Expr& expr);
  /// For messages: the expression as it is written, in backticks.
  std::string quoted(const Expr& expr) const;

  // statements.cpp.
  Flow run(Body body, Output& output);
  Flow run_statement(const Statement& statement, Output& output);
  Flow run_unshielded(const Statement& statement, Output& output);
  void give_up(const Statement& statement, UnknownReason reason, Output& output);
  Flow run_if(const IfStatement& statement, Output& output);
  void assign(const Target& target, Value value);
  void store(Slot slot, Value value);
  void reset(SlotRange slots);

  // guess.cpp.
  /// The truth or the value of an expression, which is unknown where `run_statement` would give up.
  Value shielded(const Expr& expr, bool as_truth);
  /// Passes on what even an unknown condition does not excuse. Only for a handler of `error`.
  void rethrow_unless_excused(Error& error) const;
  /// Evaluates an expression that may not be reached.
  Value guess_value(const Expr& expr, UnknownReason reason, bool as_truth);
  Flow guess_rest(Body rest, Flow so_far, Output& output);
  Flow guess_branches(const IfStatement& statement, std::size_t first, UnknownReason reason, Output& output);

  // forks.cpp.
  Location location_of(Span span) const { return {frame_->code.tree->source.file, span}; }
  void note_fork(const Location& fork);
  /// Whether there is a route, which says what this block does.
  bool follows(const Statement& statement) const;
  /// Whether the route takes the first of the branches.
  bool take_turn(std::span<const IfStatement::Branch> branches, UnknownReason reason);
  /// The items that the route gives the loop.
  Value take_rounds(const ForStatement& loop, UnknownReason reason);

  Renderer& renderer_;
  Host& host_;
  RenderOptions options_;
  std::int64_t steps_left_ = kMaxSteps;
  bool is_running_ = false;
  bool is_native_ = false;

  const Tree* root_ = nullptr;   ///< The outermost template.
  std::uint64_t rendering_ = 0;  ///< Zero when no origins are kept.
  Frame* frame_ = nullptr;
  Span at_;  ///< The operation that is under way in that frame.
  std::size_t depth_ = 0;
  std::size_t nesting_ = 0;
  Value returned_;

  Guess* guess_ = nullptr;
  UnknownReason flow_doubt_ = UnknownReason::kUnsupported;  ///< Behind the latest `kMaybe`.
  Location flow_fork_;                                      ///< The latest `if` that gave one.
  std::uint64_t doubted_changes_ = 0;
  std::vector<Location> forks_;

  /// Those that outlived their calls. A function that is stored in its own environment keeps it alive, so
  /// they are emptied at the end.
  std::vector<std::shared_ptr<Environment>> environments_;
  /// Only a change can make a container hold itself, and counting references would never free that. So those
  /// that may are emptied at the end too.
  std::vector<Value> changed_containers_;
};

}  // namespace headwater::jinja
