#pragma once

#include <deque>
#include <vector>

#include "engine/scheduler.h"

namespace headwater::engine {

/// What a scheduler has found, in an order that does not depend on threads. It points into the scheduler.
struct Outcome {
  struct Entry {
    const RelationResult* result = nullptr;
    /// These three are only set for a relation of the plan. The first two are those of its first unit.
    const Input* input = nullptr;
    const Outline* outline = nullptr;
    RelationIndex relation = 0;
    const project::Json* own_config = nullptr;

    const project::Node* plain_test = nullptr;

    const project::Node* node() const { return input == nullptr ? plain_test : input->node; }
    /// What selectors go by. It may be null.
    const project::Json* config() const;
  };

  explicit Outcome(const Scheduler& scheduler);

  /// For a relation that is none of the plan's.
  void add(lineage::RelationPtr relation);
  /// Each takes over the findings that are about it.
  void add(std::vector<PlainTest> tests);

  std::vector<Entry> entries;           ///< They start with the plan's relations, in its order.
  std::vector<Finding> loose_findings;  ///< Those that belong to no relation.

 private:
  void add_cycle(const Plan& plan, std::span<const UnitIndex> cycle);

  std::deque<RelationResult> own_results_;
  std::vector<PlainTest> plain_tests_;
};

}  // namespace headwater::engine
