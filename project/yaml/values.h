#pragma once

#include <string>
#include <string_view>

#include "project/json.h"
#include "project/yaml/document.h"

namespace headwater::project {

/// What PyYAML makes of a scalar without quotes, by YAML 1.1: `no` is false, `010` is 8 and `1e3` is text.
Json plain_scalar_value(std::string_view text);

/// The node as it is written, with no Jinja rendered.
Json yaml_to_json(const YamlNode& node);

/// The same for `vars`, where a date without quotes is a date to templates. It becomes a binary value: the
/// century, the year in it, the month and the day.
Json yaml_to_vars(const YamlNode& node);

/// Adds a member without looking for its key first, which would take quadratic time on a large mapping.
void append_member(Json& object, std::string_view new_key, Json value);

}  // namespace headwater::project
