#pragma once

#include <optional>
#include <unordered_map>

#include <string_view>
#include "base/hash.h"
#include "base/name.h"
#include "frontends/dbt/project.h"
#include "jinja/template.h"
#include "jinja/value.h"

namespace headwater::dbt {

/// A value of `Project::environment`, as `env_var` gives it.
jinja::Value environment_value(std::string_view text);
/// dbt's `modules`.
jinja::Value python_modules();

/// The values that are the same for every node. A template gets the `private_copy` of one.
class SharedValues {
 public:
  struct Variable {
    jinja::Value value;
    /// Set for a string that holds Jinja, which is rendered whenever it is read.
    std::optional<jinja::Template> source;
    Fingerprint fingerprint = 0;
  };

  explicit SharedValues(const Project& project);

  /// Null when the variable is not set. dbt's own macros see the root project's.
  const Variable* find_variable(Name package, Name name) const;

  const jinja::Value& target() const { return target_; }
  const jinja::Value& modules() const { return modules_; }
  const jinja::Value& flags() const { return flags_; }

 private:
  Name root_;
  std::unordered_map<Name, std::unordered_map<Name, Variable>> variables_;
  jinja::Value target_;
  jinja::Value modules_;
  jinja::Value flags_;
};

}  // namespace headwater::dbt
