#include "jinja/values/budget.h"

#include "base/format.h"

namespace headwater::jinja {

void fail_out_of_steps() { fail_limit(formatted("rendering takes more than {} steps", kMaxSteps)); }

void check_string_size(std::size_t bytes) {
  if (bytes > kMaxStringBytes) fail_limit(formatted("the text grows past {} MiB", kMaxStringBytes >> 20U));
}

void check_item_count(std::size_t items) {
  if (items > kMaxItems) fail_limit(formatted("a collection grows past {} items", kMaxItems));
}

void check_value_depth(std::size_t depth) {
  if (depth > kMaxNesting) fail_limit(formatted("a value is nested more than {} levels deep", kMaxNesting));
  step();
}

}  // namespace headwater::jinja
