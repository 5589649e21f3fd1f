#include "semantic/types/type.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/hash.h"
#include "base/text.h"
#include "semantic/types/base_type.h"

namespace headwater::semantic {

constinit const std::array<TypeData, kUnknownReasonCount> kUnknownTypes = [] {
  std::array<TypeData, kUnknownReasonCount> types;
  for (std::size_t index = 0; index < types.size(); ++index) {
    types[index].reason = static_cast<UnknownReason>(index);
    types[index].hash = 2 * index;
  }
  return types;
}();

namespace {

std::string replaced(std::string_view pattern, std::string_view placeholder, std::string_view text) {
  std::string result(pattern);
  const std::size_t offset = result.find(placeholder);
  if (offset != std::string::npos) result.replace(offset, placeholder.size(), text);
  return result;
}

std::string spell_field(const BaseType& base, const Field& field) {
  if (field.name.empty()) return std::string(field.type.spelling());
  const bool is_plain = std::ranges::all_of(field.name.text(),
                                            [](char c) { return is_letter(c) || is_digit(c) || c == '_'; }) &&
                        !std::ranges::contains(base.quoted_words, field.name.lower().text());
  const std::string quote(is_plain ? "" : base.quote);
  return replaced(replaced(base.print_field, "{type}", field.type.spelling()), "{name}",
                  quote + field.name.str() + quote);
}

std::string spell(const BaseType& base, std::span<const std::int32_t> parameters,
                  std::span<const Field> fields) {
  std::vector<std::string> pieces;
  for (const std::int32_t parameter : parameters) pieces.push_back(std::to_string(parameter));
  const std::string numbers = join(pieces, base.parameter_separator);
  if (base.is_container()) {
    pieces.clear();
    for (const Field& field : fields) pieces.push_back(spell_field(base, field));
    return replaced(replaced(base.print, "{size}", numbers), "{}", join(pieces, base.separator));
  }
  if (parameters.empty()) return replaced(base.print_bare.empty() ? base.print : base.print_bare, "{}", "");
  return replaced(base.print, "{}", "(" + numbers + ")");
}

/// Entries are only ever added at the head of a chain, so finding one takes no lock.
class TypeTable {
 public:
  const TypeData* find(const TypeData& wanted) const {
    for (const Entry* entry = chains_[wanted.hash % kChains].load(std::memory_order_acquire);
         entry != nullptr; entry = entry->next) {
      const TypeData& data = entry->data;
      if (data.base == wanted.base && std::ranges::equal(data.parameters, wanted.parameters) &&
          std::ranges::equal(data.fields, wanted.fields)) {
        return &data;
      }
    }
    return nullptr;
  }

  const TypeData* add(TypeData data) {
    const std::scoped_lock lock(mutex_);
    if (const TypeData* const added_meanwhile = find(data)) return added_meanwhile;
    data.parameters = arena_.copy(data.parameters);
    data.fields = arena_.copy(data.fields);
    data.spelling = arena_.copy(data.spelling);
    std::atomic<const Entry*>& chain = chains_[data.hash % kChains];
    const Entry* const entry = arena_.make(Entry{data, chain.load()});
    chain.store(entry, std::memory_order_release);
    return &entry->data;
  }

 private:
  static constexpr std::size_t kChains = 4093;

  struct Entry {
    TypeData data;
    const Entry* next;
  };

  std::array<std::atomic<const Entry*>, kChains> chains_{};
  std::mutex mutex_;
  Arena arena_;
};

TypeTable& type_table() {
  static auto* const table = new TypeTable;  // Never freed: other threads may outlive static destructors.
  return *table;
}

}  // namespace

Type Type::make(const BaseType& base, std::span<const std::int32_t> parameters,
                std::span<const Field> fields) {
  // A field may be null whenever its container is, so fields do not track it.
  if (std::ranges::any_of(fields, [](const Field& field) { return field.type.never_null(); })) {
    std::vector<Field> nullable_fields(fields.begin(), fields.end());
    for (Field& field : nullable_fields) field.type = field.type.nullable();
    return make(base, parameters, nullable_fields);
  }

  TypeData data{
      .kind = base.kind, .base = &base, .parameters = parameters, .fields = fields, .hash = base.id};
  for (const std::int32_t parameter : parameters) {
    data.hash = combine(data.hash, static_cast<Fingerprint>(parameter));
  }
  for (const Field& field : fields) {
    data.hash = combine(combine(data.hash, field.name.hash()), field.type.hash());
    data.depth = std::max(data.depth, static_cast<std::uint8_t>(field.type.data().depth + 1));
    if (!data.reason) data.reason = field.type.data().reason;
  }
  if (const TypeData* const known = type_table().find(data)) return Type(known);

  const std::string spelling = spell(base, parameters, fields);
  if (data.depth > kMaxDepth || spelling.size() > kMaxSpellingBytes)
    return unknown(UnknownReason::kUnsupported);
  data.spelling = spelling;
  return Type(type_table().add(data));
}

Type with_parameters(const BaseType& base, std::span<const std::int32_t> parameters) {
  if (parameters.empty() || base.parameter_count == 0) return base.standard;
  std::array<std::int32_t, kMaxTypeParameters> all{};
  std::ranges::copy(parameters.first(std::min(parameters.size(), base.parameter_count)), all.begin());
  return Type::make(base, std::span(all).first(base.parameter_count));
}

Type without_parameters(Type type) {
  if (type.is_unknown()) return type;
  if (!type.base()->is_container()) return type.base()->plain;
  std::vector<Field> fields(type.fields().begin(), type.fields().end());
  for (Field& field : fields) field.type = without_parameters(field.type);
  return Type::make(*type.base(), {}, fields);
}

}  // namespace headwater::semantic
