#pragma once

#include <functional>
#include <vector>

#include "engine/plan.h"
#include "frontends/dbt/consumers/test_use.h"
#include "frontends/dbt/rules/model.h"

namespace headwater::dbt {

/// A plain test that dbt would run. See test_nodes.h.
struct RunningTest {
  TestUse use;
  const ManifestNode& tested;
  const ManifestNode* target = nullptr;  ///< Of a `relationships` test.
};

void for_each_plain_test(const Manifest& manifest, const std::function<void(const RunningTest&)>& visit);

/// Each with its node and its relation.
std::vector<engine::PlainTest> list_plain_tests(const Manifest& manifest);

/// Reports the plain tests of the model whose SQL the engine would refuse. It follows the rules, since it
/// builds on what `stale-yaml-column` has found.
void check_plain_tests(const Model& model);

}  // namespace headwater::dbt
