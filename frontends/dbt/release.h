#pragma once

#include <span>
#include <string>

namespace headwater::dbt {

/// The dbt that a project is taken to run on.
struct Release {
  /// What `dbt_version` gives.
  std::string version = "1.12.0";
  /// Before 1.12, `vars.yml` is a file like any other.
  bool reads_vars_file = true;
  /// Before 1.5, `tests:` may have no value.
  bool takes_null_tests = false;
  // dbt 2 accepts more than dbt Core does.
  bool is_v2 = false;
  bool may_be_v2 = true;
};

/// The newest release that we follow or, if `require-dbt-version` rules that out, the nearest that it allows.
/// Each requirement is like `>=1.9.0` or `>=1.9.0,<2.0.0`. One that is malformed rules nothing out.
Release release_for(std::span<const std::string> requirements);

}  // namespace headwater::dbt
