#include "lint/baseline.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>
#include <utility>

#include "base/file_source.h"
#include "base/format.h"
#include "base/json_writer.h"
#include "base/printable.h"
#include "base/text.h"
#include "project/hook_note.h"
#include "project/json.h"

namespace headwater::lint {
namespace {

constexpr std::size_t kVersion = 1;
constexpr std::size_t kMostCodePoints = 120;

using Entry = Baseline::Entry;
using Words = std::set<std::string>;

/// A generated file may have thousands of findings on one long line.
std::vector<Entry> entries_of(std::span<const Diagnostic> findings) {
  std::vector<Entry> entries;
  std::string_view last_line;
  for (const Diagnostic& finding : findings) {
    const SourceFile& file = *finding.location.file;
    const std::string_view line = file.line_span(finding.location.start().line).in(file.text());
    const bool is_same_line = !entries.empty() && line.data() == last_line.data();
    entries.push_back({file.path(), std::string(finding.rule.name), finding.message,
                       is_same_line ? entries.back().code : excerpt(line, kMostCodePoints)});
    last_line = line;
  }
  return entries;
}

/// What a message is about, as opposed to how it is worded: what it quotes, and what looks like a name.
std::vector<std::string_view> facts_of(std::string_view message) {
  std::vector<std::string_view> facts;
  bool is_quoted = false;
  for (const std::string_view piece : split(message, '`')) {
    if (std::exchange(is_quoted, !is_quoted)) {
      facts.push_back(piece);
      continue;
    }
    for (const std::string_view word : split_words(piece)) {
      if (word.contains('.') ? std::ranges::any_of(word, is_letter) : std::ranges::any_of(word, is_digit))
        facts.push_back(word);
    }
  }
  return facts;
}

/// A new wording may add facts or drop some. Another finding has one in the place of another.
bool is_reworded(const Entry& entry, const Entry& finding) {
  const auto before = std::ranges::to<std::set>(facts_of(entry.message));
  const auto now = std::ranges::to<std::set>(facts_of(finding.message));
  return std::ranges::includes(before, now) || std::ranges::includes(now, before);
}

Words words_of(std::string code) {
  const auto is_mark = [](char c) { return !is_letter(c) && !is_digit(c) && c != '_'; };
  std::ranges::replace_if(code, is_mark, ' ');
  Words words;
  for (const std::string_view word : split_words(code)) words.insert(to_lower(word));
  return words;
}

/// Whether the finding's line is the entry's after an edit: it kept most of its words.
bool is_edited(const Entry& entry, const Entry& finding) {
  // Such a message tells nothing of which mistake it is, and the mistake hides all others.
  if (hides_what_follows(entry.rule)) return equals_ignoring_case(entry.code, finding.code);
  const Words before = words_of(entry.code);
  const Words now = words_of(finding.code);
  const auto kept =
      std::ranges::count_if(before, [&](const std::string& word) { return now.contains(word); });
  return entry.code.empty() || 2 * static_cast<std::size_t>(kept) > std::min(before.size(), now.size());
}

/// One way for a finding to be an entry's. They have the same file and rule, and one of the finding's keys is
/// the entry's first.
struct Likeness {
  std::vector<std::string> (*keys_of)(const Entry&);
  bool (*holds)(const Entry& entry, const Entry& finding);
};

std::vector<std::string> code_with_each_fact(const Entry& entry) {
  std::vector<std::string> keys;
  for (const std::string_view fact : facts_of(entry.message))
    keys.push_back(formatted("{}\n{}", entry.code, fact));
  keys.push_back(entry.code);
  return keys;
}

/// The closest first, so that of two like findings the old one is excused.
constexpr std::array<Likeness, 3> kLikenesses = {{
    {[](const Entry& entry) { return std::vector{entry.code + "\n" + entry.message}; },
     [](const Entry&, const Entry&) { return true; }},
    {code_with_each_fact, is_reworded},
    {[](const Entry& entry) { return std::vector{entry.message}; }, is_edited},
}};

/// Uses up the entries that the findings are like, and marks those findings.
void match(const Likeness& likeness, std::vector<Entry>& entries, std::span<const Entry> findings,
           const std::string& prefix, std::vector<bool>& is_excused) {
  std::multimap<std::array<std::string, 3>, Entry> by_key;
  for (Entry& entry : std::exchange(entries, {})) {
    std::array key = {entry.file, entry.rule, likeness.keys_of(entry).front()};
    by_key.emplace(std::move(key), std::move(entry));
  }
  for (std::size_t index = 0; index < findings.size() && !by_key.empty(); ++index) {
    if (is_excused[index]) continue;
    const Entry& finding = findings[index];
    for (std::string& key : likeness.keys_of(finding)) {
      const auto [first, last] =
          by_key.equal_range({join_paths(prefix, finding.file), finding.rule, std::move(key)});
      const auto found =
          std::find_if(first, last, [&](const auto& each) { return likeness.holds(each.second, finding); });
      if (found == last) continue;
      by_key.erase(found);
      is_excused[index] = true;
      break;
    }
  }
  for (auto& [key, entry] : by_key) entries.push_back(std::move(entry));
}

std::vector<bool> match_all(std::vector<Entry>& entries, std::span<const Diagnostic> findings,
                            std::span<const std::string> prefixes) {
  const std::vector<Entry> seen = entries_of(findings);
  std::vector<bool> is_excused(findings.size());
  for (const Likeness& likeness : kLikenesses) {
    for (const std::string& prefix : prefixes) match(likeness, entries, seen, prefix, is_excused);
  }
  return is_excused;
}

/// A baseline of version 0.1.0 lists a mistake in a hook at the node that has the hook, or in the macro that
/// it calls. Those are the related places of such a finding.
std::vector<Diagnostic> at_earlier_places(const Diagnostic& finding) {
  std::vector<Diagnostic> moved;
  if (!std::ranges::contains(finding.related, project::kHookNote, &Diagnostic::Related::message))
    return moved;
  for (const Diagnostic::Related& related : finding.related) {
    if (related.location.file) moved.push_back({finding.rule, related.location, finding.message});
  }
  return moved;
}

}  // namespace

bool hides_what_follows(std::string_view rule) {
  static constexpr std::array kRules = {
      rules::kSyntaxError, rules::kTemplateError, rules::kLimitExceeded,     rules::kUnreadableFile,
      rules::kInvalidYaml, rules::kInvalidSeed,   rules::kOutsideRepository, rules::kInternalError};
  return std::ranges::contains(kRules, rule, &Rule::name);
}

Baseline::Baseline(std::span<const Diagnostic> findings) : entries_(entries_of(findings)) {
  std::ranges::sort(entries_);
}

std::expected<Baseline, Diagnostic> Baseline::parse(std::string_view text, std::string_view path) {
  const auto failure = [](std::string message, std::string_view help) {
    return std::unexpected(Diagnostic{.message = std::move(message), .help = std::string(help)});
  };
  const auto malformed = [&] {
    return failure(formatted("`{}` is not a baseline", path), kHowToMakeBaseline);
  };
  const project::Json document = project::Json::parse(text, nullptr, false);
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
    const auto member = [&](std::string_view key) { return project::text_member(item, key).value_or(""); };
    const Entry& entry =
        baseline.entries_.emplace_back(member("file"), member("rule"), member("message"), member("code"));
    if (entry.file.empty() || entry.rule.empty() || entry.message.empty()) return malformed();
  }
  return baseline;
}

