#include "frontends/dbt/render/result_table.h"

#include <algorithm>

#include "base/text.h"
#include "frontends/dbt/render/members.h"
#include "jinja/object.h"

namespace headwater::dbt {
namespace {

using jinja::Call;
using jinja::Value;

Value not_modelled() { return Value::unknown(UnknownReason::kWarehouseCall); }

Value tuple_of(std::span<const std::string> names) { return Value::tuple({names.begin(), names.end()}); }

/// A tuple whose items may also have names: a table, a row, a column, or all the rows or columns of a table.
class Sequence final : public jinja::Object {
 public:
  Sequence(std::vector<Value> values, std::vector<std::string> names, jinja::Dict attributes = {})
      : values_(Value::tuple(std::move(values))),
        names_(std::move(names)),
        attributes_(std::move(attributes)) {}

  std::string_view type_name() const override { return "MappedSequence"; }
  Value items() const override { return values_; }
  bool truthy() const override { return values_.truthy(); }
  std::string repr() const override { return hole_text(UnknownReason::kWarehouseCall); }

  jinja::Native method(Name name) const override {
    static const Members<jinja::Native> methods = {
        {"values", [](const Call& call) { return call.receiver<Sequence>().values_; }},
        {"keys",
         [](const Call& call) {
           const std::vector<std::string>& names = call.receiver<Sequence>().names_;
           return names.empty() ? not_modelled() : tuple_of(names);
         }},
    };
    return methods.find(name);
  }

  Value attribute(Name name) const override {
    const Value* const found = attributes_.find_text(name.text());
    return found != nullptr ? *found : item(name.text());
  }

  Value item(const Value& key) const override {
    if (!key.is_string()) return jinja::get_item(values_, key);
    const auto found = std::ranges::find_if(
        names_, [&](const std::string& name) { return equals_ignoring_case(name, key.as_string()); });
    return found == names_.end() ? not_modelled() : jinja::get_item(values_, found - names_.begin());
  }

 private:
  Value values_;
  std::vector<std::string> names_;
  jinja::Dict attributes_;
};

}  // namespace

Value result_table(std::vector<std::string> names, const std::vector<std::vector<Value>>& rows) {
  const std::vector<std::string> no_names;
  std::vector<Value> row_values;
  row_values.reserve(rows.size());
  for (const std::vector<Value>& row : rows) row_values.push_back(Value::make<Sequence>(row, names));

  std::vector<Value> columns;
  for (std::size_t position = 0; position < names.size(); ++position) {
    std::vector<Value> cells;
    cells.reserve(rows.size());
    for (const std::vector<Value>& row : rows) cells.push_back(row[position]);
    columns.push_back(
        Value::make<Sequence>(std::move(cells), no_names, jinja::Dict{{"name", names[position]}}));
  }
  jinja::Dict attributes = {{"rows", Value::make<Sequence>(row_values, no_names)},
                            {"column_names", tuple_of(names)},
                            {"columns", Value::make<Sequence>(std::move(columns), std::move(names))}};
  return Value::make<Sequence>(std::move(row_values), no_names, std::move(attributes));
}

}  // namespace headwater::dbt
