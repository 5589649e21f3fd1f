#pragma once

namespace headwater::jinja {

// YAML and templates have two kinds of value that JSON lacks, and `from_json` gives both back. A date or a
// datetime is a binary value that holds its text in ISO format.

/// Starts a key that is no string. The rest is its JSON, as in `2024` or `true`, or a date in ISO format.
inline constexpr char kTypedKeyMark = '\x1F';

}  // namespace headwater::jinja
