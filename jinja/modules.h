#pragma once

#include <cstdint>

#include "jinja/value.h"

namespace headwater::jinja {

// Python's modules, as far as dbt exposes them. Threads may share them. Every clock reads `Host::now`, and
// the local time zone is UTC.

Value datetime_module();
Value pytz_module();
Value re_module();
Value itertools_module();

/// A `datetime` in UTC, with its time zone set.
Value utc_datetime(std::int64_t seconds);
/// A `date`. Fails if there is no such day.
Value make_date(int year, int month, int day);

/// Python's `set(items)`.
Value make_set(const Value& items);

}  // namespace headwater::jinja
