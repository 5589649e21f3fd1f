#include "frontends/dbt/render/shared_values.h"

#include <nlohmann/json.hpp>

#include "frontends/dbt/render/invocation.h"
#include "jinja/json.h"
#include "jinja/json_marks.h"
#include "jinja/modules.h"

namespace headwater::dbt {

jinja::Value environment_value(std::string_view text) {
  const std::optional<UnknownReason> withheld = hole_at(text);
  return withheld ? jinja::Value::unknown(*withheld) : jinja::Value(text);
}

jinja::Value python_modules() {
  return jinja::Value::dict({{"pytz", jinja::pytz_module()},
                             {"datetime", jinja::datetime_module()},
                             {"re", jinja::re_module()},
                             {"itertools", jinja::itertools_module()}});
}

SharedValues::SharedValues(const Project& project)
    : root_(project.root().name),
      target_(jinja::from_json(*project.target.values)),
      modules_(python_modules()),
      flags_(flags_value(project)) {
  for (const Package& package : project.packages) {
    auto& variables = variables_[package.name];
    for (const auto& [name, json] : package.vars->items()) {
      Variable variable{.value = jinja::from_json(json), .fingerprint = json_fingerprint(json)};
      if (variable.value.is_string() && jinja::has_template_syntax(variable.value.as_string())) {
        variable.source = jinja::Template::from_text(variable.value.str());
      }
      variables.emplace(Name(name.substr(name.starts_with(jinja::kTypedKeyMark) ? 1 : 0)),
                        std::move(variable));
    }
  }
}

const SharedValues::Variable* SharedValues::find_variable(Name package, Name name) const {
  const auto scope = variables_.find(package);
  const auto& variables = scope != variables_.end() ? scope->second : variables_.at(root_);
  const auto found = variables.find(name);
  return found == variables.end() ? nullptr : &found->second;
}

}  // namespace headwater::dbt
