#pragma once

#include <cstddef>
#include <cstdint>

namespace headwater::jinja {

/// Of blocks, brackets and operators in a template's text, and of containers in a value.
inline constexpr std::size_t kMaxNesting = 200;
inline constexpr std::size_t kMaxCallDepth = 200;
/// The nesting of all the macros that are running, added up. It bounds the stack.
inline constexpr std::size_t kMaxTotalNesting = 3000;
/// Statements, loop rounds and calls of one renderer, with work on large values counted by their size.
inline constexpr std::uint64_t kMaxSteps = 20'000'000;
inline constexpr std::size_t kMaxStringBytes = std::size_t{64} << 20U;
inline constexpr std::size_t kMaxItems = 1'000'000;
/// The limit of Jinja's sandbox.
inline constexpr std::int64_t kMaxRange = 100'000;
/// The most that Python prints.
inline constexpr std::size_t kMaxIntegerDigits = 4300;
/// Of one search with a regular expression.
inline constexpr std::uint32_t kMaxMatchSteps = 5'000'000;

}  // namespace headwater::jinja
