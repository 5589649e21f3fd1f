#include "jinja/builtins/builtins.h"

#include <cmath>

#include "base/format.h"
#include "base/spelling.h"
#include "jinja/run/interpreter.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/operators.h"

namespace headwater::jinja {
namespace {

using TablePart = void (*)(BuiltinTable&);

BuiltinTable table_of(std::initializer_list<TablePart> parts) {
  BuiltinTable table;
  for (const TablePart add_part : parts) add_part(table);
  return table;
}

void add_number_methods(BuiltinTable& table) {
  table.add(
      Needs::kValues,
      {{"is_integer", [](const Call& call) -> Value { return std::fmod(call.self.as_float(), 1) == 0; }},
       {"bit_length", [](const Call& call) -> Value {
          return call.self.truthy() ? digits_of(integer_of(call.self.as_float()), 2).size() : 0;
        }}});
}

struct MethodTables {
  BuiltinTable number = table_of({add_number_methods});
  BuiltinTable string = table_of({add_string_methods, add_string_predicates, add_encoding_methods});
  BuiltinTable tuple = table_of({add_tuple_methods});
  BuiltinTable list = table_of({add_tuple_methods, add_list_methods});
  BuiltinTable mapping = table_of({add_mapping_methods});
  BuiltinTable dict = table_of({add_mapping_methods, add_dict_methods});
  BuiltinTable set = table_of({add_set_methods});
};

const BuiltinTable* methods_of(const Value& receiver) {
  static const MethodTables tables;
  switch (receiver.kind()) {
    case Value::Kind::kInt:
    case Value::Kind::kFloat: return &tables.number;
    case Value::Kind::kString: return &tables.string;
    case Value::Kind::kList: return &tables.list;
    case Value::Kind::kTuple: return &tables.tuple;
    case Value::Kind::kDict: return &tables.dict;
    case Value::Kind::kSet: return &tables.set;
    default: return is_mapping(receiver) ? &tables.mapping : nullptr;
  }
}

}  // namespace

Value Builtin::operator()(const Call& call) const {
  if (needs == Needs::kNothing) return function(call);
  for (const std::span<const Value> operands :
       {std::span(&call.self, 1), call.positional, call.keyword_values}) {
    for (const Value& operand : operands) {
      const auto reason = operand.unknown_reason();
      if (reason && (needs == Needs::kText || !operand.is_string())) return Value::unknown(*reason);
    }
  }
  return function(call);
}

void BuiltinTable::add(Needs needs, std::initializer_list<Entry> entries) {
  for (const Entry& entry : entries) entries_[Name(entry.name)] = {entry.function, needs};
}

Builtin BuiltinTable::find(Name name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? Builtin() : found->second;
}

std::vector<Name> BuiltinTable::names() const {
  std::vector<Name> all;
  all.reserve(entries_.size());
  for (const auto& entry : entries_) all.push_back(entry.first);
  return all;
}

std::string BuiltinTable::help_for(Name name) const {
  SpellingSuggester suggester(name.text());
  for (const auto& entry : entries_) suggester.offer(entry.first.text());
  return suggester.help();
}

void BuiltinTable::fail_missing(std::string_view kind, Name name) const {
  fail(formatted("there is no {} `{}`", kind, name.text()), help_for(name));
}

const BuiltinTable& filters() {
  static const BuiltinTable table = table_of(
      {add_text_filters, add_wrapping_filters, add_html_filters, add_value_filters, add_sequence_filters});
  return table;
}

Builtin find_method(const Value& receiver, Name name) {
  if (receiver.is_object()) {
    if (const Native own = receiver.as_object().method(name)) return {own};
  }
  const BuiltinTable* const table = methods_of(receiver);
  return table == nullptr ? Builtin() : table->find(name);
}

std::string help_for_method(const Value& receiver, Name name) {
  if (filters().find(name)) return formatted("there is a filter of that name: `value | {}`", name.text());
  const BuiltinTable* const table = methods_of(receiver);
  return table == nullptr ? std::string() : table->help_for(name);
}

bool may_change(const Call& call, std::uint64_t birth) {
  const auto doubt = call.renderer.interpreter().doubt_about_change(birth);
  if (doubt) {
    call.self.forget(*doubt);
    return false;
  }
  for (const std::span<const Value> items : {call.positional, call.keyword_values}) {
    for (const Value& item : items) call.renderer.interpreter().note_insertion(call.self, item);
  }
  return true;
}

}  // namespace headwater::jinja
