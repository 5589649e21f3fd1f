#include "frontends/dbt/render/column.h"

#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/members.h"
#include "jinja/object.h"

namespace headwater::dbt {
namespace {

using jinja::Call;
using jinja::Value;
using semantic::TypeKind;

struct ColumnFields {
  std::string name;
  Value dtype;
  Value char_size = Value::none();
  Value numeric_precision = Value::none();
  Value numeric_scale = Value::none();
  /// Known only for a column of a relation.
  semantic::Type type;
};

std::string numeric_type(const Adapter& adapter, std::string name, const Value& precision,
                         const Value& scale) {
  if (!adapter.numeric_name.empty()) name = adapter.numeric_name;
  if (!adapter.sizes_numerics || precision.is_none() || scale.is_none()) return name;
  return formatted("{}({},{})", name, precision.str(), scale.str());
}

Value translate_type(const Adapter& adapter, const Value& label) {
  if (label.unknown_reason()) return label;
  const auto found = adapter.type_labels.find(to_upper(label.str()));
  const std::string type = found == adapter.type_labels.end() ? label.str() : found->second;
  return adapter.lowers_types ? to_lower(type) : type;
}

/// Takes the length, or the precision and scale, off a type such as `numeric(10, 2)`.
void split_parameters(ColumnFields& column) {
  const std::string whole = column.dtype.str();
  const std::size_t open = whole.find('(');
  if (open == std::string::npos || !whole.ends_with(')')) return;
  std::vector<Value> numbers;
  for (const std::string_view piece :
       split(std::string_view(whole).substr(open + 1, whole.size() - open - 2), ',')) {
    const std::string_view digits = trim(piece);
    std::int64_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc()) return;
    numbers.emplace_back(number);
  }
  column.dtype = whole.substr(0, open);
  if (numbers.size() == 1) column.char_size = numbers.front();
  if (numbers.size() == 2) column.numeric_precision = numbers.front();
  if (numbers.size() == 2) column.numeric_scale = numbers.back();
}

class Column final : public jinja::Object {
 public:
  Column(const Adapter& adapter, ColumnFields fields) : adapter_(adapter), fields_(std::move(fields)) {}

  std::string_view type_name() const override { return "Column"; }
  jinja::Native method(Name name) const override;
  Value attribute(Name name) const override;
  std::string repr() const override { return formatted("<Column {} ({})>", fields_.name, data_type().str()); }
  bool equals(const Value& other) const override {
    return other.as<Column>() != nullptr && repr() == other.repr();
  }

  Value is_one_of(const StringSet& types) const {
    if (const auto reason = fields_.dtype.unknown_reason()) return Value::unknown(*reason);
    return types.contains(to_lower(fields_.dtype.str()));
  }

  Value has_type_like(std::string_view start) const {
    if (const auto reason = fields_.dtype.unknown_reason()) return Value::unknown(*reason);
    return to_lower(fields_.dtype.str()).starts_with(start);
  }

  Value string_size() const {
    if (fields_.dtype.unknown_reason()) return fields_.dtype;
    return fields_.char_size.is_none() ? Value(adapter_.string_size) : fields_.char_size;
  }

  Value data_type() const {
    if (fields_.dtype.unknown_reason()) return fields_.dtype;
    if (adapter_.prints_whole_types)
      return adapter_.lowers_types ? translate_type(adapter_, fields_.dtype) : fields_.dtype;
    const std::string name = to_lower(fields_.dtype.str());
    const bool stays_unsized = fields_.char_size.is_none() && adapter_.unsized_strings.contains(name);
    if (adapter_.string_types.contains(name) && !stays_unsized) {
      return formatted("{}({})", adapter_.sized_string, string_size().str());
    }
    if (!adapter_.numeric_types.contains(name)) return fields_.dtype;
    return numeric_type(adapter_, fields_.dtype.str(), fields_.numeric_precision, fields_.numeric_scale);
  }

  /// The columns that hold no others, under their dotted names.
  Value flatten() const {
    if (fields_.dtype.is_unknown()) return fields_.dtype;
    if (members().empty()) return Value::list({Value::of(*this)});
    std::vector<Value> leaves;
    for (const semantic::Field& field : members()) {
      const Value member = column_value(adapter_, Name(fields_.name + "." + field.name.str()), field.type);
      const Value flat = member.as<Column>()->flatten();
      if (flat.is_unknown()) return flat;
      leaves.insert(leaves.end(), flat.as_list().begin(), flat.as_list().end());
    }
    return Value::list(std::move(leaves));
  }

