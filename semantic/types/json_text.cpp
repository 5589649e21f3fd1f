#include "semantic/types/json_text.h"

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "semantic/types/type_names.h"

namespace headwater::semantic {
namespace {

Type described_type(const Dialect& dialect, const nlohmann::ordered_json& schema, std::size_t depth) {
  if (schema.is_string()) return parse_type(dialect, schema.get_ref<const std::string&>());
  if (depth > Type::kMaxDepth || !schema.is_structured() || schema.empty()) {
    return Type::unknown(UnknownReason::kUnsupported);
  }
  if (schema.is_array()) return array_type(dialect, described_type(dialect, schema.front(), depth + 1));
  std::vector<Field> fields;
  for (const auto& [name, field] : schema.items()) {
    fields.push_back({Name(name), described_type(dialect, field, depth + 1)});
  }
  return struct_type(dialect, fields);
}

}  // namespace

bool could_be_json(std::string_view text) { return nlohmann::ordered_json::accept(text); }

Type type_of_json_schema(const Dialect& dialect, std::string_view text) {
  return described_type(dialect, nlohmann::ordered_json::parse(text, nullptr, /*allow_exceptions=*/false), 0);
}

}  // namespace headwater::semantic
