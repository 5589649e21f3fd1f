#pragma once

#include <atomic>
#include <cstddef>

#include "project/load.h"
#include "project/select/select.h"

namespace headwater::engine {

struct Options {
  project::LoadOptions load;
  project::SelectionRequest selection;
  unsigned threads = 0;        ///< 0 for one a core.
  bool compile = false;        ///< Fill `Snapshot::compiled`.
  bool generic_tests = false;  ///< List each generic test as a relation that reads the tested columns.
  bool derivations = false;    ///< Keep the steps by which each statement makes its columns.
  bool setups = false;         ///< Fill `Snapshot::setups`.
  bool inspect = false;        ///< Give each snapshot an `Inspector`.
  /// Only the findings and the coverage are wanted, and none of the above. To save memory the engine then
  /// keeps no rendered SQL, nor anything that would make a second analysis quicker than the first.
  bool is_verdict_only = false;
};

/// How far the running analysis is. Any thread may read it.
struct Progress {
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> total = 0;  ///< 0 while the project is loading.
};

}  // namespace headwater::engine
