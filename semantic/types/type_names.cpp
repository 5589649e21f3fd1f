#include "semantic/types/type_names.h"

#include <array>
#include <charconv>
#include <system_error>
#include <vector>

#include <algorithm>
#include "base/arena.h"
#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "parser/parse.h"
#include "semantic/dialect.h"
#include "semantic/types/evaluate.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {
namespace {

Type unknown_name() { return Type::unknown(UnknownReason::kUnknownTypeName); }

Type container(const Dialect& dialect, TypeKind kind, std::span<const Field> parts) {
  const BaseType* const base = dialect.types().first_of(kind);
  return base == nullptr ? unknown_name() : Type::make(*base, {}, parts);
}

Type resolve_container(const Dialect& dialect, const BaseType& base, const ast::TypeName& name,
                       std::span<const std::int32_t> numbers) {
  std::vector<Field> parts;
  for (const ast::TypeArgument& argument : name.arguments) {
    if (argument.name.hole) return Type::unknown(*argument.name.hole);
    parts.push_back({argument.name.name, resolve_type(dialect, *argument.type)});
  }
  if (base.kind != TypeKind::kStruct && parts.size() != base.plain.fields().size()) return unknown_name();
  if (parts.empty()) return unknown_name();
  if (base.kind == TypeKind::kArray && dialect.types().settings.flat_arrays)
    return array_type(dialect, parts.front().type);
  const BaseType* const sized = numbers.empty() ? nullptr : dialect.types().find_base("sized_array");
  return sized == nullptr ? Type::make(base, {}, parts) : Type::make(*sized, numbers.first(1), parts);
}

Type named_type(const Dialect& dialect, std::string_view name, std::span<const std::int32_t> numbers) {
  if (const Definition* const definition = dialect.types().names.find(name)) {
    return evaluate(dialect, *definition, numbers);
  }
  const BaseType* const* const base = dialect.types().synonyms.find(name);
  return base == nullptr || (*base)->is_container() ? unknown_name() : with_parameters(**base, numbers);
}

}  // namespace

Type resolve_type(const Dialect& dialect, const ast::TypeName& name) {
  if (name.unknown) return Type::unknown(*name.unknown);
  constexpr std::string_view kSystemSchema = "pg_catalog.";
  std::string_view text = name.name.text();
  if (text.starts_with(kSystemSchema)) text.remove_prefix(kSystemSchema.size());

  std::array<std::int32_t, kMaxTypeParameters> buffer{};
  std::size_t count = 0;
  bool is_open = false;
  for (const std::string_view parameter : name.parameters) {
    if (count == buffer.size()) break;
    if (parameter == "max" || parameter == "MAX") {
      buffer[count] = INT32_MAX;
    } else if (std::from_chars(parameter.data(), parameter.data() + parameter.size(), buffer[count]).ec !=
               std::errc()) {
      is_open = true;
    }
    ++count;
  }
  const std::span<const std::int32_t> numbers = std::span(buffer).first(is_open ? 0 : count);

  if (!name.arguments.empty()) {
    const BaseType* const* const base = dialect.types().synonyms.find(text);
    if (base != nullptr && (*base)->is_container()) return resolve_container(dialect, **base, name, numbers);
  }
  Type type = named_type(dialect, text, numbers);
  if (type.is_unknown() && text.starts_with("interval ")) type = named_type(dialect, "interval", numbers);
  return is_open ? without_parameters(type) : type;
}

Type parse_type(const Dialect& dialect, std::string_view text) {
  Arena arena;
  const ast::TypeName* const name = parser::parse_type(text, dialect.syntax(), arena);
  return name == nullptr ? unknown_name() : resolve_type(dialect, *name);
}

std::optional<MisspeltType> find_misspelt_type(const Dialect& dialect, std::string_view written) {
  constexpr std::size_t kShortestSuspect = 4;
  constexpr std::size_t kShortestCertain = 6;
  const std::string name = to_lower(trim(written.substr(0, written.find('('))));
  const TypeSystem& types = dialect.types();
  if (name.size() < kShortestSuspect || !std::ranges::all_of(name, is_letter) ||
      types.names.find(name) != nullptr || types.synonyms.find(name) != nullptr)
    return std::nullopt;
  SpellingSuggester suggester(name, 1);
  const auto offer = [&](std::string_view known) {
    // Engines have variants that we may not list, such as `nvarchar`, `float8` and `timestampntz`.
    const bool is_variant = name.ends_with(known) && (name.front() == 'n' || name.front() == 'u');
    if (std::ranges::all_of(known, is_letter) && !is_variant) suggester.offer(known);
  };
  for (const auto& entry : types.names) offer(entry.first);
  for (const auto& entry : types.synonyms) offer(entry.first);
  if (suggester.best().empty()) return std::nullopt;
  return MisspeltType{formatted("{} has no type `{}`", dialect.name(), name), suggester.help(),
                      suggester.best().size() >= kShortestCertain};
}

std::optional<MisspeltType> find_foreign_type(const Dialect& dialect, std::string_view name) {
  const TypeSystem& types = dialect.types();
  if (!types.settings.no_other_types || dialect.is_transpiled() || types.synonyms.find(name) != nullptr)
    return std::nullopt;
  const Type meant = named_type(dialect, name, {});
  return MisspeltType{formatted("{} has no type `{}`", dialect.name(), name),
                      meant.is_known() ? formatted("write `{}`", meant.spelling()) : ""};
}

Type boolean_type(const Dialect& dialect) { return dialect.types().first_of(TypeKind::kBoolean)->standard; }
Type bigint_type(const Dialect& dialect) { return named_type(dialect, "bigint", {}); }
Type text_type(const Dialect& dialect) { return dialect.types().first_of(TypeKind::kText)->standard; }

Type array_type(const Dialect& dialect, Type element) {
  // PostgreSQL has one array type for any number of dimensions.
  if (element.kind() == TypeKind::kArray && dialect.types().settings.flat_arrays) return element.nullable();
  return container(dialect, TypeKind::kArray, std::array{Field{.type = element}});
}

Type map_type(const Dialect& dialect, Type key, Type value) {
  return container(dialect, TypeKind::kMap, std::array{Field{.type = key}, Field{.type = value}});
}

Type struct_type(const Dialect& dialect, std::span<const Field> fields) {
  return container(dialect, TypeKind::kStruct, fields);
}

Type seed_type(const Dialect& dialect, SeedKind kind) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"integer", "number", "boolean", "date", "datetime", "text"});
  const Definition* const definition = dialect.types().seeds.find(kNames[static_cast<std::size_t>(kind)]);
  return definition == nullptr ? Type::unknown(UnknownReason::kUnsupported) : evaluate(dialect, *definition);
}

}  // namespace headwater::semantic
