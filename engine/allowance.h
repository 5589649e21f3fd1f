#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <stop_token>
#include <utility>

namespace headwater::engine {

/// How much one analysis may do for the units that an edit affects from afar, such as those downstream and a
/// macro's callers. The rest stays marked for a later one. Nothing is put off where the project is loaded
/// again, or where several files have changed since the last finished analysis.
struct Allowance {
  /// Outlining an input is one step, and analysing a unit another. No limit is enough for a unit that reads
  /// the whole project.
  std::optional<std::size_t> steps;
  std::stop_token stop;  ///< Puts off all that has not begun.
};

/// Spends an allowance, on any thread.
class Budget {
 public:
  explicit Budget(Allowance allowance = {}) : allowance_(std::move(allowance)) {}

  // These two are false if the step has to be put off.
  bool take_step() {
    ++taken_;
    return !is_spent();
  }
  bool take_long_step() { return !allowance_.steps && take_step(); }

  bool is_limited() const { return allowance_.steps.has_value(); }
  bool is_stopped() const { return allowance_.stop.stop_requested(); }
  bool is_spent() const { return is_stopped() || (allowance_.steps && taken_ > *allowance_.steps); }

 private:
  const Allowance allowance_;
  std::atomic<std::size_t> taken_ = 0;
};

}  // namespace headwater::engine
