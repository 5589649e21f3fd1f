#include "semantic/types/structs.h"

#include <algorithm>
#include <vector>

#include "base/format.h"
#include "base/spelling.h"
#include "semantic/dialect.h"
#include "semantic/types/type_names.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {
namespace {

template <typename Change>
Type with_changed_fields(Type type, Change change) {
  std::vector<Field> fields(type.fields().begin(), type.fields().end());
  for (Field& field : fields) change(field);
  return Type::make(*type.base(), {}, fields);
}

/// False if a field may be a struct that we cannot see into.
bool append_leaves(Type type, std::vector<Field>& leaves) {
  for (const Field& field : type.fields()) {
    if (field.type.is_unknown()) return false;
    if (field.type.kind() != TypeKind::kStruct) {
      leaves.push_back(field);
    } else if (!append_leaves(field.type, leaves)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<std::size_t> find_field(std::span<const Field> fields, Name name) {
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < fields.size() && !name.empty(); ++index) {
    if (fields[index].name == name) return index;
    if (!found && fields[index].name.lower() == name.lower()) found = index;
  }
  return found;
}

Typed field_of(Type type, Name name) {
  if (std::ranges::count(type.fields(), name, &Field::name) > 1) {
    return std::unexpected(
        TypeError{.rule = rules::kAmbiguousColumn,
                  .message = formatted("`{}` has two fields called `{}`", type.spelling(), name.text())});
  }
  if (const std::optional<std::size_t> index = find_field(type.fields(), name))
    return type.fields()[*index].type;
  SpellingSuggester suggester(name.text());
  for (const Field& field : type.fields()) suggester.offer(field.name.text());
  return std::unexpected(
      TypeError{.rule = rules::kUnknownColumn,
                .message = formatted("no field `{}` in `{}`", name.text(), type.spelling()),
                .help = suggester.help()});
}

Type struct_of_arguments(const Dialect& dialect, Operands arguments, bool named) {
  std::vector<Field> fields;
  for (const Operand& argument : arguments) {
    if (argument.form == Operand::Form::kStar) return Type::unknown(UnknownReason::kUnsupported);
    const bool takes_column_name = argument.name.empty() && argument.form == Operand::Form::kColumn;
    const Name name = !named ? Name() : takes_column_name ? Name(argument.text) : argument.name;
    fields.push_back({name, argument.type});
  }
  return struct_type(dialect, fields);
}

Type struct_of_pairs(const Dialect& dialect, Operands arguments) {
  std::vector<Field> fields;
  for (std::size_t index = 0; index + 1 < arguments.size(); index += 2) {
    const Operand& name = arguments[index];
    if (name.form != Operand::Form::kString || has_hole(name.text)) return Type::unknown(name.type.reason());
    fields.push_back({Name(name.text), arguments[index + 1].type});
  }
  return struct_type(dialect, fields);
}

Typed struct_of_rows(const Dialect& dialect, Operands arguments, std::size_t rows) {
  std::vector<Field> fields((arguments.size() + rows - 1) / rows, {.type = dialect.types().null_type()});
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    Type& column = fields[index % fields.size()].type;
    const Type type = arguments[index].type;
    if (column.kind() == TypeKind::kNull) column = type;
    if (column.is_known() && type.is_known() && type.kind() != TypeKind::kNull &&
        type.base() != column.base()) {
      return std::unexpected(
          TypeError{.message = formatted("a column cannot hold `{}` in one row and `{}` in another",
                                         column.spelling(), type.spelling())});
    }
  }
  return struct_type(dialect, fields);
}

Type with_element_fields(Type type) {
  return with_changed_fields(type, [](Field& field) {
    if (field.type.kind() == TypeKind::kArray) field.type = field.type.element();
  });
}

Type with_numbered_fields(Type type, std::string_view prefix, int first) {
  return with_changed_fields(type, [&](Field& field) {
    if (field.name.empty()) field.name = Name(formatted("{}{}", prefix, first));
    ++first;
  });
}

Type flattened(Type type) {
  while (type.kind() == TypeKind::kArray) type = type.element();
  if (type.kind() != TypeKind::kStruct) return type;
  std::vector<Field> leaves;
  return append_leaves(type, leaves) ? Type::make(*type.base(), {}, leaves) : Type::unknown(type.reason());
}

}  // namespace headwater::semantic
