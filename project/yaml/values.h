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

/// The same for `vars`, whose dates, timestamps and keys keep their types. See jinja/json_marks.h.
Json yaml_to_vars(const YamlNode& node);

/// Marks the keys that are no strings, such as `2024` or `no`. `value` is what was made of `node`, with a
/// member for each of its entries.
Json with_typed_keys(Json value, const YamlNode& node);

/// Adds a member without looking for its key first, which would take quadratic time on a large mapping.
void append_member(Json& object, std::string_view new_key, Json value);

}  // namespace headwater::project
