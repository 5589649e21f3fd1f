#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "jinja/run/interpreter.h"

namespace headwater::jinja {

/// One run of a `{% for %}`, which is also the value of its `loop`.
class Loop final : public Object {
 public:
  /// `depth` counts the recursive calls of `loop` that led here.
  static Flow run(Interpreter& interpreter, const ForStatement& statement, const Value& iterable,
                  std::size_t depth, Output& output);

  Loop(Interpreter& interpreter, const ForStatement& statement, Value items, std::size_t depth)
      : interpreter_(interpreter), statement_(statement), items_(std::move(items)), depth_(depth) {}

  std::string_view type_name() const override { return "LoopContext"; }
  Native method(Name name) const override;
  Value attribute(Name name) const override;
  bool is_callable() const override { return true; }
  Value call(const Call& call) const override;

 private:
  struct Round {
    Value item;
    std::optional<UnknownReason> doubt;  ///< Set when the filter may or may not let it pass.
  };

  static Flow guess_unknown(Interpreter& interpreter, const ForStatement& statement, const Value& unknown,
                            Output& output);
  /// Runs the body once, and sets `flow` to what outlasts the round. False if it did not reach its end.
  static bool run_body(Interpreter& interpreter, const ForStatement& statement, const Value& loop,
                       const Value& item, Flow& flow, Output& output);
  Flow run_rounds(const Value& self, Output& output);
  Flow guess_rounds(const Value& self, Flow so_far, Output& output);

  /// The filter is run as far as is needed to tell, since it may depend on what the body does.
  std::optional<Round> round_at(std::size_t index) const;
  /// The count of rounds, or unknown.
  Value length() const;

  Interpreter& interpreter_;
  Interpreter::Frame* frame_ = nullptr;  ///< Set while the loop runs.
  const ForStatement& statement_;
  Value items_;
  std::size_t depth_;
  std::size_t index_ = 0;
  bool has_completed_a_round_ = false;
  std::optional<UnknownReason> index_doubt_;  ///< An earlier round may not have run.
  Value last_changed_;
  mutable std::vector<Round> filtered_;
  mutable std::size_t filtered_count_ = 0;  ///< Of the items that the filter has seen.
};

}  // namespace headwater::jinja
