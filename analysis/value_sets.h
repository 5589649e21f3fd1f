#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/columns.h"

namespace headwater::analysis {

/// The values that pass a test, as ranges on the line of numbers. A date or a word stands for some number.
class ValueSet {
 public:
  /// A number, or the place just beside it.
  struct Bound {
    double number = 0;
    int side = 0;

    friend auto operator<=>(const Bound&, const Bound&) = default;
  };

  ValueSet() = default;
  /// With both its ends.
  static ValueSet range(Bound low, Bound high);
  static ValueSet only_null();

  bool empty() const { return ranges_.empty() && !has_null_; }
  bool includes(const ValueSet& other) const;
  /// All other values but null.
  ValueSet operator~() const;
  ValueSet operator|(const ValueSet& other) const;
  ValueSet operator&(const ValueSet& other) const;

 private:
  std::vector<std::pair<Bound, Bound>> ranges_;  ///< Sorted. They may touch, but do not overlap.
  bool has_null_ = false;
};

/// A condition that compares one expression with literals.
struct ValueTest {
  /// Sets of different scales cannot be compared.
  enum class Scale : std::uint8_t { kAny, kNumber, kDate, kWord };

  const Expression* subject = nullptr;
  ValueSet passing;
  Scale scale = Scale::kAny;

  bool fits(const ValueTest& other) const {
    return scale == other.scale || scale == Scale::kAny || other.scale == Scale::kAny;
  }
};

/// Reads conditions as tests. Only those of one reader can be compared.
class TestReader {
 public:
  explicit TestReader(const Tree& tree) : tree_(tree) {}

  /// For a comparison, BETWEEN, IN with a list, and IS NULL.
  std::optional<ValueTest> read(const Expression& condition);
  std::optional<ValueTest> compare(const Expression& subject, std::string_view spelling,
                                   const Expression& literal);

 private:
  std::optional<ValueTest> read_list(const Expression& condition);

  const Tree& tree_;
  std::unordered_map<std::string_view, double> words_;
};

}  // namespace headwater::analysis
