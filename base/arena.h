#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace headwater {

/// Memory that is freed all at once. What it hands out stays put when the arena is moved.
class Arena {
 public:
  template <typename T>
  T* make(T value) {
    return std::construct_at(allocate<T>(1), std::move(value));
  }

  template <typename T>
  std::span<const T> copy(std::span<const T> items) {
    if (items.empty()) return {};
    T* const first = allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

  template <typename T>
  std::span<const T> copy(const std::vector<T>& items) {
    return copy(std::span<const T>(items));
  }

  std::string_view copy(std::string_view text) {
    const std::span<const char> stored = copy(std::span<const char>(text));
    return {stored.data(), stored.size()};
  }

  /// Room for `count` objects, which the caller constructs.
  template <typename T>
  T* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>, "the arena runs no destructors");
    return std::pmr::polymorphic_allocator<T>(memory_.get()).allocate(count);
  }

 private:
  static constexpr std::size_t kFirstBlockBytes = 4096;

  std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
      std::make_unique<std::pmr::monotonic_buffer_resource>(kFirstBlockBytes);
};

}  // namespace headwater
