#include "semantic/catalog/catalog.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "semantic/types/data_file.h"

namespace headwater::semantic {
namespace {

struct Section {
  std::string_view name;
  Catalog::Place place;
  FunctionKind kind;
};

constexpr auto kSections = std::to_array<Section>({
    {"scalar", Catalog::Place::kExpression, FunctionKind::kScalar},
    {"aggregate", Catalog::Place::kExpression, FunctionKind::kAggregate},
    {"window", Catalog::Place::kExpression, FunctionKind::kWindow},
    {"table", Catalog::Place::kFrom, FunctionKind::kTable},
    {"bare", Catalog::Place::kBare, FunctionKind::kScalar},
    {"pattern", Catalog::Place::kPattern, FunctionKind::kScalar},
    {"operators", Catalog::Place::kOperator, FunctionKind::kScalar},
});

}  // namespace

std::span<const Signature> Function::overloads() const {
  const std::vector<Signature>* known = overloads_.load(std::memory_order_acquire);
  if (known != nullptr) return *known;
  auto parsed = std::make_unique<std::vector<Signature>>();
  for (const Line& line : lines) parsed->push_back(read_signature(*types, line.text, line.flags));
  // Where two threads race, the loser's copy is dropped.
  if (overloads_.compare_exchange_strong(known, parsed.get())) return *parsed.release();
  return *known;
}

Catalog::Catalog(const TypeSystem& types, std::span<const std::string_view> files) {
  std::vector<std::string_view> traits;
  for (const std::string_view text : files) add_file(types, text, traits);
  for (const std::string_view line : traits) add_trait(line);
}

void Catalog::add_trait(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  const std::optional<FunctionTrait> trait = find_spelled<FunctionTrait, '_'>(words.front());
  if (!trait || words.size() < 3 || words[1] != "=")
    throw std::logic_error(formatted("no trait: `{}`", line));
  for (const std::string_view name : std::span(words).subspan(2)) {
    const auto has_name = [&](const Table<Function>& place) { return place.find(name) != nullptr; };
    if (std::ranges::none_of(functions_, has_name))
      throw std::logic_error(formatted("no function `{}`", name));
    for (Table<Function>& place : functions_) {
      if (has_name(place)) place[name].traits.set(std::to_underlying(*trait));
    }
  }
}

void Catalog::add_file(const TypeSystem& types, std::string_view text,
                       std::vector<std::string_view>& traits) {
  std::vector<Function*> named;
  for (const DataLine& line : data_lines(text)) {
    if (line.section == "traits") {
      traits.push_back(line.text);
      continue;
    }
    Scanner heading(line.section);
    const auto section = std::ranges::find(kSections, heading.word(), &Section::name);
    if (section == kSections.end()) heading.fail("unknown section");
    const std::uint16_t flags = read_flags(heading);

    Scanner scanner(line.text);
    // A line that starts with a bracket has the names of the line above.
    if (!scanner.sees("(")) {
      named.clear();
      do {
        const std::string_view name = scanner.name();
        Function& function = functions_[static_cast<std::size_t>(section->place)][name];
        if (function.name.empty()) function.kind = section->kind;
        function.name = name;
        function.place = section->place;
        function.types = &types;
        named.push_back(&function);
      } while (scanner.take(","));
    }
    if (scanner.at_end()) continue;
    for (Function* const function : named) function->lines.push_back({scanner.rest(), flags});
  }
}

}  // namespace headwater::semantic
