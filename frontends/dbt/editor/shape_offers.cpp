#include "frontends/dbt/editor/shape_offers.h"

#include <algorithm>

namespace headwater::dbt {

using ide::Completion;

ShapeOffers::ShapeOffers(std::string_view record, std::string_view adapter) : adapter_(adapter) {
  add(*shape::find_record(record));
}

void ShapeOffers::add(const shape::Record& record) {
  const auto is_for_other_adapter = [&](const shape::Test& test) {
    return test.path.front() == "@adapter" && std::ranges::contains(test.words, adapter_) == test.is_negated;
  };
  if (std::ranges::any_of(record.tests, is_for_other_adapter)) return;
  for (const shape::Field& field : record.fields) {
    if (!field.shape->is_nothing) fields_.push_back(&field);
  }
  for (const shape::Record& each : record.cases) add(each);
}

void ShapeOffers::move_to(std::vector<const shape::Shape*> shapes) {
  shapes_ = std::move(shapes);
  fields_.clear();
  for (const shape::Shape* const each : shapes_) {
    for (const shape::Record* const record : each->records) add(*record);
  }
}

void ShapeOffers::enter_member(std::string_view key) {
  std::vector<const shape::Shape*> shapes;
  for (const shape::Field* const field : fields_) {
    if (field->key == key || field->key == "*") shapes.push_back(field->shape);
  }
  move_to(std::move(shapes));
}

void ShapeOffers::enter_item() {
  std::vector<const shape::Shape*> shapes;
  for (const shape::Shape* const each : shapes_) {
    if (each->items != nullptr) shapes.push_back(each->items);
  }
  move_to(std::move(shapes));
}

std::vector<Completion> ShapeOffers::keys() const {
  std::vector<Completion> items;
  for (const shape::Field* const field : fields_) {
    if (field->key != "*")
      items.push_back(
          {Completion::Kind::kKey, std::string(field->key), field->is_required ? "required" : ""});
  }
  return items;
}

std::vector<Completion> ShapeOffers::words() const {
  std::vector<Completion> items;
  for (const shape::Shape* const each : shapes_) {
    for (const std::string_view word : each->words)
      items.push_back({Completion::Kind::kValue, std::string(word)});
  }
  return items;
}

bool ShapeOffers::takes_booleans() const {
  return std::ranges::any_of(shapes_, [](const shape::Shape* each) {
    return each->kinds.has(shape::Kind::kBool) && !each->kinds.has(shape::Kind::kText);
  });
}

}  // namespace headwater::dbt
