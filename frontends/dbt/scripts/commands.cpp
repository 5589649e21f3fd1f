#include "frontends/dbt/scripts/commands.h"

#include <algorithm>

#include <utility>
#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/unknown.h"
#include "parser/scan.h"

namespace headwater::dbt {
namespace {

/// Takes tokens from the front of a statement.
class Cursor {
 public:
  explicit Cursor(Tokens tokens) : rest_(tokens) {}

  /// Takes all the words of the phrase, or none.
  bool take(std::string_view phrase) {
    const std::vector<std::string_view> words = split_words(phrase);
    if (rest_.size() < words.size() || !std::ranges::equal(rest_.first(words.size()), words, &Lexeme::is))
      return false;
    rest_ = rest_.subspan(words.size());
    return true;
  }
  /// One of the phrases, which are separated by commas.
  bool take_any(std::string_view phrases) {
    return std::ranges::any_of(split(phrases, ','), [&](std::string_view phrase) { return take(phrase); });
  }
  /// The tokens before `word`, which is taken too; or all of them.
  Tokens take_up_to(std::string_view word) {
    const Tokens taken(rest_.begin(),
                       std::ranges::find_if(rest_, [&](const Lexeme& it) { return it.is(word); }));
    rest_ = rest_.subspan(std::min(taken.size() + 1, rest_.size()));
    return taken;
  }
  /// Names with `separator` between them. Empty if no name comes next.
  Tokens take_names(std::string_view separator) {
    std::size_t size = !rest_.empty() && rest_.front().is_name() ? 1 : 0;
    while (size > 0 && size + 1 < rest_.size() && rest_[size].is(separator) && rest_[size + 1].is_name())
      size += 2;
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }
  /// The items of a list in brackets that are one name, with or without an order.
  std::vector<Lexeme> take_column_list() {
    std::vector<Lexeme> columns;
    if (!take("(")) return columns;
    for (int depth = 1; depth > 0 && rest_.size() > 1; rest_ = rest_.subspan(1)) {
      const Lexeme& token = rest_.front();
      const Lexeme& before = *(&token - 1);
      const Lexeme& after = rest_[1];
      const bool is_alone = (before.is("(") || before.is(",")) &&
                            (after.is(",") || after.is(")") || after.is("asc") || after.is("desc"));
      if (depth == 1 && is_alone && token.is_name()) columns.push_back(token);
      depth += (token.opens_bracket() ? 1 : 0) - (token.closes_bracket() ? 1 : 0);
    }
    return columns;
  }

  Tokens rest() const { return rest_; }

