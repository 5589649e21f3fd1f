#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <stop_token>
#include <utility>

namespace headwater::engine {

/// How much one analysis may do for the dbt models that an edit affects from afar, such as those downstream
/// and a macro's callers. The rest is put off until the next. Nothing is put off where the project is loaded
/// again, or where several files have changed since the last finished analysis.
struct Allowance {
  /// Discovering a model is one step, and analysing it another. No limit is enough for one that walks
  /// `graph`.
  std::optional<std::size_t> steps;
  std::stop_token stop;  ///< Puts off all that has not begun.
};

/// Spends an allowance, on any thread.
class Budget {
 public:
  explicit Budget(Allowance allowance) : allowance_(std::move(allowance)) {}

  /// False if they have to be put off.
  bool take_steps(std::size_t count = 1) {
    taken_ += count;
    if (!is_spent()) return true;
    has_put_off_ = true;
    return false;
  }
  bool take_graph_walk() {
    if (!allowance_.steps) return take_steps();
    has_put_off_ = true;
    return false;
  }
  bool is_spent() const {
    return allowance_.stop.stop_requested() || (allowance_.steps && taken_ > *allowance_.steps);
  }
  bool has_put_off() const { return has_put_off_; }

 private:
  const Allowance allowance_;
  std::atomic<std::size_t> taken_ = 0;
  std::atomic<bool> has_put_off_ = false;
};

}  // namespace headwater::engine
