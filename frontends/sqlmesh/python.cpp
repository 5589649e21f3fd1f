#include "frontends/sqlmesh/python.h"

#include <nlohmann/json.hpp>

#include "base/unknown.h"
#include "parser/scan.h"

namespace headwater::sqlmesh {
namespace {

using project::Json;

constexpr int kMaxLiteralDepth = 100;
/// Of the values that one expression may take from names, each of which could double the last.
constexpr std::size_t kMaxCopiedValues = 20'000;

Json unknown() { return hole_text(UnknownReason::kUnsetVariable); }

std::size_t count_values(const Json& value) {
  std::size_t count = 1;
  if (!value.is_structured()) return count;
  for (const Json& inner : value) count += count_values(inner);
  return count;
}

}  // namespace

class PythonFile::Reader {
 public:
  Reader(const PythonFile& file, std::size_t at) : file_(file), tokens_(file.tokens_), at_(at) {}

  std::size_t position() const { return at_; }

  /// It may stop short of the expression's end.
  Json operand(int depth) {
    if (at_ == tokens_.size() || depth > kMaxLiteralDepth) return unknown();
    const Lexeme& token = tokens_[at_++];
    if (token.opens_bracket()) {
      Json items = bracketed(depth + 1);
      if (!token.is("{")) return std::move(items[kPositional]);
      items.erase(kPositional);
      return items;
    }
    if (token.kind == Lexeme::Kind::kString) return token.text;
    if (token.kind == Lexeme::Kind::kWord) return named(token, depth);
    Json number = Json::parse(token.text, nullptr, false);
    return number.is_number() ? number : unknown();
  }

  /// After an opening bracket, up to and with the closing one.
  Json bracketed(int depth) {
    Json all = {{kPositional, Json::array()}};
    while (at_ < tokens_.size() && !tokens_[at_].closes_bracket()) {
      const bool is_spread = take("**") || (take("*") && take("*"));
      const bool is_keyword = at_ + 1 < tokens_.size() && tokens_[at_ + 1].is("=");
      Json first = is_keyword ? Json(tokens_[at_++].text) : expression(depth);
      if (take("=") || take(":")) {
        all[project::scalar_text(first).value_or("")] = expression(depth);
      } else if (is_spread && first.is_object()) {
        first.erase(kPositional);
        all.update(first);
      } else {
        all[kPositional].push_back(std::move(first));
      }
      take(",");
    }
    at_ = std::min(at_ + 1, tokens_.size());
    return all;
  }

 private:
  bool take(std::string_view mark) {
    const bool is_there = at_ < tokens_.size() && tokens_[at_].is(mark);
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  bool ends_expression() const {
    return at_ == tokens_.size() || tokens_[at_].closes_bracket() || tokens_[at_].is(",") ||
           tokens_[at_].is(":");
  }

  /// One with an operator is unknown.
  Json expression(int depth) {
    Json value = ends_expression() ? unknown() : operand(depth);
    for (int nesting = 0; at_ < tokens_.size() && (nesting > 0 || !ends_expression()); ++at_) {
      nesting +=
          static_cast<int>(tokens_[at_].opens_bracket()) - static_cast<int>(tokens_[at_].closes_bracket());
      value = unknown();
    }
    return value;
  }

  Json named(const Lexeme& first, int depth) {
    std::string_view name = first.text;
    while (take(".") && at_ < tokens_.size()) name = tokens_[at_++].text;
    if (take("(")) {
      Json arguments = bracketed(depth + 1);
      // The classes of SQLMesh's config, and `dict`, only hold what they are given.
      if (name != "dict" && name.front() == to_lower(name.front())) return unknown();
      if (name.ends_with("ConnectionConfig"))
        arguments.emplace("type", to_lower(name.substr(0, name.rfind("ConnectionConfig"))));
      if (name == "dict") arguments.erase(kPositional);
      return arguments;
    }
    if (name == "True" || name == "False") return name == "True";
    if (name == "None") return nullptr;
    const Json* const value = name == first.text ? file_.value_of(name) : nullptr;
    if (value == nullptr || copied_ > kMaxCopiedValues) return unknown();
    copied_ += count_values(*value);
    return copied_ > kMaxCopiedValues ? unknown() : *value;
  }

  const PythonFile& file_;
  std::span<const Lexeme> tokens_;
  std::size_t at_;
  std::size_t copied_ = 0;
};

PythonFile::PythonFile(const SourceFile& file)
    : tokens_(parser::scan(file.text(), file.whole(), *parser::find_syntax("bigquery"))) {
  // BigQuery writes its strings and its `#` comments as Python does. It takes `@name` for a parameter.
  std::erase_if(tokens_, [](const Lexeme& token) {
    return token.kind == Lexeme::Kind::kComment || token.span.empty();
  });
  const auto starts_line = [&](std::size_t at) {
    return at == tokens_.size() || file.position_of(tokens_[at].span.begin).column == 1;
  };
  for (std::size_t at = 0; at + 2 < tokens_.size(); ++at) {
    const std::size_t equals = at + (tokens_[at + 1].is(":") && at + 4 < tokens_.size() ? 3 : 1);
    if (tokens_[at].kind != Lexeme::Kind::kWord || !tokens_[equals].is("=") || !starts_line(at)) continue;
    Reader reader(*this, equals + 1);
    Json value = reader.operand(0);
    names_[tokens_[at].text] = project::share(starts_line(reader.position()) ? std::move(value) : unknown());
    at = reader.position() - 1;
  }
}

const Json* PythonFile::value_of(std::string_view name) const {
  const auto found = names_.find(name);
  return found == names_.end() ? nullptr : found->second.get();
}

std::vector<PythonFile::Decorated> PythonFile::decorated_with(std::string_view decorator) const {
  std::vector<Decorated> found;
  for (std::size_t at = 0; at + 1 < tokens_.size(); ++at) {
    const std::string_view text = tokens_[at].text;
    if (!text.starts_with('@') || text.substr(1) != decorator || !tokens_[at + 1].is("(")) continue;
    Reader reader(*this, at + 2);
    Decorated& each = found.emplace_back(project::share(reader.bracketed(0)), tokens_[at].span);
    for (at = reader.position(); at + 1 < tokens_.size() && !tokens_[at].is("def");) ++at;
    if (at + 1 < tokens_.size()) each.function = tokens_[at + 1].text;
  }
  return found;
}

std::vector<std::pair<std::string, Span>> PythonFile::strings_passed_to(std::string_view function) const {
  std::vector<std::pair<std::string, Span>> found;
  for (std::size_t at = 0; at + 3 < tokens_.size(); ++at) {
    if (tokens_[at].text != function || !tokens_[at + 1].is("(") || !tokens_[at + 3].is(")")) continue;
    const Json value = Reader(*this, at + 2).operand(0);
    if (value.is_string() && !has_hole(value.get_ref<const std::string&>()))
      found.emplace_back(value, tokens_[at + 2].span);
  }
  return found;
}

}  // namespace headwater::sqlmesh
