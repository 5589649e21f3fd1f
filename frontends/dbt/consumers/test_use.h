#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontends/dbt/project.h"
#include "jinja/value.h"

namespace headwater::dbt {

/// A generic test where it stands: on a node, and maybe on one of its columns.
struct TestUse {
  const GenericTest& test;
  const DocumentedColumn* column = nullptr;

  /// Its `column_name` argument, before any quoting. Empty if it has none.
  std::string column_name() const;
};

void for_each_test(const Node& tested, const std::function<void(const TestUse&)>& visit);

/// A column that the YAML of a test names, as an entry or as a well-known argument.
struct NamedColumn {
  std::string written;  ///< It may be quoted, or an expression.
  Location place;
  std::string_view role;      ///< How a message goes on after "has no column `x`".
  bool is_of_target = false;  ///< It belongs to the relation in `to`, and not to the tested one.
};

std::vector<NamedColumn> columns_named_by(const TestUse& use);
/// The `to` of a test such as `relationships`, if that is a literal `ref` or `source`.
std::optional<Reference> target_of(const GenericTest& test);

}  // namespace headwater::dbt
