#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace headwater {

/// Stands for a value when asking whether it changed. Only good within one run: never store one.
using Fingerprint = std::uint64_t;

inline Fingerprint fingerprint_of(std::string_view text) { return std::hash<std::string_view>{}(text); }

/// Order matters.
constexpr Fingerprint combine(Fingerprint first, Fingerprint second) {
  const Fingerprint mixed = (first ^ (first >> 29U)) * 0x9E3779B97F4A7C15ULL + second + 1;
  return (mixed ^ (mixed >> 32U)) * 0xD6E8FEB86659FD93ULL;
}

struct StringHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return fingerprint_of(text); }
};

/// Containers that can be searched with a `string_view`.
template <typename Value>
using StringMap = std::unordered_map<std::string, Value, StringHash, std::equal_to<>>;
using StringSet = std::unordered_set<std::string, StringHash, std::equal_to<>>;

}  // namespace headwater
