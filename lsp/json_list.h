#pragma once

#include <nlohmann/json.hpp>

namespace headwater::lsp {

/// An array of what `to_json` makes of each item.
nlohmann::json json_list(const auto& items, const auto& to_json) {
  nlohmann::json list = nlohmann::json::array();
  for (const auto& item : items) list.push_back(to_json(item));
  return list;
}

}  // namespace headwater::lsp
