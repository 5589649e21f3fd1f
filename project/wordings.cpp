#include "project/wordings.h"

#include <algorithm>
#include <iterator>
#include <unordered_set>

namespace headwater::project {

void Wordings::define(Name name, Location code) {
  definitions_[name.lower()].emplace_back().code = std::move(code);
}

Wordings::Reading Wordings::read(const Location& code) const {
  const ScannedSql scanned = scan_sql(code, language_, DollarQuotes::kAsSql);
  std::vector<Lexeme> tokens;
  std::ranges::merge(scanned.sql, scanned.jinja.lexemes, std::back_inserter(tokens), {}, &Lexeme::span,
                     &Lexeme::span);
  std::erase_if(tokens, [](const Lexeme& token) { return token.kind == Lexeme::Kind::kComment; });

  Reading reading;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Lexeme& token = tokens[index];
    const bool is_sql_word =
        token.kind == Lexeme::Kind::kWord && scanned.jinja.tag_at(token.span.begin) == nullptr;
    reading.wording =
        combine(reading.wording, is_sql_word ? fingerprint_of(to_lower(token.text))
                                             : fingerprint_of(token.text) + std::to_underlying(token.kind));
    if (!token.is_name() || index + 1 == tokens.size() || !tokens[index + 1].is("(")) continue;
    reading.called.push_back(Name(token.text).lower());
    if (variable_ && token.is("var") && index + 2 < tokens.size())
      reading.variables = combine(reading.variables, variable_(Name(tokens[index + 2].text)));
  }
  return reading;
}

Fingerprint Wordings::with_definitions(Reading start) const {
  Fingerprint all = start.wording + start.variables;
  std::unordered_set<Name> seen;
  for (std::vector<Name>& pending = start.called; !pending.empty();) {
    const auto found = definitions_.find(pending.back());
    pending.pop_back();
    if (found == definitions_.end() || !seen.insert(found->first).second) continue;
    for (const Definition& definition : found->second) {
      std::call_once(definition.once, [&] { definition.reading = read(definition.code); });
      all += combine(definition.reading.wording, definition.reading.variables);
      std::ranges::copy(definition.reading.called, std::back_inserter(pending));
    }
  }
  return all;
}

Fingerprint Wordings::whole(const Location& code) const { return with_definitions(read(code)); }

Fingerprint Wordings::whole(std::string_view text) const {
  const SourceFilePtr file = make_source_file("", std::string(text));
  return whole(Location{file, file->whole()});
}

}  // namespace headwater::project