  Value has_kind(TypeKind kind) const {
    return fields_.dtype.is_unknown() ? fields_.dtype : Value(fields_.type.kind() == kind);
  }

  const Adapter& adapter() const { return adapter_; }

 private:
  /// Of a struct, or of an array of them.
  std::span<const semantic::Field> members() const {
    const semantic::Type type =
        fields_.type.kind() == TypeKind::kArray ? fields_.type.element() : fields_.type;
    return type.kind() == TypeKind::kStruct ? type.fields() : std::span<const semantic::Field>();
  }

  const Adapter& adapter_;
  ColumnFields fields_;
};

const Column& column_of(const Call& call) { return call.receiver<Column>(); }
const Adapter& adapter_of(const Call& call) { return Context::of(call).adapter(); }

template <StringSet Adapter::* types>
Value is_in(const Call& call) {
  return column_of(call).is_one_of(adapter_of(call).*types);
}

Value is_string(const Call& call) {
  const Value answer = is_in<&Adapter::string_types>(call);
  // `union_relations` only asks in order to take the widest of the string types. Where a type is unknown any
  // will do, and an unknown answer would hide which columns the union has.
  const jinja::Macro* asker = call.renderer.current_macro();
  const bool any_will_do = asker != nullptr && asker->name().text().ends_with("union_relations");
  return answer.is_unknown() && any_will_do ? Value(false) : answer;
}

Value is_number(const Call& call) {
  Value is_integer = is_in<&Adapter::integer_types>(call);
  if (is_integer.is_unknown() || is_integer.truthy()) return is_integer;
  return is_in<&Adapter::numeric_types>(call).truthy() || is_in<&Adapter::float_types>(call).truthy();
}

Value can_expand_to(const Call& call) {
  const Column* other = call.get(0, "other_column").as<Column>();
  if (other == nullptr) return Value::unknown(call.unknown_argument().value_or(UnknownReason::kUnsupported));
  for (const Column* column : {&column_of(call), other}) {
    const Value holds_text = column->is_one_of(adapter_of(call).string_types);
    if (holds_text.is_unknown() || !holds_text.truthy()) return holds_text;
  }
  return other->string_size().as_int() > column_of(call).string_size().as_int();
}

Value literal(const Call& call) {
  const std::string value = call.get(0, "value").str();
  const std::string type = column_of(call).data_type().str();
  return adapter_of(call).prints_whole_types ? formatted("cast({} as {})", value, type)
                                             : formatted("{}::{}", value, type);
}

Value create_column(const Call& call) {
  const Adapter& adapter = adapter_of(call);
  return Value::make<Column>(adapter, ColumnFields{call.get(0, "name").str(),
                                                   translate_type(adapter, call.get(1, "label_or_dtype"))});
}

Value from_description(const Call& call) {
  ColumnFields fields{call.get(0, "name").str(), call.get(1, "raw_data_type")};
  split_parameters(fields);
  return Value::make<Column>(adapter_of(call), std::move(fields));
}

jinja::Native class_method(Name name) {
  static const Members<jinja::Native> methods = {
      {"create", create_column},
      {"from_description", from_description},
      {"numeric_type",
       [](const Call& call) {
         return Value(numeric_type(adapter_of(call), call.get(0, "dtype").str(), call.get(1, "precision"),
                                   call.get(2, "scale")));
       }},
      {"string_type",
       [](const Call& call) {
         const Value& size = call.get(0, "size");
         const Adapter& adapter = adapter_of(call);
         // Where a string without a length has the size 0, that size gives such a string.
         if (adapter.string_size == 0 && size == Value(0)) return Value(adapter.sized_string);
         return Value(formatted("{}({})", adapter.sized_string, size.str()));
       }},
      {"translate_type",
       [](const Call& call) { return translate_type(adapter_of(call), call.get(0, "dtype")); }},
  };
  return methods.find(name);
}

/// Those of `Adapter::column_members` that we model.
jinja::Native adapters_column_method(Name name) {
  static const Members<jinja::Native> methods = {
      {"is_binary", [](const Call& call) { return column_of(call).is_one_of({"binary", "varbinary"}); }},
      {"is_map", [](const Call& call) { return column_of(call).has_type_like("map"); }},
      {"is_object", [](const Call& call) { return column_of(call).has_type_like("object"); }},
      {"is_timestamp", [](const Call& call) { return column_of(call).has_type_like("timestamp"); }},
  };
  return methods.find(name);
}

jinja::Native Column::method(Name name) const {
  static const Members<jinja::Native> methods = {
      {"can_expand_to", can_expand_to},
      {"flatten", [](const Call& call) { return column_of(call).flatten(); }},
      {"is_array", [](const Call& call) { return column_of(call).has_kind(TypeKind::kArray); }},
      {"is_float", is_in<&Adapter::float_types>},
      {"is_integer", is_in<&Adapter::integer_types>},
      {"is_number", is_number},
      {"is_numeric", is_in<&Adapter::numeric_types>},
      {"is_string", is_string},
      {"is_struct", [](const Call& call) { return column_of(call).has_kind(TypeKind::kStruct); }},
      {"literal", literal},
      {"string_size", [](const Call& call) { return column_of(call).string_size(); }},
  };
  if (adapter_.column_members.contains(name.text())) return adapters_column_method(name);
  const jinja::Native own = methods.find(name);
  return own != nullptr ? own : class_method(name);
}

Value Column::attribute(Name name) const {
  if (name == "name" || name == "column") return fields_.name;
  if (name == "quoted") return adapter_.quoted(fields_.name);
  if (name == "dtype") return fields_.dtype;
  if (name == "data_type" || name == "expanded_data_type") return data_type();
  if (name == "comment") return Value::unknown(UnknownReason::kWarehouseCall);
  if (adapter_.column_members.contains(name.text()))
    return name == "quoted_hive" ? formatted("`{}`", fields_.name)
                                 : Value::unknown(UnknownReason::kUnsupported);

  const auto detail = [this](const Value& known) {
    return fields_.dtype.is_unknown() ? fields_.dtype : known;
  };
  if (name == "char_size") return detail(fields_.char_size);
  if (name == "numeric_precision") return detail(fields_.numeric_precision);
  if (name == "numeric_scale") return detail(fields_.numeric_scale);
  if (name == "mode") return detail(fields_.type.kind() == TypeKind::kArray ? "REPEATED" : "NULLABLE");
  if (name != "fields") return {};
  std::vector<Value> columns;
  for (const semantic::Field& field : members())
    columns.push_back(column_value(adapter_, field.name, field.type));
  return detail(Value::list(std::move(columns)));
}

class ColumnClass final : public jinja::Object {
 public:
  std::string_view type_name() const override { return "Column"; }
  jinja::Native method(Name name) const override { return class_method(name); }
  Value attribute(Name /*name*/) const override { return Value::unknown(UnknownReason::kUnsupported); }
  bool is_callable() const override { return true; }
  Value call(const Call& call) const override {
    return Value::make<Column>(adapter_of(call),
                               ColumnFields{call.get(0, "column").str(), call.get(1, "dtype"),
                                            call.get_or(2, "char_size", Value::none()),
                                            call.get_or(3, "numeric_precision", Value::none()),
                                            call.get_or(4, "numeric_scale", Value::none())});
  }
};

}  // namespace

Value column_value(const Adapter& adapter, Name name, semantic::Type type) {
  ColumnFields fields{.name = name.str(), .dtype = type.spelling(), .type = type};
  if (!type.is_fully_known()) {
    fields.dtype = Value::unknown(type.reason());
  } else if (type.kind() == TypeKind::kNull) {
    // Each engine picks some type of its own when it stores a bare NULL.
    fields.dtype = Value::unknown(UnknownReason::kWarehouseCall);
  } else if (type.kind() == TypeKind::kText || type.kind() == TypeKind::kDecimal) {
    split_parameters(fields);
    if (adapter.reports_whole_types) fields.dtype = type.spelling();
  }
  return Value::make<Column>(adapter, std::move(fields));
}

Value column_class() { return Value::make<ColumnClass>(); }

}  // namespace headwater::dbt
