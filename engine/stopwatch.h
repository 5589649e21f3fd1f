#pragma once

#include <chrono>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/snapshot.h"

namespace headwater::engine {

/// Times phases that follow one another.
class Stopwatch {
 public:
  void end_phase(std::string_view phase) {
    const Clock::time_point start = std::exchange(phase_start_, Clock::now());
    timings_.push_back({phase, std::chrono::duration<double>(phase_start_ - start).count()});
  }

  const std::vector<Timing>& timings() const { return timings_; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point phase_start_ = Clock::now();
  std::vector<Timing> timings_;
};

}  // namespace headwater::engine
