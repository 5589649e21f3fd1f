#pragma once

#include <string_view>

#include "frontends/dbt/vocabulary.h"
#include "jinja/value.h"

namespace headwater::dbt {

struct NodeView;

/// The members that are alike in all things of a kind, or that we do not model, from
/// macros/node_members.json. `kind` is a `resource_type`, `column` or `constraint`.
const Json& fixed_members(std::string_view kind);
/// The dict of `entries`, and of the fixed members that these lack.
jinja::Value with_fixed_members(jinja::Dict entries, std::string_view kind);

/// `model` and the dicts in it have no entry that is `none`, so that `get` gives its default. The user's own
/// data keeps them. Undefined for `none` itself.
jinja::Value without_none(std::string_view key, const jinja::Value& value);

/// What a node has only as the Python object that a naming macro is given, or that `config.model` is.
/// Undefined for any other name.
jinja::Value instance_member(const NodeView& view, std::string_view name);

}  // namespace headwater::dbt
