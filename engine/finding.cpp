#include "engine/finding.h"

#include <algorithm>
#include <unordered_set>

#include "base/format.h"
#include "base/hash.h"

namespace headwater::engine {
namespace {

/// The related places count, since a comment at any of them may silence it.
Fingerprint identity_of(const Diagnostic& diagnostic) {
  Fingerprint identity = combine(fingerprint_of(diagnostic.rule.name), fingerprint_of(diagnostic.message));
  const auto add = [&](const Location& place) {
    identity = combine(identity, place.file ? fingerprint_of(place.file->path()) : 0);
    identity = combine(combine(identity, place.span.begin), place.span.end);
  };
  add(diagnostic.location);
  for (const Diagnostic::Related& related : diagnostic.related) add(related.location);
  return identity;
}

}  // namespace

Finding internal_error(const Location& location, const std::exception& error) {
  return {{.rule = rules::kInternalError,
           .location = {location.file, {location.span.begin, location.span.begin}},
           .message = formatted("headwater failed while analysing this: {}", error.what()),
           .help = "this is a bug in headwater, not in your project; please report it"}};
}

bool has_error(std::span<const Finding> findings) {
  return std::ranges::any_of(findings, [](const Finding& finding) { return finding.diagnostic.is_error(); });
}

std::size_t find_like(std::span<const Finding> findings, const Diagnostic& wanted) {
  const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
    return finding.diagnostic.rule == wanted.rule && finding.diagnostic.location.span == wanted.location.span;
  });
  return static_cast<std::size_t>(found - findings.begin());
}

void drop_repeats(std::vector<Finding>& findings) {
  if (findings.size() < 2) return;
  std::unordered_set<Fingerprint> seen;
  std::erase_if(findings,
                [&](const Finding& finding) { return !seen.insert(identity_of(finding.diagnostic)).second; });
}

void append(std::vector<Finding>& findings, std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) findings.push_back({diagnostic});
}

void read_places(Reader& reader, const Diagnostic& diagnostic) {
  reader.read_place(diagnostic.location);
  for (const Diagnostic::Related& related : diagnostic.related) reader.read_place(related.location);
}

void read_places(Reader& reader, std::span<const Finding> findings) {
  for (const Finding& finding : findings) read_places(reader, finding.diagnostic);
}

}  // namespace headwater::engine
