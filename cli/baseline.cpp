#include "cli/baseline.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <system_error>
#include <utility>

#include "base/format.h"
#include "base/json_writer.h"
#include "cli/output.h"
#include "cli/terminal_text.h"
#include "project/json.h"

namespace headwater::cli {
namespace {

constexpr std::size_t kVersion = 1;
constexpr std::size_t kMostCodePoints = 120;
constexpr std::string_view kHelp = "`headwater check --write-baseline FILE` makes one";

}  // namespace

Baseline::Entry Baseline::Entry::of(const Diagnostic& finding) {
  const SourceFile& file = *finding.location.file;
  const std::string_view line = file.line_span(finding.location.start().line).in(file.text());
  return {file.path(), std::string(finding.rule.name), finding.message, excerpt(line, kMostCodePoints)};
}

Result<Baseline> Baseline::read(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    return failure(
        formatted("cannot read the baseline `{}`: {}", path, std::generic_category().message(errno)),
        std::string(kHelp));
  }
  std::ostringstream bytes;
  bytes << file.rdbuf();
  const auto malformed = [&] {
    return failure(formatted("`{}` is not a baseline", path), std::string(kHelp));
  };
  const project::Json document = project::Json::parse(bytes.view(), nullptr, false);
  const project::Json* const version = project::find_member(document, "version");
  if (version == nullptr || !version->is_number_unsigned()) return malformed();
  if (version->get<std::size_t>() != kVersion) {
    return failure(formatted("the baseline `{}` has version {}, and this headwater reads version {}", path,
                             version->get<std::size_t>(), kVersion),
                   "upgrade headwater, or write the baseline again");
  }
  const project::Json* const findings = project::find_member(document, "findings");
  if (findings == nullptr || !findings->is_array()) return malformed();

  Baseline baseline;
  for (const project::Json& item : *findings) {
    const auto text = [&](std::string_view key) { return project::text_member(item, key).value_or(""); };
    const Entry& entry =
        baseline.entries_.emplace_back(text("file"), text("rule"), text("message"), text("code"));
    if (entry.file.empty() || entry.rule.empty() || entry.message.empty()) return malformed();
  }
  return baseline;
}

Result<void> Baseline::write(const std::string& path, std::span<const Diagnostic> findings) {
  std::vector<Entry> entries(findings.size());
  std::ranges::transform(findings, entries.begin(), &Entry::of);
  std::ranges::sort(entries);
  const std::error_code error = write_file(path, [&](std::ostream& out) {
    JsonWriter json(out, 2);
    json.object([&] {
      json.key("version").number(kVersion);
      json.key("findings").objects_of(entries, [&](const Entry& entry) {
        json.key("file").string(entry.file);
        json.key("rule").string(entry.rule);
        json.key("message").string(entry.message);
        json.key("code").string(entry.code);
      });
    });
  });
  if (error) return failure(formatted("cannot write `{}`: {}", path, error.message()));
  return {};
}

void Baseline::remove_from(std::vector<Diagnostic>& findings) const {
  std::multiset<Entry> unmatched(entries_.begin(), entries_.end());
  // First those whose line is as it was, then those whose line has been edited.
  for (const bool needs_same_code : {true, false}) {
    std::vector<Diagnostic> remaining;
    for (Diagnostic& finding : findings) {
      Entry entry = Entry::of(finding);
      if (!needs_same_code) entry.code.clear();
      const auto found = unmatched.lower_bound(entry);
      if (found != unmatched.end() && !needs_same_code) entry.code = found->code;
      if (found != unmatched.end() && *found == entry) {
        unmatched.erase(found);
      } else {
        remaining.push_back(std::move(finding));
      }
    }
    findings = std::move(remaining);
  }
}

}  // namespace headwater::cli
