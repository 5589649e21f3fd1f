// Python's `re`.

#include <algorithm>
#include <array>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "jinja/modules.h"
#include "jinja/python/regex.h"
#include "jinja/renderer.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/print.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

using RegexPtr = std::shared_ptr<const Regex>;

/// For the members that Python has and we do not model.
Value unknown_if_among(Name name, std::initializer_list<std::string_view> members) {
  return std::ranges::contains(members, name.text()) ? Value::unknown(UnknownReason::kUnsupported) : Value();
}

std::size_t group_number(const Regex& regex, const Value& group) {
  const std::vector<std::string>& names = regex.group_names();
  if (known(group).is_integral() && group.as_int() >= 0 && group.as_int() < std::ssize(names))
    return static_cast<std::size_t>(group.as_int());
  const auto found =
      group.is_string() && group.truthy() ? std::ranges::find(names, group.as_string()) : names.end();
  if (found == names.end()) fail(formatted("the regular expression has no group `{}`", group.str()));
  return static_cast<std::size_t>(found - names.begin());
}

/// Appends a replacement, with its `\1` and `\g<name>` filled in.
void append_expanded(std::string& text, std::string_view rest, const Regex& regex,
                     const Regex::Groups& groups) {
  constexpr std::string_view kLetters = "\\abfnrtv0";
  constexpr std::string_view kMeanings("\\\a\b\f\n\r\t\v\0", kLetters.size());
  for (std::size_t mark = rest.find('\\'); mark != std::string_view::npos; mark = rest.find('\\')) {
    text += rest.substr(0, mark);
    rest.remove_prefix(mark + 1);
    if (rest.empty()) fail("the replacement ends in a lone backslash");
    std::size_t size = 1;
    std::string_view group;
    if (const std::size_t index = kLetters.find(rest.front()); index != std::string_view::npos) {
      text += kMeanings[index];
    } else if (is_digit(rest.front())) {
      group = rest.substr(0, size = rest.size() > 1 && is_digit(rest[1]) ? 2 : 1);
    } else if (rest.starts_with("g<") && rest.contains('>')) {
      size = rest.find('>') + 1;
      group = rest.substr(2, size - 3);
    } else if (is_letter(rest.front())) {
      fail(formatted("`\\{}` means nothing in a replacement", rest.front()));
    } else {
      text += {'\\', rest.front()};
    }
    if (!group.empty())
      text += groups[group_number(regex, parse_integer(group).value_or(group))].value_or("");
    check_string_size(text.size());
    rest.remove_prefix(size);
  }
  text += rest;
}

class Match final : public Object {
 public:
  /// `groups` lie in `subject`.
  Match(RegexPtr regex, const Value& subject, Regex::Groups groups)
      : regex_(std::move(regex)), subject_(subject), groups_(std::move(groups)) {
    // A short string lies in the value itself, so the copy is elsewhere.
    for (auto& group : groups_) {
      if (group)
        group = subject_.as_string().substr(
            static_cast<std::size_t>(group->data() - subject.as_string().data()), group->size());
    }
  }

  std::string_view type_name() const override { return "Match"; }
  std::string repr() const override {
    return formatted("<re.Match object; span={}, match={}>", span_of(0).repr(), item(0).repr());
  }
  Value attribute(Name name) const override {
    if (name == "string") return subject_;
    return unknown_if_among(name, {"endpos", "lastgroup", "lastindex", "pos", "re", "regs"});
  }

  Value item(const Value& key) const override {
    const bool exists = key.is_string()
                            ? std::ranges::contains(regex_->group_names(), key.as_string())
                            : key.is_int() && key.as_int() >= 0 && key.as_int() < std::ssize(groups_);
    return exists ? text_of(group_number(*regex_, key), Value::none()) : Value();
  }

  Native method(Name name) const override {
    if (name == "group") return group;
    if (name == "groups") return groups;
    if (name == "groupdict") return groupdict;
    if (name == "span") return span;
    if (name == "start") return [](const Call& call) { return get_item(span(call), 0); };
    if (name == "end") return [](const Call& call) { return get_item(span(call), 1); };
    return name == "expand" ? expand : nullptr;
  }

 private:
  Value text_of(std::size_t group, const Value& fallback) const {
    return groups_[group] ? Value(*groups_[group]) : fallback;
  }

