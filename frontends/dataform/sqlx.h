#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace headwater::dataform {

/// A .sqlx file, taken apart.
struct Sqlx {
  enum class Section : std::uint8_t { kQuery, kPreOperations, kPostOperations, kIncrementalWhere, kInput };

  struct Part {
    enum class Kind : std::uint8_t {
      kSql,
      kCall,       ///< `${...}`.
      kSeparator,  ///< `---` between two statements, or nothing between two blocks.
      kScript,     ///< What a `js` block holds.
    };

    Kind kind;
    Section section;
    Span span;
  };

  Span config;  ///< With its braces. Empty if there is none.
  std::vector<Part> parts;
};

std::expected<Sqlx, Diagnostic> parse_sqlx(const SourceFilePtr& file);

// In both of these, the user's code keeps its lines.

/// An expression for the config.
std::string config_code(const SourceFile& file, const Sqlx& sqlx);
/// A function of Dataform's context that runs the `js` blocks, and gives a function for each call, in order.
std::string body_code(const SourceFile& file, const Sqlx& sqlx);

}  // namespace headwater::dataform
