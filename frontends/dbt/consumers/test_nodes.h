#pragma once

#include <vector>

#include "frontends/dbt/consumers/test_use.h"
#include "frontends/dbt/load/declarations.h"
#include "frontends/dbt/load/package_layout.h"
#include "frontends/dbt/render/manifest.h"

namespace headwater::dbt {

// A project has more generic tests than models, and most are *plain*: one of dbt's four, on a bare column,
// with no filter. Those stay in the node that they test and are never rendered. Every other one is a node
// from the start.

/// Gives each test of a YAML file the config of `dbt_project.yml`, and adds the nodes of those that are not
/// plain.
void declare_tests(const Project& project, const PackageLayout& root, const ResourceFile& file,
                   Declarations& declared);

/// Two tests of one `name` that store their failures would write one table, which dbt refuses.
std::vector<Diagnostic> find_clashing_tests(const Manifest& manifest);

/// Whether it is enabled, and has no node.
bool is_plain(const GenericTest& test);

/// The node that a plain test has in dbt, for `graph`, selectors and lineage.
Node plain_test_node(const Project& project, const Node& tested, const TestUse& use);

}  // namespace headwater::dbt
