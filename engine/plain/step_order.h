#pragma once

#include <span>
#include <vector>

#include "base/diagnostic.h"
#include "engine/task_graph.h"
#include "project/plain/plan.h"

namespace headwater::engine {

/// Which statements of a plain project wait for which.
class StepOrder {
 public:
  StepOrder() = default;
  explicit StepOrder(const project::Plan& plan);

  /// For a plan of the same shape, in which only the `edited` steps may read other tables. Gives the steps
  /// that now wait for other steps than before.
  std::vector<project::StepIndex> update(const project::Plan& plan,
                                         std::span<const project::StepIndex> edited);

  const TaskGraph& graph() const { return graph_; }
  /// Of views. Each step in one has a relation.
  const std::vector<std::vector<project::StepIndex>>& cycles() const { return cycles_; }

 private:
  struct Wait {
    project::StepIndex version = 0;
    bool is_required = false;

    friend bool operator==(Wait, Wait) = default;
  };

  static std::vector<Wait> waits_of(const project::Plan& plan, project::StepIndex reader);
  void make_graph();

  std::vector<std::vector<Wait>> waits_;  ///< By step.
  TaskGraph graph_{0};
  std::vector<std::vector<project::StepIndex>> cycles_;
};

/// The finding for one of `StepOrder::cycles`, in its first step.
Diagnostic describe_cycle(const project::Plan& plan, std::span<const project::StepIndex> cycle);

}  // namespace headwater::engine
