#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/span.h"
#include "frontends/actions/text_builder.h"

namespace headwater::dataform {

/// Where the `}` stands that closes the JavaScript which starts at `start`. Nothing if there is none.
std::optional<std::uint32_t> end_of_code(std::string_view text, std::uint32_t start);

/// The runs of plain characters in the strings and templates of that code, the longest first.
std::vector<Span> literal_runs(std::string_view text, Span code);

/// Writes what the code gave. The parts that are copies of its `runs` lead back to those, and the rest to
/// `cause`. Of equal runs, the nearest after `cause` counts.
void write_output(std::string_view output, std::string_view text, std::span<const Span> runs, Span cause,
                  actions::TextBuilder& out);

}  // namespace headwater::dataform
