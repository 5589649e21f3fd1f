#pragma once

#include <string_view>

#include "project/seed_file.h"

namespace headwater::project {

/// How a value looks to an engine that is to store it as a number.
enum class NumberForm : std::uint8_t { kInteger, kDecorated, kText, kOther };
NumberForm number_form_of(std::string_view value);

/// Narrows down what a column holds, value by value.
class SeedValueClassifier {
 public:
  void add(std::string_view value);
  SeedValues result() const;

 private:
  bool has_value_ = false;
  bool has_fraction_ = false;
  // Each stays set for as long as every value reads that way. No value is of two kinds, and dbt tries the two
  // spellings of a timestamp apart, so a column that mixes them is text.
  bool number_ = true;
  bool date_ = true;
  bool spaced_timestamp_ = true;
  bool iso_timestamp_ = true;
  bool boolean_ = true;
};

}  // namespace headwater::project
