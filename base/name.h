#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace headwater {

/// An interned identifier: one word to copy, compare and hash. Any thread may make one.
/// Names are never freed, so they are for identifiers and ids, not for data such as string literals.
class Name {
 public:
  /// The empty name.
  constexpr Name() = default;
  explicit Name(std::string_view text);

  std::string_view text() const { return entry_ == nullptr ? std::string_view() : entry_->text; }
  std::string str() const { return std::string(text()); }
  bool empty() const { return entry_ == nullptr; }
  /// Depends on the text alone, so containers iterate in the same order in every run.
  std::size_t hash() const { return entry_ == nullptr ? 0 : entry_->hash; }

  /// The same name in ASCII lower or upper case, at the cost of one load.
  Name lower() const { return entry_ == nullptr ? Name() : Name(entry_->lower); }
  Name upper() const { return entry_ == nullptr ? Name() : Name(entry_->upper); }

  friend bool operator==(Name, Name) = default;
  friend bool operator==(Name name, std::string_view text) { return name.text() == text; }
  /// Alphabetical.
  friend bool operator<(Name left, Name right) { return left.text() < right.text(); }

  struct Entry {
    std::string_view text;
    std::size_t hash;
    const Entry* lower;
    const Entry* upper;
  };

 private:
  explicit Name(const Entry* entry) : entry_(entry) {}

  const Entry* entry_ = nullptr;
};

}  // namespace headwater

template <>
struct std::hash<headwater::Name> {
  std::size_t operator()(headwater::Name name) const noexcept { return name.hash(); }
};
