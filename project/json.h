#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"

namespace headwater::project {

/// A value from a project's YAML. Keys keep their order, since templates loop over them. A date is its text,
/// but see `yaml_to_vars`. What depends on an unset variable is a string that holds a hole (see
/// base/unknown.h).
using Json = nlohmann::ordered_json;
/// Immutable, so that nodes share one. Never null in a loaded project.
using JsonPtr = std::shared_ptr<const Json>;

JsonPtr share(Json value);
/// The shared `{}`.
const JsonPtr& empty_object();

/// Null unless `object` is an object that has the key, with a value other than null.
const Json* find_member(const Json& object, std::string_view key);
/// A string as it is, and a number or boolean as Python prints it. Nothing for any other value.
std::optional<std::string> scalar_text(const Json& value);
std::optional<std::string> text_member(const Json& object, std::string_view key);
/// Nothing unless the member is a boolean.
std::optional<bool> flag_member(const Json& object, std::string_view key);
/// The scalars of a list, or the one scalar that stands for such a list.
std::vector<std::string> scalar_texts(const Json& value);
std::vector<std::string> text_list_member(const Json& object, std::string_view key);

Fingerprint json_fingerprint(const Json& value);

}  // namespace headwater::project
