#pragma once

#include <array>
#include <atomic>
#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "semantic/catalog/function.h"
#include "semantic/types/signature.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {

class Function {
 public:
  /// One name can mean a different function in each.
  enum class Place : std::uint8_t { kExpression, kFrom, kBare, kOperator, kPattern };

  /// A signature that is not parsed yet.
  struct Line {
    std::string_view text;
    std::uint16_t flags;
  };

  Function() = default;
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;
  ~Function() { delete overloads_.load(); }

  /// Parses `lines` at the first call.
  std::span<const Signature> overloads() const;
  void set_overloads(std::vector<Signature> overloads) { overloads_ = new std::vector(std::move(overloads)); }

  bool is_built_in() const { return !lines.empty(); }
  bool is_operator() const { return place == Place::kOperator; }

  std::string_view name;
  FunctionKind kind = FunctionKind::kScalar;
  Place place = Place::kExpression;
  std::bitset<kValueCount<FunctionTrait>> traits;
  const TypeSystem* types = nullptr;
  std::vector<Line> lines;

 private:
  mutable std::atomic<const std::vector<Signature>*> overloads_ = nullptr;
};

/// A dialect's functions and operators. Making it only indexes their names.
class Catalog {
 public:
  using Place = Function::Place;

  Catalog(const TypeSystem& types, std::span<const std::string_view> files);

  /// `name` is in lower case.
  const Function* find(Place place, std::string_view name) const { return functions(place).find(name); }
  const Table<Function>& functions(Place place) const { return functions_[static_cast<std::size_t>(place)]; }

 private:
  /// Its lines of `[traits]` are added to `traits`, since they may name the functions of later files.
  void add_file(const TypeSystem& types, std::string_view text, std::vector<std::string_view>& traits);
  void add_trait(std::string_view line);

  std::array<Table<Function>, 5> functions_;
};

}  // namespace headwater::semantic
