#include "semantic/types/type_system.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <utility>

#include "base/text.h"

namespace headwater::semantic {
namespace {

/// In the order of `TypeKind`.
constexpr auto kKindNames = std::to_array<std::string_view>(
    {"", "null", "boolean", "integer", "decimal", "float", "text", "binary", "date", "time", "timestamp",
     "interval", "uuid", "variant", "array", "map", "struct", "other"});

using Settings = TypeSystem::Settings;
using Switch = std::pair<std::string_view, bool Settings::*>;
constexpr auto kSwitches = std::to_array<Switch>({
    {"prefers_categories", &Settings::prefers_categories},
    {"ties_are_errors", &Settings::ties_are_errors},
    {"third_supertype", &Settings::third_supertype},
    {"drops_unequal_parameters", &Settings::drops_unequal_parameters},
    {"merges_fields_by_name", &Settings::merges_fields_by_name},
    {"else_comes_first", &Settings::else_comes_first},
    {"literals_merge_once", &Settings::literals_merge_once},
    {"folds_null_calls", &Settings::folds_null_calls},
    {"flat_arrays", &Settings::flat_arrays},
    {"scalar_functions_in_from", &Settings::scalar_functions_in_from},
    {"checks_coerced_text", &Settings::checks_coerced_text},
    {"checks_cast_text", &Settings::checks_cast_text},
    {"checks_typed_literals", &Settings::checks_typed_literals},
    {"text_merges_first", &Settings::text_merges_first},
    {"exact_arrays", &Settings::exact_arrays},
    {"no_nested_arrays", &Settings::no_nested_arrays},
    {"no_other_types", &Settings::no_other_types},
});

using TextAttribute = std::pair<std::string_view, std::string_view BaseType::*>;
constexpr auto kTextAttributes = std::to_array<TextAttribute>({
    {"print", &BaseType::print},
    {"bare", &BaseType::print_bare},
    {"field", &BaseType::print_field},
    {"separator", &BaseType::separator},
    {"parameter_separator", &BaseType::parameter_separator},
    {"quote", &BaseType::quote},
    {"category", &BaseType::category},
});

using NumberAttribute = std::pair<std::string_view, int BaseType::*>;
constexpr auto kNumberAttributes = std::to_array<NumberAttribute>({
    {"cost", &BaseType::cost},
    {"digits", &BaseType::digits},
    {"bits", &BaseType::bits},
});

std::vector<std::int32_t> read_numbers(Scanner& scanner) {
  std::vector<std::int32_t> numbers;
  do {
    numbers.push_back(scanner.number());
  } while (scanner.take(","));
  return numbers;
}

class TypeSystemReader {
 public:
  explicit TypeSystemReader(TypeSystem& types) : types_(types) {}

  void read(std::span<const std::string_view> files) {
    for (const std::string_view name :
         {"string_literal", "integer_literal", "decimal_literal", "float_literal"})
      add_base(name);
    types_.merges["exact"].exact = true;
    std::vector<DataLine> lines;
    for (const std::string_view text : files) std::ranges::copy(data_lines(text), std::back_inserter(lines));
    // The tables of conversions are sized by the types, so those come first wherever they stand.
    for (const DataLine& line : lines) {
      if (line.section == "types") read_type(Scanner(line.text));
    }
    for (const TypeKind kind : {TypeKind::kNull, TypeKind::kBoolean, TypeKind::kText, TypeKind::kStruct}) {
      if (types_.first_of(kind) == nullptr)
        Scanner("[types]").fail("needs null, boolean, text and struct types");
    }
    for (Conversions* table : {&types_.coercions, &types_.call_coercions, &types_.casts}) {
      table->resize(types_.bases.size());
    }
    for (const DataLine& line : lines) {
      if (line.section != "types") read_line(line);
    }
    if (const std::vector<std::string_view>* const keywords = types_.words.find("quoted_field")) {
      types_.bases[types_.first_of(TypeKind::kStruct)->id].quoted_words = *keywords;
    }
  }

  void read_changes(std::string_view text) {
    for (const DataLine& line : data_lines(text)) read_line(line);
  }

 private:
  BaseType& add_base(std::string_view name) {
    const auto id = static_cast<std::uint8_t>(types_.bases.size());
    BaseType& base = types_.bases.emplace_back(BaseType{.name = name, .id = id, .print = name});
    types_.bases_by_name[name] = &base;
    return base;
  }

