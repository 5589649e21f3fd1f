#include "frontends/dbt/render/embedded_json.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/unknown.h"
#include "frontends/kinds.h"

namespace headwater::dbt {
namespace {

void make_holes(Json& json) {
  if (json == "?") json = hole_text(UnknownReason::kUnsupported);
  if (!json.is_structured()) return;
  for (Json& member : json) make_holes(member);
}

}  // namespace

Json embedded_json(std::string_view name) {
  Json json =
      Json::parse(find_embedded(frontends::embedded_files(), formatted("dbt/macros/{}", name)).value());
  make_holes(json);
  return json;
}

}  // namespace headwater::dbt
