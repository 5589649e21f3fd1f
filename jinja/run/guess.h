#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "jinja/run/interpreter.h"

namespace headwater::jinja {

/// Runs code that may not run at all, so that the host sees its calls. While it lives, failures are dropped,
/// and whatever is older than it becomes unknown when it is changed. At its end the variables that were
/// assigned become unknown too.
class Guess {
 public:
  Guess(Interpreter& interpreter, UnknownReason reason);
  Guess(const Guess&) = delete;
  ~Guess();

  UnknownReason reason() const { return reason_; }
  std::uint64_t birth() const { return birth_; }

  /// Runs one alternative, and takes back its assignments.
  void attempt(const std::function<Flow(Output&)>& alternative);
  /// One alternative is that nothing runs.
  void allow_nothing() { note_text(""); }
  /// Prints the alternatives' text if they agree on it, white space aside, and else one hole for `span`.
  /// Tells how they may have ended.
  Flow finish(Span span, Output& output);

  /// Whether what `finish` prints holds a hole.
  bool prints_hole() const { return text_ && text_->unknown_reason(); }

  /// Called before a slot of the current frame is written.
  void note_assignment(Slot slot);

 private:
  void note_text(Value text);

  Interpreter& interpreter_;
  Guess* outer_;
  Interpreter::Frame* frame_;
  UnknownReason reason_;
  std::uint64_t birth_ = next_birth();
  std::vector<std::pair<Slot, Value>> earlier_values_;
  std::optional<Value> text_;
  bool starts_line_ = false;  ///< Some alternative begins with a line break.
  Flow flow_ = kNext;
};

}  // namespace headwater::jinja