  void read_type(Scanner scanner) {
    const std::string_view name = scanner.word();
    if (types_.find_base(name) != nullptr) scanner.fail("declared twice");
    if (types_.bases.size() == kMaxBaseTypes) scanner.fail("too many types");
    BaseType& base = add_base(name);
    const auto kind = std::ranges::find(kKindNames, scanner.word());
    if (kind == kKindNames.end()) scanner.fail("unknown kind");
    const auto kind_index = static_cast<std::size_t>(kind - kKindNames.begin());
    base.kind = static_cast<TypeKind>(kind_index);
    base.category = *kind;
    if (types_.first_of_kind[kind_index] == nullptr) types_.first_of_kind[kind_index] = &base;
    types_.synonyms[name] = &base;
    while (!scanner.at_end()) read_attribute(scanner, base);
    if (base.parameter_count > kMaxTypeParameters) scanner.fail("too many parameters");

    const Field part{.type = Type::unknown(UnknownReason::kUnsupported)};
    const std::vector<Field> parts(base.kind == TypeKind::kArray ? 1
                                   : base.kind == TypeKind::kMap ? 2
                                                                 : 0,
                                   part);
    base.plain = base.kind == TypeKind::kStruct ? part.type : Type::make(base, {}, parts);
    base.standard = base.defaults.empty() ? base.plain : Type::make(base, base.defaults);
  }

  void read_attribute(Scanner& scanner, BaseType& base) {
    const std::string_view attribute = scanner.word();
    if (attribute == "unsigned") {
      base.is_unsigned = true;
    } else if (attribute == "json") {
      base.holds_json = true;
    } else if (attribute == "iso") {
      base.has_iso_text = true;
    } else if (attribute == "preferred") {
      base.preferred = true;
    } else if (attribute == "unordered") {
      base.orderable = false;
    } else if (attribute == "incomparable") {
      base.orderable = base.comparable = false;
    } else {
      scanner.expect("=");
      read_attribute_value(scanner, base, attribute);
    }
  }

  void read_attribute_value(Scanner& scanner, BaseType& base, std::string_view attribute) {
    if (const auto text = std::ranges::find(kTextAttributes, attribute, &TextAttribute::first);
        text != kTextAttributes.end()) {
      base.*text->second = scanner.name();
    } else if (const auto number = std::ranges::find(kNumberAttributes, attribute, &NumberAttribute::first);
               number != kNumberAttributes.end()) {
      base.*number->second = scanner.number();
    } else if (attribute == "parameters") {
      base.parameter_count = static_cast<std::size_t>(scanner.number());
    } else if (attribute == "defaults") {
      base.defaults = read_numbers(scanner);
      base.parameter_count = base.defaults.size();
    } else if (attribute == "aka") {
      for (const std::string_view synonym : split(scanner.name(), ','))
        types_.synonyms[trim(synonym)] = &base;
    } else {
      scanner.fail("unknown attribute");
    }
  }

  void read_line(const DataLine& line) {
    Scanner scanner(line.text);
    const std::string_view section = line.section;
    if (section.starts_with("supertypes")) {
      const std::string_view name = trim(section.substr(std::string_view("supertypes").size()));
      return read_merge_rule(scanner, name.empty() ? types_.general_merge : types_.merges[name]);
    }
    if (section == "settings") {
      read_setting(scanner);
    } else if (section == "families") {
      const std::string_view name = scanner.word();
      if (types_.find_base(name) != nullptr) scanner.fail("that is the name of a type");
      scanner.expect("=");
      const BaseSet members = read_base_list(scanner);
      types_.families[name] |= members;
    } else if (section == "words") {
      std::vector<std::string_view>& words = types_.words[scanner.word()];
      scanner.expect("=");
      while (!scanner.at_end()) types_.read_words(scanner, words);
    } else if (Table<Definition>* const definitions = definitions_of(section)) {
      read_definitions(scanner, *definitions);
    } else if (section == "coercions") {
      read_conversions(scanner, {&types_.coercions, &types_.call_coercions});
    } else if (Conversions* const conversions = conversions_of(section)) {
      conversions->resize(types_.bases.size());
      read_conversions(scanner, {conversions});
    } else {
      scanner.fail("unknown section");
    }
    if (!scanner.at_end()) scanner.fail("expected the end of the line");
  }

  Table<Definition>* definitions_of(std::string_view section) {
    if (section == "definitions") return &types_.definitions;
    if (section == "names") return &types_.names;
    if (section == "literals") return &types_.literals;
    return section == "seeds" ? &types_.seeds : nullptr;
  }

  Conversions* conversions_of(std::string_view section) {
    if (section == "call_coercions") return &types_.call_coercions;
    if (section == "casts") return &types_.casts;
    if (section == "try_casts") return &types_.try_casts;
    return section == "assignments" ? &types_.assignments : nullptr;
  }

  void read_setting(Scanner& scanner) {
    const std::string_view name = scanner.word();
    if (name == "any_cost") {
      scanner.expect("=");
      types_.settings.any_cost = scanner.number();
      return;
    }
    const auto found = std::ranges::find(kSwitches, name, &Switch::first);
    if (found == kSwitches.end()) scanner.fail("unknown setting");
    types_.settings.*found->second = true;
  }

