#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace headwater {

/// A range of bytes in some text; `end` is exclusive.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  constexpr std::uint32_t size() const { return end - begin; }
  constexpr bool empty() const { return begin == end; }
  constexpr bool contains(std::uint32_t offset) const { return begin <= offset && offset < end; }
  constexpr bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
  /// From the start of this span to the end of `last`.
  constexpr Span to(Span last) const { return {begin, last.end}; }
  constexpr std::string_view in(std::string_view text) const { return text.substr(begin, size()); }

  friend constexpr auto operator<=>(Span, Span) = default;
};

/// The span of `size` bytes at `offset`. Texts are limited to well under 4 GiB, so both fit.
constexpr Span span_at(std::size_t offset, std::size_t size) {
  return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(offset + size)};
}

}  // namespace headwater
