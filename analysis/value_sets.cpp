#include "analysis/value_sets.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>

#include "analysis/expressions.h"
#include "base/text.h"
#include "base/unknown.h"

namespace headwater::analysis {
namespace {

using ast::ExprKind;
using Bound = ValueSet::Bound;
using Scale = ValueTest::Scale;
using semantic::TypeKind;

constexpr Bound kLowest{-std::numeric_limits<double>::infinity()};
constexpr Bound kHighest{std::numeric_limits<double>::infinity()};
constexpr std::size_t kMostExactDigits = 15;
constexpr std::size_t kLongestList = 256;

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const bool is_read =
      !text.empty() && text.size() <= kMostExactDigits && is_digit(text.back()) &&
      std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
  return is_read ? std::optional(number) : std::nullopt;
}

/// `2024-01-31` gives 20240131.
std::optional<double> date_in(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
  std::string digits(text);
  std::erase(digits, '-');
  return number_in(digits);
}

std::string_view mirrored(std::string_view spelling) {
  if (spelling == "<") return ">";
  if (spelling == ">") return "<";
  if (spelling == "<=") return ">=";
  return spelling == ">=" ? "<=" : spelling;
}

}  // namespace

ValueSet ValueSet::range(Bound low, Bound high) {
  ValueSet set;
  if (low <= high) set.ranges_.emplace_back(low, high);
  return set;
}

ValueSet ValueSet::only_null() {
  ValueSet set;
  set.has_null_ = true;
  return set;
}

bool ValueSet::includes(const ValueSet& other) const {
  return (other & ~*this).empty() && (has_null_ || !other.has_null_);
}

ValueSet ValueSet::operator~() const {
  ValueSet rest;
  Bound start = kLowest;
  for (const auto& [low, high] : ranges_) {
    if (start < low) rest.ranges_.emplace_back(start, Bound{low.number, low.side - 1});
    start = {high.number, high.side + 1};
  }
  if (start <= kHighest) rest.ranges_.emplace_back(start, kHighest);
  return rest;
}

ValueSet ValueSet::operator|(const ValueSet& other) const {
  ValueSet either = ~(~*this & ~other);
  either.has_null_ = has_null_ || other.has_null_;
  return either;
}

ValueSet ValueSet::operator&(const ValueSet& other) const {
  ValueSet both;
  both.has_null_ = has_null_ && other.has_null_;
  for (auto one = ranges_.begin(), two = other.ranges_.begin();
       one != ranges_.end() && two != other.ranges_.end();) {
    const Bound low = std::max(one->first, two->first);
    const Bound high = std::min(one->second, two->second);
    if (low <= high) both.ranges_.emplace_back(low, high);
    ++(one->second < two->second ? one : two);
  }
  return both;
}

std::optional<ValueTest> TestReader::compare(const Expression& subject, std::string_view spelling,
                                             const Expression& literal) {
  const bool is_dated = literal.kind == ExprKind::kCast && (literal.type.kind() == TypeKind::kDate ||
                                                            literal.type.kind() == TypeKind::kTimestamp);
  const Expression& value = is_dated ? tree_.child(literal, 0) : literal;
  if (value.kind != ExprKind::kLiteral || subject.kind == ExprKind::kLiteral || is_null_literal(value) ||
      has_hole(value.literal))
    return std::nullopt;

  const bool is_numeric = is_number(value.type.kind());
  ValueTest test{.subject = &subject, .scale = is_numeric ? Scale::kNumber : Scale::kDate};
  std::optional<double> number = is_numeric ? number_in(value.literal) : date_in(value.literal);
  if (!number) {
    // Nothing is known of the order of words, and the engine may read two texts as one number or time.
    const bool may_be_converted =
        !value.literal.empty() && is_digit(value.literal.front()) && subject.type.kind() != TypeKind::kText;
    if (is_dated || may_be_converted || (spelling != "=" && spelling != "<>")) return std::nullopt;
    test.scale = Scale::kWord;
    number = words_.try_emplace(value.literal, static_cast<double>(words_.size())).first->second;
  }
  const int side = spelling.size() == 1 ? 1 : 0;
  if (spelling == "=" || spelling == "<>") {
    test.passing = ValueSet::range({*number}, {*number});
    if (spelling == "<>") test.passing = ~test.passing;
  } else {
    test.passing = spelling.front() == '<' ? ValueSet::range(kLowest, {*number, -side})
                                           : ValueSet::range({*number, side}, kHighest);
  }
  return test;
}

std::optional<ValueTest> TestReader::read_list(const Expression& condition) {
  if (condition.query || condition.children.size() > kLongestList) return std::nullopt;
  std::optional<ValueTest> all;
  for (const ExpressionId item : condition.children.subspan(1)) {
    std::optional<ValueTest> one = compare(tree_.child(condition, 0), "=", tree_[item]);
    if (!one || (all && !all->fits(*one))) return std::nullopt;
    if (all) one->passing = one->passing | all->passing;
    all = std::move(one);
  }
  return all;
}

std::optional<ValueTest> TestReader::read(const Expression& condition) {
  if (condition.children.empty()) return std::nullopt;
  const Expression& first = tree_.child(condition, 0);
  std::optional<ValueTest> test;
  if (is_comparison(condition)) {
    const Expression& second = tree_.child(condition, 1);
    test = compare(first, condition.name.text(), second);
    return test ? test : compare(second, mirrored(condition.name.text()), first);
  }
  if (condition.kind == ExprKind::kIs && condition.name == "is null") test = {&first, ValueSet::only_null()};
  if (condition.kind == ExprKind::kQuantified && condition.name == "in") test = read_list(condition);
  if (condition.kind == ExprKind::kBetween) {
    test = compare(first, ">=", tree_.child(condition, 1));
    const std::optional<ValueTest> upper = compare(first, "<=", tree_.child(condition, 2));
    if (!test || !upper || !test->fits(*upper)) return std::nullopt;
    test->passing = test->passing & upper->passing;
  }
  if (test && condition.negated) test->passing = ~test->passing;
  return test;
}

}  // namespace headwater::analysis
