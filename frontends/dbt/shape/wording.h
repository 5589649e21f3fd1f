#pragma once

#include <string>
#include <string_view>

#include "frontends/dbt/shape/shapes.h"

/// The words in which a fault is told.
namespace headwater::dbt::shape {

/// "a list", "true or false".
std::string_view describe(Kind kind);

/// The kinds of value that the shape takes, null aside: "text or a list".
std::string describe(const Shape& shape);

/// For text that is none of the shape's words or formats.
std::string help_for_text(const Shape& shape, std::string_view text);

/// For a value of a kind that the shape does not take.
std::string help_for_kind(const Shape& shape, Kind kind, std::string_view text);

/// The key of the record that was meant, or empty. Where any key is allowed, it has to be a closer miss.
std::string_view likely_key(const Record& record, std::string_view written);

}  // namespace headwater::dbt::shape
