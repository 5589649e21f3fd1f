#include "frontends/sqlmesh/tokens.h"

#include <algorithm>
#include <array>
#include <functional>

#include "base/words.h"
#include "parser/scan.h"

namespace headwater::sqlmesh {
namespace {

/// The length of the `@` or the `@{name}` that the text starts with, if that uses a macro. Else 0.
std::size_t macro_mark_size(std::string_view text) {
  if (text.size() < 2) return 0;
  if (is_letter(text[1]) || text[1] == '_' || text[1] == '\'') return 1;
  const std::size_t end = text[1] == '{' ? word_at(text, 2).end : 0;
  return end > 2 && text.substr(end).starts_with('}') ? end + 1 : 0;
}

/// sqlglot takes Jinja's comments anywhere.
std::string with_sql_comments(std::string text) {
  for (std::size_t at = text.find("{#"); at != std::string::npos; at = text.find("{#", at + 2)) {
    const std::size_t end = text.find("#}", at + 2);
    if (end == std::string::npos) break;
    text.replace(at, 2, "/*").replace(end, 2, "*/");
  }
  return text;
}

/// Some dialects have no such mark, and give its characters one by one.
bool completes_mark(const Token& last, std::string_view next) {
  return std::ranges::contains(std::to_array<std::string_view>({":=", "->", "::", "=="}),
                               last.text + std::string(next));
}

Tokens tokens_in(std::string_view text, Span part, const parser::Syntax& syntax,
                 const std::function<Origin(Span)>& origin_of) {
  Tokens tokens;
  std::uint32_t done = part.begin;
  for (const Lexeme& lexeme : scan_with_macros(text, part, syntax)) {
    if (lexeme.kind == Lexeme::Kind::kComment) continue;
    Span span = lexeme.span;
    std::string before = with_sql_comments(std::string(Span{done, span.begin}.in(text)));
    if (span.size() == 1 && before.empty() && !tokens.empty() &&
        completes_mark(tokens.back(), span.in(text))) {
      before = std::move(tokens.back().before);
      tokens.pop_back();
      --span.begin;
    }
    Origin origin = origin_of(span);
    tokens.push_back({lexeme.kind, std::string(span.in(text)), std::move(before), std::move(origin.location),
                      origin.is_exact});
    done = span.end;
  }
  return tokens;
}

}  // namespace

int Token::nesting() const {
  if (text.size() != 1) return 0;
  return static_cast<int>(std::string_view("([{").contains(text[0])) -
         static_cast<int>(std::string_view(")]}").contains(text[0]));
}

std::string Token::content() const {
  const std::size_t open = text.find_first_of("'\"`");
  if (kind == Lexeme::Kind::kWord || open == std::string::npos || open + 2 > text.size()) return text;
  const char quote = text[open];
  const std::size_t quotes = text.size() >= open + 6 &&
                                     text.substr(open).starts_with(std::string(3, quote)) &&
                                     text[open + 3] != quote
                                 ? 3
                                 : 1;
  std::string inside;
  for (std::size_t at = open + quotes; at + quotes < text.size(); ++at) {
    if ((text[at] == quote || text[at] == '\\') && text[at + 1] == quote && at + 1 + quotes < text.size())
      ++at;
    inside += text[at];
  }
  return inside;
}

std::vector<Lexeme> scan_with_macros(std::string_view text, Span part, const parser::Syntax& syntax) {
  // The lexer reads a copy in which the marks of macros are letters.
  std::string masked(text.substr(0, part.end));
  for (std::size_t at = masked.find('@', part.begin); at != std::string::npos;
       at = masked.find('@', at + 1)) {
    const std::size_t size =
        at > 0 && text[at - 1] == '@' ? 0 : macro_mark_size(std::string_view(masked).substr(at));
    masked.replace(at, size, size, '_');
  }
  std::vector<Lexeme> lexemes = parser::scan(with_sql_comments(std::move(masked)), part, syntax);
  for (Lexeme& lexeme : lexemes) lexeme.text = lexeme.content.in(text);
  return lexemes;
}

Tokens tokenize(const Location& code, const parser::Syntax& syntax) {
  return tokens_in(code.file->text(), code.span, syntax,
                   [&](Span span) { return Origin{{code.file, span}, true}; });
}

Tokens tokenize(const engine::Rendering& rendered, const parser::Syntax& syntax) {
  return tokens_in(rendered.text, span_at(0, rendered.text.size()), syntax,
                   [&](Span span) { return rendered.map.origin_of(span); });
}

Tokens tokenize(std::string_view text, const Location& cause, const parser::Syntax& syntax) {
  return tokens_in(text, span_at(0, text.size()), syntax, [&](Span /*span*/) { return Origin{cause}; });
}

std::size_t closing_bracket(TokenSpan tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    depth += tokens[at].nesting();
    if (depth <= 0) return at;
  }
  return tokens.size();
}