  Value span_of(std::size_t group) const {
    if (!groups_[group]) return Value::tuple({-1, -1});
    const std::string_view before(subject_.as_string().begin(), groups_[group]->begin());
    spend_on_bytes(before.size());
    const std::size_t start = count_code_points(before);
    return Value::tuple({start, start + count_code_points(*groups_[group])});
  }

  static Value span(const Call& call) {
    const auto& match = call.receiver<Match>();
    return match.span_of(group_number(*match.regex_, call.get_or(0, "group", 0)));
  }

  static Value group(const Call& call) {
    const auto& match = call.receiver<Match>();
    if (call.positional.empty()) return match.item(0);
    std::vector<Value> texts;
    for (const Value& wanted : call.positional)
      texts.push_back(match.text_of(group_number(*match.regex_, wanted), Value::none()));
    return texts.size() == 1 ? texts.front() : Value::tuple(texts);
  }

  static Value groups(const Call& call) {
    const auto& match = call.receiver<Match>();
    std::vector<Value> texts;
    for (std::size_t number = 1; number < match.groups_.size(); ++number)
      texts.push_back(match.text_of(number, call.get_or(0, "default", Value::none())));
    return Value::tuple(std::move(texts));
  }

  static Value groupdict(const Call& call) {
    const auto& match = call.receiver<Match>();
    Dict texts;
    for (std::size_t number = 1; number < match.groups_.size(); ++number) {
      const std::string& name = match.regex_->group_names()[number];
      if (!name.empty()) texts.set(name, match.text_of(number, call.get_or(0, "default", Value::none())));
    }
    return Value::dict(std::move(texts));
  }

  static Value expand(const Call& call) {
    std::string text;
    append_expanded(text, call.string(0, "template"), *call.receiver<Match>().regex_,
                    call.receiver<Match>().groups_);
    return text;
  }

  RegexPtr regex_;
  Value subject_;
  Regex::Groups groups_;
};

// The operations. Their calls lack the pattern, as the methods of a compiled one do.

const Value& subject_of(const Call& call, std::size_t position) {
  call.string(position, "string");
  const Value& subject = call.get(position, "string");
  known(subject);
  return subject;
}

template <Regex::Anchor kAnchor>
Value find_first(const RegexPtr& regex, const Call& call) {
  const Value& subject = subject_of(call, 0);
  Value match = Value::none();
  regex->search(subject.as_string(), kAnchor, 1,
                [&](const Regex::Groups& groups) { match = Value::make<Match>(regex, subject, groups); });
  return match;
}

Value finditer(const RegexPtr& regex, const Call& call) {
  const Value& subject = subject_of(call, 0);
  std::vector<Value> matches;
  regex->search(subject.as_string(), Regex::Anchor::kNone, 0, [&](const Regex::Groups& groups) {
    check_item_count(matches.size());
    matches.push_back(Value::make<Match>(regex, subject, groups));
  });
  return make_generator(std::move(matches));
}

Value findall(const RegexPtr& regex, const Call& call) {
  std::vector<Value> found;
  regex->search(subject_of(call, 0).as_string(), Regex::Anchor::kNone, 0, [&](const Regex::Groups& groups) {
    check_item_count(found.size());
    std::vector<Value> texts;
    for (std::size_t number = groups.size() > 1 ? 1 : 0; number < groups.size(); ++number)
      texts.emplace_back(groups[number].value_or(""));
    found.push_back(texts.size() == 1 ? texts.front() : Value::tuple(texts));
  });
  return Value::list(std::move(found));
}

Value split_at_matches(const RegexPtr& regex, const Call& call) {
  std::string_view rest = subject_of(call, 0).as_string();
  std::vector<Value> parts;
  regex->search(rest, Regex::Anchor::kNone, call.integer_or(1, "maxsplit", 0),
                [&](const Regex::Groups& groups) {
                  check_item_count(parts.size());
                  parts.emplace_back(std::string_view(rest.begin(), groups[0]->begin()));
                  for (std::size_t number = 1; number < groups.size(); ++number)
                    parts.push_back(groups[number] ? Value(*groups[number]) : Value::none());
                  rest = {groups[0]->end(), rest.end()};
                });
  parts.emplace_back(rest);
  return Value::list(std::move(parts));
}

