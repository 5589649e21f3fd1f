// Nothing calls this. It has the templates that most files use instantiated once, in the precompiled header.
#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "lint/finding.h"

namespace headwater::precompiled {

template <typename Item>
void use_vector(std::vector<Item>& items, const Item& item) {
  std::vector<Item> copy = items;
  copy.reserve(1);
  copy.push_back(item);
  copy.push_back(Item(item));
  copy.insert(copy.end(), items.begin(), items.end());
  items = copy;
  std::ranges::move(copy, std::back_inserter(items));
  std::ranges::copy(std::span<const Item>(items), std::back_inserter(copy));
}

template <typename Json>
void use_json(Json& json, const std::string& text, std::string_view view) {
  json = {{"a", text}, {"b", view}, {"c", true}, {"d", 1}, {"e", 1U}, {"f", std::size_t{1}}, {"g", nullptr}};
  json = Json::parse(view, nullptr, false);
  json[text] = json[view] = json["a"] = json.dump();
  json.push_back(json == text && json.contains(view) && json.contains(text) && json.find(view) != json.end());
  json = json.template get<std::string>() + json.template get_ref<const std::string&>();
  json =
      json.template get<bool>() ? Json(json.template get<std::int64_t>()) : Json(json.template get<double>());
  for (const auto& [key, value] : std::as_const(json).items()) json[key] = value;
  json.update(Json::object());
}

inline void use_all(nlohmann::json& sorted, nlohmann::ordered_json& ordered, std::vector<std::string>& texts,
                    std::vector<std::string_view>& views, std::vector<Name>& names,
                    std::vector<Diagnostic>& diagnostics, std::vector<lint::Finding>& findings) {
  use_json(sorted, texts[0], views[0]);
  use_json(ordered, texts[0], views[0]);
  use_vector(texts, texts[0]);
  use_vector(views, views[0]);
  use_vector(names, names[0]);
  use_vector(diagnostics, diagnostics[0]);
  use_vector(findings, findings[0]);
  std::ranges::sort(texts);
}

}  // namespace headwater::precompiled