std::vector<TokenSpan> split_at_commas(TokenSpan tokens) {
  std::vector<TokenSpan> parts;
  std::size_t start = 0;
  int depth = 0;
  int angles = 0;  // Of a type such as `struct<a int, b int>`.
  for (std::size_t at = 0; at <= tokens.size(); ++at) {
    if (at == tokens.size() || (depth == 0 && angles == 0 && tokens[at].is(","))) {
      if (at > start) parts.push_back(tokens.subspan(start, at - start));
      start = at + 1;
      continue;
    }
    const Token& token = tokens[at];
    depth += token.nesting();
    if (at > 0 && token.is("<") &&
        (tokens[at - 1].is("struct") || tokens[at - 1].is("map") || tokens[at - 1].is("array")))
      ++angles;
    if (token.text.find_first_not_of('>') == std::string::npos)
      angles = std::max(0, angles - static_cast<int>(token.text.size()));
  }
  return parts;
}

std::vector<TokenSpan> items_of(TokenSpan tokens) {
  const std::size_t open = tokens.size() > 2 && tokens.front().is("array") ? 1 : 0;
  const bool is_list = tokens.size() > open + 1 && tokens[open].nesting() > 0 &&
                       closing_bracket(tokens, open) + 1 == tokens.size();
  return split_at_commas(is_list ? tokens.subspan(open + 1, tokens.size() - open - 2) : tokens);
}

std::pair<std::string, TokenSpan> named_value(TokenSpan tokens, std::string_view mark) {
  if (tokens.size() < 3 || !tokens[1].is(mark)) return {"", tokens};
  return {to_lower(tokens.front().content()), tokens.subspan(2)};
}

std::string text_of(TokenSpan tokens) {
  std::string text;
  for (const Token& token : tokens)
    text.append(text.empty() || token.before.empty() ? "" : " ").append(token.text);
  return text;
}

std::string name_of(TokenSpan tokens) {
  const bool is_one = tokens.size() == 1 ||
                      (tokens.size() > 2 && tokens[tokens.size() - 2].is(".") && tokens.back().is_name());
  return is_one ? tokens.back().content() : text_of(tokens);
}

Location place_of(TokenSpan tokens) {
  const Location& first = tokens.front().place;
  const Location& last = tokens.back().place;
  return first.file == last.file && first.span.begin <= last.span.end
             ? Location{first.file, first.span.to(last.span)}
             : first;
}

void write_tokens(TokenSpan tokens, const Location& cause, actions::TextBuilder& out, Name macro) {
  for (const Token& token : tokens) {
    const Span span = token.place.span;
    if (token.place.file != cause.file) {
      out.print(token.before, cause.span);
      out.print_from(token.text, cause.span, macro, token.place);
    } else if (!token.is_written) {
      // Two signs in a row would start a comment.
      out.print((token.before.empty() && token.text.starts_with('-') ? " " : token.before) + token.text,
                span);
    } else if (cause.file->text().substr(0, span.begin).ends_with(token.before)) {
      out.copy({span.begin - static_cast<std::uint32_t>(token.before.size()), span.end});
    } else {
      out.print(token.before, span);
      out.copy(span);
    }
  }
}

}  // namespace headwater::sqlmesh
