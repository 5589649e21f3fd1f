#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace headwater::cli {

void keep_until_exit(std::shared_ptr<const void> value);

/// Never destroys the value. Freeing a large project just before the program ends would only cost time.
template <typename Value>
Value& until_exit(std::unique_ptr<Value> value) {
  Value& kept = *value;
  keep_until_exit(std::move(value));
  return kept;
}

/// For a program that runs on: what `until_exit` is given while this lives ends with it.
class EarlyExit {
 public:
  EarlyExit();
  EarlyExit(const EarlyExit&) = delete;
  EarlyExit& operator=(const EarlyExit&) = delete;
  ~EarlyExit();

 private:
  std::size_t earlier_count_;
};

}  // namespace headwater::cli
