#include "project/json.h"

#include <nlohmann/json.hpp>

namespace headwater::project {

JsonPtr share(Json value) {
  if (value.is_object() && value.empty()) return empty_object();
  return std::make_shared<const Json>(std::move(value));
}

const JsonPtr& empty_object() {
  static const Json kEmpty = Json::object();
  // It owns nothing, so that threads copy it without contending for a count.
  static const JsonPtr kPointer(JsonPtr(), &kEmpty);
  return kPointer;
}

const Json* find_member(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

std::optional<std::string> scalar_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value.get<bool>() ? "True" : "False";
  if (value.is_number()) return value.dump();
  return std::nullopt;
}

std::optional<std::string> text_member(const Json& object, std::string_view key) {
  const Json* const member = find_member(object, key);
  return member == nullptr ? std::nullopt : scalar_text(*member);
}

std::optional<bool> flag_member(const Json& object, std::string_view key) {
  const Json* const member = find_member(object, key);
  return member != nullptr && member->is_boolean() ? std::optional(member->get<bool>()) : std::nullopt;
}

std::vector<std::string> scalar_texts(const Json& value) {
  std::vector<std::string> texts;
  if (value.is_object()) return texts;
  // Iterating over a scalar gives that scalar.
  for (const Json& item : value) {
    if (std::optional<std::string> text = scalar_text(item)) texts.push_back(std::move(*text));
  }
  return texts;
}

std::vector<std::string> text_list_member(const Json& object, std::string_view key) {
  const Json* const member = find_member(object, key);
  return member == nullptr ? std::vector<std::string>() : scalar_texts(*member);
}

Fingerprint json_fingerprint(const Json& value) {
  auto fingerprint = static_cast<Fingerprint>(value.type());
  if (value.is_string()) return combine(fingerprint, fingerprint_of(value.get_ref<const std::string&>()));
  if (value.is_array()) {
    for (const Json& item : value) fingerprint = combine(fingerprint, json_fingerprint(item));
  } else if (value.is_object()) {
    for (const auto& [key, member] : value.get_ref<const Json::object_t&>()) {
      fingerprint = combine(combine(fingerprint, fingerprint_of(key)), json_fingerprint(member));
    }
  } else {
    fingerprint = combine(fingerprint, std::hash<Json>{}(value));
  }
  return fingerprint;
}

}  // namespace headwater::project
