#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontends/dbt/shape/formats.h"

/// What dbt takes in YAML and in config, as the .txt files of this folder say. common.txt explains them.
namespace headwater::dbt::shape {

enum class Kind : std::uint8_t { kNull, kBool, kInteger, kFloat, kText, kList, kMap };

class Kinds {
 public:
  bool has(Kind kind) const { return (bits_ & bit(kind)) != 0; }
  void add(Kind kind) { bits_ |= bit(kind); }
  void add(Kinds others) { bits_ |= others.bits_; }

 private:
  static unsigned bit(Kind kind) { return 1U << static_cast<unsigned>(kind); }

  unsigned bits_ = 0;
};

struct Record;

/// The values that may stand in one place.
struct Shape {
  Kinds kinds;  ///< Any value of these is taken, unless a member below says more about its kind.
  std::vector<std::string_view> words;
  bool ignores_case = false;
  std::vector<const Format*> formats;
  const Shape* items = nullptr;
  std::vector<const Record*> records;
  bool judges_only_keys = false;
  bool is_nothing = false;

  bool limits_text() const { return !words.empty() || !formats.empty(); }
};

struct Field {
  std::string_view key;
  const Shape* shape = nullptr;
  bool is_required = false;
  bool is_lenient = false;
};

struct Test {
  std::vector<std::string_view> path;
  std::vector<std::string_view> words;  ///< With none, it asks whether the key has a value.
  bool is_negated = false;
};

/// A mapping, or one case of it.
struct Record {
  enum class Others : std::uint8_t { kClosed, kOpen, kFree, kSingle };

  Others others = Others::kFree;
  std::vector<Field> fields;
  /// Each slip, and the key that it is meant for.
  std::vector<std::pair<std::string_view, std::string_view>> slips;
  std::vector<Record> cases;

  // A case has these.
  std::vector<Test> tests;
  std::string_view phrase;
  bool is_for_build = false;

  const Field* find(std::string_view key) const;
};

/// Null if the files define no such record. It is never freed.
const Record* find_record(std::string_view name);

}  // namespace headwater::dbt::shape
