#pragma once

#include <future>
#include <thread>

#include "cli/console.h"
#include "engine/options.h"

namespace headwater::cli {

/// While it lives, counts the analysed nodes on one line of a terminal. A quick analysis shows nothing.
class ProgressLine {
 public:
  ProgressLine(Channel& channel, const engine::Progress& progress);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

 private:
  std::promise<void> finished_;
  std::thread thread_;
};

}  // namespace headwater::cli