 private:
  Tokens rest_;
};

NamedColumns of_index(Cursor cursor) {
  cursor.take_up_to("on");
  cursor.take_any("only, table");
  const Tokens table = cursor.take_names(".");
  if (cursor.take("using")) cursor.take_names(".");
  return {table, cursor.take_column_list()};
}

NamedColumns of_comment(Cursor cursor) {
  const Tokens path = cursor.take_names(".");
  if (path.size() < 3 || !cursor.take("is")) return {};
  return {path.first(path.size() - 2), {path.back()}};
}

NamedColumns of_alter(Cursor cursor) {
  cursor.take("if exists");
  cursor.take("only");
  const Tokens table = cursor.take_names(".");
  if (cursor.take_any("alter column, modify column, change column, drop column, rename column")) {
    const Tokens column = cursor.take("if exists") ? Tokens() : cursor.take_names(".");
    return column.empty() ? NamedColumns() : NamedColumns{table, {column.front()}};
  }
  if (cursor.take("add")) {
    if (cursor.take("constraint")) cursor.take_names(".");
    if (!cursor.take_any("primary key, unique, foreign key")) return {};
  } else if (!cursor.take("cluster by")) {
    return {};
  }
  return {table, cursor.take_column_list()};
}

Span span_of(Tokens tokens) { return tokens.empty() ? Span() : tokens.front().span.to(tokens.back().span); }

bool has_word(Tokens tokens, std::string_view word) {
  return std::ranges::any_of(tokens, [&](const Lexeme& token) { return token.is(word); });
}

Problem expected(std::string_view what, const Lexeme& found) {
  return {rules::kSyntaxError, found.span, formatted("expected {}, but found `{}`", what, found.text)};
}

}  // namespace

std::vector<Lexeme> tokens_of(std::string_view text, const parser::Syntax& syntax) {
  std::vector<Lexeme> tokens = parser::scan(text, span_at(0, text.size()), syntax);
  std::erase_if(tokens, [](const Lexeme& token) { return token.kind == Lexeme::Kind::kComment; });
  return tokens;
}

std::optional<NamedColumns> named_columns(Tokens statement) {
  Cursor cursor(statement);
  NamedColumns named = cursor.take_any("create index, create unique index") ? of_index(cursor)
                       : cursor.take("comment on column")                   ? of_comment(cursor)
                       : cursor.take("alter table")                         ? of_alter(cursor)
                                                                            : NamedColumns();
  if (named.table.empty() || named.columns.empty()) return std::nullopt;
  return named;
}

std::optional<VariableDeclaration> as_declaration(Tokens statement) {
  Cursor cursor(statement);
  // The variables of a block end with it.
  if (!cursor.take("declare") || has_word(statement, "begin") || has_word(statement, "cursor"))
    return std::nullopt;
  cursor.take("or replace");
  cursor.take_any("variable, var");
  const Tokens names = cursor.take_names(",");
  const Tokens type = cursor.take_up_to(has_word(statement, "default") ? "default" : "=");
  return VariableDeclaration{names, span_of(type), span_of(cursor.rest())};
}

bool is_query_or_change(Tokens statement) {
  Cursor cursor(statement);
  return cursor.take_any("select, with, insert into, delete from, merge into") ||
         (cursor.take("update") && has_word(statement, "set"));
}

std::optional<Problem> broken_create(Tokens statement) {
  Cursor cursor(statement);
  if (!cursor.take("create")) return std::nullopt;
  cursor.take("or replace");
  cursor.take_any("temp, temporary, transient");
  if (!cursor.take_any("table, view, schema")) {
    if (cursor.rest().empty() || cursor.rest().front().kind != Lexeme::Kind::kWord) return std::nullopt;
    const Lexeme& word = cursor.rest().front();
    SpellingSuggester suggester(word.text, 1);
    for (const std::string_view kind : {"table", "view", "schema"}) suggester.offer(kind);
    if (suggester.best().empty()) return std::nullopt;
    return Problem{rules::kSyntaxError, word.span, formatted("there is no `create {}`", word.text),
                   suggester.help()};
  }
  if (const Tokens rest = cursor.rest();
      rest.size() > 2 && !rest[0].is("if") && rest[1].is("not") && rest[2].is("exists"))
    return expected("`if`", rest[0]);
  if (!cursor.take("if not exists") && cursor.take("if") && !cursor.rest().empty() &&
      cursor.rest().front().is_name())
    return expected("`not exists`", cursor.rest().front());
  if (!cursor.rest().empty() && cursor.rest().front().is("."))
    return expected("a name", cursor.rest().front());
  return std::nullopt;
}

std::optional<Problem> misspelt_start(Tokens statement) {
  // Some engines have these too, and we do not.
  constexpr std::string_view kOtherCommands = "upsert, revert, revise";
  const Lexeme& word = statement.front();
  if (word.kind != Lexeme::Kind::kWord || has_hole(word.text) || Cursor(statement).take_any(kOtherCommands))
    return std::nullopt;
  if (word.is("insert") && statement.size() > 2 && statement[2].is_name()) {
    SpellingSuggester second(statement[1].text, 1);
    second.offer("into");
    if (!second.best().empty()) return expected("`into`", statement[1]);
  }
  SpellingSuggester suggester(word.text);
  for (const std::string_view verb : split_words(
           "alter analyze comment create delete grant insert merge revoke select truncate update vacuum")) {
    if (word.is(verb)) return std::nullopt;
    if (to_lower(word.text.front()) == verb.front()) suggester.offer(verb);
  }
  if (suggester.best().empty()) return std::nullopt;
  return Problem{rules::kSyntaxError, word.span, formatted("no statement starts with `{}`", word.text),
                 suggester.help()};
}

}  // namespace headwater::dbt