Value subn(const RegexPtr& regex, const Call& call) {
  const Value& subject = subject_of(call, 1);
  const Value& replacement = call.get(0, "repl");
  std::string_view rest = subject.as_string();
  std::string text;
  std::size_t count = 0;
  regex->search(rest, Regex::Anchor::kNone, call.integer_or(2, "count", 0), [&](const Regex::Groups& groups) {
    text.append(rest.begin(), groups[0]->begin());
    if (is_callable(replacement)) {
      append_str(text,
                 call.renderer.call(replacement, {std::array{Value::make<Match>(regex, subject, groups)}}));
    } else {
      append_expanded(text, call.string(0, "repl"), *regex, groups);
    }
    check_string_size(text.size());
    rest = {groups[0]->end(), rest.end()};
    ++count;
  });
  return Value::tuple({std::move(text.append(rest)), count});
}

Value sub(const RegexPtr& regex, const Call& call) { return get_item(subn(regex, call), 0); }

struct Operation {
  std::string_view name;
  Value (*run)(const RegexPtr& regex, const Call& call);
  std::size_t flags_position;  ///< In the function of the module.
};

Value compile(const RegexPtr& regex, const Call& call);

constexpr std::array<Operation, 9> kOperations = {{{"compile", compile, 1},
                                                   {"search", find_first<Regex::Anchor::kNone>, 2},
                                                   {"match", find_first<Regex::Anchor::kStart>, 2},
                                                   {"fullmatch", find_first<Regex::Anchor::kBothEnds>, 2},
                                                   {"findall", findall, 2},
                                                   {"finditer", finditer, 2},
                                                   {"split", split_at_matches, 3},
                                                   {"sub", sub, 4},
                                                   {"subn", subn, 4}}};

class Pattern final : public Object {
 public:
  explicit Pattern(RegexPtr regex) : regex_(std::move(regex)) {}

  const RegexPtr& regex() const { return regex_; }

  std::string_view type_name() const override { return "Pattern"; }
  std::string repr() const override { return formatted("re.compile({})", string_repr(regex_->pattern())); }

  Value attribute(Name name) const override {
    if (name == "pattern") return regex_->pattern();
    if (name == "groups") return regex_->group_names().size() - 1;
    const auto* const operation = std::ranges::find(kOperations, name.text(), &Operation::name);
    if (operation == kOperations.end()) return unknown_if_among(name, {"flags", "groupindex", "scanner"});
    return make_function(operation->name, [operation, regex = regex_](const Call& call) {
      // The arguments `pos` and `endpos`.
      if (operation->flags_position == 2 && call.positional.size() + call.keyword_names.size() > 1)
        return Value::unknown(UnknownReason::kUnsupported);
      return operation->run(regex, call);
    });
  }

 private:
  RegexPtr regex_;
};

Value compile(const RegexPtr& regex, const Call& /*call*/) { return Value::make<Pattern>(regex); }

Value run_with_pattern(const Operation& operation, const Call& call) {
  const auto* const pattern = known(call.get(0, "pattern")).as<Pattern>();
  const auto flags = static_cast<std::uint32_t>(call.integer_or(operation.flags_position, "flags", 0));
  Call rest = call;
  if (!rest.positional.empty()) rest.positional = rest.positional.subspan(1);
  return operation.run(
      pattern != nullptr ? pattern->regex() : Regex::compiled(call.string(0, "pattern"), flags), rest);
}

Value escape(const Call& call) {
  std::string text;
  for (const char c : call.string(0, "pattern")) {
    if (is_space(c) || std::string_view("()[]{}?*+-|^$\\.&~#").contains(c)) text += '\\';
    text += c;
  }
  check_string_size(text.size());
  return text;
}

}  // namespace

Value re_module() {
  Dict members = {{"escape", make_function("escape", escape)}, {"NOFLAG", 0}};
  for (const Operation& operation : kOperations)
    members.set(operation.name, make_function(operation.name, [&operation](const Call& call) {
                  return run_with_pattern(operation, call);
                }));
  const auto add_flag = [&](std::string_view letter, std::string_view name, std::uint32_t flag) {
    members.set(letter, flag);
    members.set(name, flag);
  };
  add_flag("A", "ASCII", Regex::kAscii);
  add_flag("I", "IGNORECASE", Regex::kIgnoreCase);
  add_flag("M", "MULTILINE", Regex::kMultiline);
  add_flag("S", "DOTALL", Regex::kDotAll);
  add_flag("U", "UNICODE", Regex::kUnicode);
  add_flag("X", "VERBOSE", Regex::kVerbose);
  for (const std::string_view name :
       {"error", "purge", "template", "L", "LOCALE", "Match", "Pattern", "RegexFlag"})
    members.set(name, Value::unknown(UnknownReason::kUnsupported));
  return make_module("re", std::move(members));
}

}  // namespace headwater::jinja
