#include "cli/until_exit.h"

#include <vector>

namespace headwater::cli {
namespace {

std::vector<std::shared_ptr<const void>>& kept_values() {
  static auto& values =
      *new std::vector<std::shared_ptr<const void>>();  // A leak checker can still reach it.
  return values;
}

}  // namespace

void keep_until_exit(std::shared_ptr<const void> value) { kept_values().push_back(std::move(value)); }

EarlyExit::EarlyExit() : earlier_count_(kept_values().size()) {}

EarlyExit::~EarlyExit() {
  while (kept_values().size() > earlier_count_) kept_values().pop_back();
}

}  // namespace headwater::cli
