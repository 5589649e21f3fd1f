#pragma once

#include "jinja/object.h"

namespace headwater::project {

// dbt's functions over plain data. Each gives an unknown value where its input is not wholly known.

jinja::Value fromjson(const jinja::Call& call);
jinja::Value tojson(const jinja::Call& call);
jinja::Value fromyaml(const jinja::Call& call);
jinja::Value toyaml(const jinja::Call& call);
jinja::Value local_md5(const jinja::Call& call);
jinja::Value set_or_default(const jinja::Call& call);
jinja::Value set_strict(const jinja::Call& call);
jinja::Value zip_or_default(const jinja::Call& call);
jinja::Value zip_strict(const jinja::Call& call);
jinja::Value diff_of_two_dicts(const jinja::Call& call);

}  // namespace headwater::project
