#include "jinja/error.h"

#include <utility>

#include "base/format.h"
#include "jinja/values/budget.h"

namespace headwater::jinja {
namespace {

/// Runaway recursion would list one line hundreds of times.
constexpr std::size_t kMaxRelated = 6;

bool is_in_a_file(const Location& location) { return location.file && !location.file->path().empty(); }

}  // namespace

Diagnostic Error::to_diagnostic() const {
  std::vector<Diagnostic::Related> places;
  Location place = location;
  for (const MacroCall& call : calls) {
    if (!is_in_a_file(call.location)) continue;
    const bool repeats = !places.empty() && places.back().location.file == place.file &&
                         places.back().location.span == place.span;
    if (is_in_a_file(place) && !repeats && places.size() < kMaxRelated)
      places.push_back(
          {call.macro.empty() ? "in this text" : formatted("in macro `{}`", call.macro.text()), place});
    place = call.location;
  }
  return {rules::kTemplateError, place, with_visible_holes(message), help, std::move(places)};
}

void fail(std::string message, std::string help) {
  throw Error{.message = std::move(message), .help = std::move(help)};
}

void fail_unknown(UnknownReason reason) {
  throw Undecided{{.message = "this depends on a value that is not known", .unknown = reason}};
}

void fail_limit(std::string message) { throw Error{.message = std::move(message), .is_limit = true}; }

}  // namespace headwater::jinja
