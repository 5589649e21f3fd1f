#pragma once

#include <span>
#include <string_view>

#include "base/source_map.h"

namespace headwater::dbt {

/// Where the SQL of a YAML entry comes from.
struct YamlOrigin {
  Location entry;               ///< It stands for all that cannot be traced to one of the texts.
  std::span<const Span> texts;  ///< The scalars that went into the SQL, in the same file.
};

/// Leads SQL back to the YAML that it was made from. On the way a scalar is unfolded, unescaped, rendered and
/// passed through macros, so its parts are recognised by their tokens. Only the part `searched` is looked at.
/// `made` is the map of the rendering, if there was one, and tells what the macros wrote themselves.
SourceMap map_to_yaml(std::string_view sql, Span searched, const YamlOrigin& origin,
                      const SourceMap& made = {});

}  // namespace headwater::dbt