  /// A rule, `use NAME` for those of an earlier section, `no_literals`, or `otherwise` and a ranking.
  void read_merge_rule(Scanner& scanner, MergeRules& merge) {
    if (scanner.take_word("use")) {
      const MergeRules& other = types_.read_merge_rules(scanner);
      merge.rules.insert(merge.rules.end(), other.rules.begin(), other.rules.end());
      merge.exact = other.exact;
      merge.no_literals = other.no_literals;
      merge.ranking = other.ranking;
      return;
    }
    if (scanner.take_word("no_literals")) {
      merge.no_literals = true;
      return;
    }
    if (scanner.take_word("otherwise")) {
      while (!scanner.at_end()) {
        const BaseSet members = types_.read_bases(scanner);
        for (const BaseType& base : types_.bases) {
          if (members[base.id]) merge.ranking.push_back(&base);
        }
      }
      return;
    }
    merge.rules.push_back(read_signature(types_, scanner.rest()));
    if (merge.rules.back().parameters.size() != 2) scanner.fail("expected two parameters");
  }

  void read_definitions(Scanner& scanner, Table<Definition>& table) {
    std::vector<std::string_view> names;
    do {
      names.push_back(scanner.name());
    } while (scanner.take(","));
    const Definition definition = read_definition(types_, scanner);
    for (const std::string_view name : names) table[name] = definition;
  }

  /// `a b -c`: `a` and `b` without `c`.
  BaseSet read_base_list(Scanner& scanner) {
    BaseSet bases;
    while (!scanner.at_end() && !scanner.sees("->")) {
      if (scanner.take("-")) {
        bases &= ~types_.read_bases(scanner);
      } else {
        bases |= types_.read_bases(scanner);
      }
    }
    return bases;
  }

  void set_conversions(std::initializer_list<Conversions*> tables, const BaseSet& sources,
                       const BaseType& target, Conversions::Entry entry) {
    for (std::size_t source = 0; source < types_.bases.size(); ++source) {
      if (!sources[source]) continue;
      for (Conversions* const table : tables) table->at(source, target.id) = entry;
    }
  }

  /// `from... -> to(parameters):cost ...`. A later entry replaces an earlier one, and `-to` removes it.
  void read_conversions(Scanner& scanner, std::initializer_list<Conversions*> tables) {
    const BaseSet sources = read_base_list(scanner);
    scanner.expect("->");
    while (!scanner.at_end()) {
      const bool removes = scanner.take("-");
      const BaseSet targets = types_.read_bases(scanner);
      std::vector<std::int32_t> parameters;
      if (scanner.take("(")) {
        parameters = read_numbers(scanner);
        scanner.expect(")");
      }
      const std::optional<int> cost = scanner.take(":") ? std::optional(scanner.number()) : std::nullopt;
      for (const BaseType& target : types_.bases) {
        if (!targets[target.id]) continue;
        Conversions::Entry entry{.cost =
                                     static_cast<std::int16_t>(removes ? -1 : cost.value_or(target.cost))};
        if (!parameters.empty()) {
          entry.target = static_cast<std::int16_t>(types_.coercion_targets.size());
          types_.coercion_targets.push_back(with_parameters(target, parameters));
        }
        set_conversions(tables, sources, target, entry);
      }
    }
  }

  TypeSystem& types_;
};

}  // namespace

TypeSystem::TypeSystem(std::span<const std::string_view> files) { TypeSystemReader(*this).read(files); }

TypeSystem::TypeSystem(const TypeSystem& other, std::string_view changes) : TypeSystem(other) {
  TypeSystemReader(*this).read_changes(changes);
}

const BaseType* TypeSystem::find_base(std::string_view name) const {
  const BaseType* const* const found = bases_by_name.find(name);
  return found == nullptr ? nullptr : *found;
}

BaseSet TypeSystem::read_bases(Scanner& scanner) const {
  const std::string_view name = scanner.word();
  if (const BaseType* const base = find_base(name)) return BaseSet().set(base->id);
  if (const BaseSet* const family = families.find(name)) return *family;
  if (name != "any") scanner.fail("unknown type or family");
  BaseSet all;
  for (const BaseType& base : bases)
    all[base.id] = base.id >= kFirstDeclaredId && base.kind != TypeKind::kNull;
  return all;
}

void TypeSystem::read_words(Scanner& scanner, std::vector<std::string_view>& into) const {
  if (!scanner.take("@")) return into.push_back(scanner.name());
  const std::vector<std::string_view>* const set = words.find(scanner.word());
  if (set == nullptr || set == &into) scanner.fail("unknown set of words");
  into.insert(into.end(), set->begin(), set->end());
}

const MergeRules& TypeSystem::read_merge_rules(Scanner& scanner) const {
  const MergeRules* const rules = merges.find(scanner.word());
  if (rules == nullptr) scanner.fail("unknown supertypes section");
  return *rules;
}

}  // namespace headwater::semantic
