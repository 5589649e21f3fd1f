#include "project/config_defaults.h"

#include <nlohmann/json.hpp>

namespace headwater::project {
namespace {

Json read_defaults() {
  Json kinds = Json::parse(find_embedded(embedded_files(), "config_defaults.json").value());
  for (Json& own : kinds) {
    const std::optional<std::string> like = text_member(own, "like");
    if (!like) continue;
    Json merged = kinds.at(*like);
    own.erase("like");
    merged.update(own);
    own = std::move(merged);
  }
  return kinds;
}

}  // namespace

const Json& config_defaults(NodeKind kind) {
  static const Json kinds = read_defaults();
  const Json* const defaults = find_member(kinds, kind_name(kind));
  return defaults == nullptr ? *empty_object() : *defaults;
}

}  // namespace headwater::project
