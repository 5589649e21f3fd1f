#include "frontends/dbt/consumers/test_use.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "frontends/dbt/load/python_calls.h"

namespace headwater::dbt {

std::string TestUse::column_name() const {
  return text_member(*test.arguments, "column_name").value_or(column == nullptr ? "" : column->name.str());
}

void for_each_test(const Node& tested, const std::function<void(const TestUse&)>& visit) {
  for (const GenericTest& test : tested.tests) visit({test});
  for (const DocumentedColumn& column : tested.columns) {
    for (const GenericTest& test : column.tests) visit({test, &column});
  }
}

std::vector<NamedColumn> columns_named_by(const TestUse& use) {
  const GenericTest& test = use.test;
  std::vector<NamedColumn> named;
  if (use.column != nullptr && !test.arguments->contains("column_name"))
    named.push_back({use.column->name.str(), {test.location.file, use.column->name_span}});
  // Such a test may just as well say that a column is absent.
  if (test.name.contains("expect_table_columns")) return named;
  for (const auto& [argument, place] : test.argument_locations) {
    if (!test.arguments->contains(argument)) continue;
    if (argument == "column_name" || argument == "combination_of_columns" || argument == "column_list")
      named.push_back({std::string(place.text()), place, " to test"});
    if (argument == "field" && test.arguments->contains("to"))
      named.push_back({std::string(place.text()), place, " to refer to", true});
  }
  return named;
}

std::optional<Reference> target_of(const GenericTest& test) {
  const auto place = std::ranges::find(test.argument_locations, "to",
                                       [](const auto& each) { return std::string_view(each.first); });
  const std::optional<std::string> to = text_member(*test.arguments, "to");
  if (!to || place == test.argument_locations.end()) return std::nullopt;
  return parse_reference(*to, place->second);
}

}  // namespace headwater::dbt