void Baseline::write(std::ostream& out) const {
  JsonWriter json(out, 2);
  json.object([&] {
    json.key("version").number(kVersion);
    json.key("findings").objects_of(entries_, [&](const Entry& entry) {
      json.key("file").string(entry.file);
      json.key("rule").string(entry.rule);
      json.key("message").string(entry.message);
      json.key("code").string(entry.code);
    });
  });
}

std::vector<Diagnostic> Baseline::take_from(std::vector<Diagnostic>& findings,
                                            std::span<const std::string> prefixes) {
  if (entries_.empty()) return {};
  std::vector<bool> is_excused = match_all(entries_, findings, prefixes);
  for (std::size_t index = 0; index < findings.size(); ++index) {
    if (is_excused[index]) continue;
    const std::vector<Diagnostic> moved = at_earlier_places(findings[index]);
    if (!moved.empty()) is_excused[index] = std::ranges::contains(match_all(entries_, moved, prefixes), true);
  }
  std::vector<Diagnostic> excused;
  std::size_t index = 0;
  for (Diagnostic& finding : std::exchange(findings, {}))
    (is_excused[index++] ? excused : findings).push_back(std::move(finding));
  return excused;
}

std::vector<Diagnostic> take_old_findings(std::vector<Diagnostic>& findings,
                                          std::span<const Diagnostic> earlier) {
  const std::array<std::string, 1> same_folder;
  std::vector<Diagnostic> old;
  const std::vector<Diagnostic> all = std::exchange(findings, {});
  for (const bool are_errors : {true, false}) {
    const auto of_level =
        std::views::filter([&](const Diagnostic& finding) { return finding.is_error() == are_errors; }) |
        std::ranges::to<std::vector>();
    std::vector<Diagnostic> now = all | of_level;
    std::ranges::move(Baseline(earlier | of_level).take_from(now, same_folder), std::back_inserter(old));
    std::ranges::move(now, std::back_inserter(findings));
  }
  return old;
}

}  // namespace headwater::lint
