#include <algorithm>

#include "frontends/dbt/setups/setups.h"

namespace headwater::dbt {
namespace {

bool names_setting(const Lexeme& token) {
  return token.is("target") || token.is("var") || token.is("env_var") || token.is("flags");
}

/// Whether the tag chooses by a setting. One that only prints a setting shows in the SQL.
bool is_condition(const jinja::Tag& tag, std::span<const Lexeme> tokens) {
  const auto chooses = [&](const Lexeme& token) {
    return token.is("if") || token.is("elif") || (tag.keyword == "set" && token.is("target"));
  };
  return std::ranges::any_of(tokens, names_setting) &&
         (tag.keyword == "if" || tag.keyword == "elif" || std::ranges::any_of(tokens, chooses));
}

bool was_printed(Span arm, const project::ScannedSql& scanned, const SourceMap& map) {
  // An arm that ran has printed its first few words, unless they are all in arms of their own.
  constexpr std::size_t kMostTries = 64;
  const std::span<const Lexeme> sql = lexemes_in(scanned.sql, arm);
  const std::span<const Lexeme> jinja = lexemes_in(scanned.jinja.lexemes, arm);
  const auto is_printed_expression = [&](const Lexeme& token) {
    const jinja::Tag* const tag = scanned.jinja.tag_at(token.span.begin);
    return tag != nullptr && tag->keyword.empty() && map.printed_by(token.span.begin);
  };
  return std::ranges::any_of(
             sql.first(std::min(sql.size(), kMostTries)),
             [&](const Lexeme& token) { return map.rendered_offset(token.span.begin).has_value(); }) ||
         std::ranges::any_of(jinja.first(std::min(jinja.size(), kMostTries)), is_printed_expression);
}

/// Such an arm is the same under all settings.
bool is_about_run(std::span<const Lexeme> condition) {
  return !std::ranges::any_of(condition, names_setting) &&
         std::ranges::any_of(condition, [](const Lexeme& token) {
           return token.is("loop") || token.is("execute") || token.is("is_incremental");
         });
}

}  // namespace

Fingerprint other_branches(const Location& code, std::span<const SourceMap* const> renderings,
                           project::SqlLanguage language, const project::Wordings& wordings) {
  const std::string_view text = code.text();
  const bool names_a_setting = text.contains("target") || text.contains("var(") || text.contains("flags.");
  if (!text.contains("endif") && !(names_a_setting && text.contains(" if "))) return 0;
  const project::ScannedSql scanned = project::scan_sql(code, language);

  Fingerprint all = 0;
  for (const jinja::Tag& tag : scanned.jinja.tags) {
    if (is_condition(tag, lexemes_in(scanned.jinja.lexemes, tag.span)))
      all = combine(all, wordings.own({code.file, tag.span}));
  }
  // In a macro, no arm is known to have run. So only one that asks for a setting itself is of interest.
  if (renderings.empty() && all == 0) return 0;
  for (const Span arm : scanned.jinja.branches) {
    const jinja::Tag* const opening = scanned.jinja.tag_at(arm.begin + 2);
    if (opening != nullptr &&
        (opening->keyword == "for" || is_about_run(lexemes_in(scanned.jinja.lexemes, opening->span))))
      continue;
    if (std::ranges::none_of(renderings,
                             [&](const SourceMap* map) { return was_printed(arm, scanned, *map); }))
      all = combine(all, wordings.whole({code.file, arm}));
  }
  return all;
}

}  // namespace headwater::dbt
