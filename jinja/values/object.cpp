#include "jinja/object.h"

#include <algorithm>

#include "base/format.h"
#include "jinja/values/operators.h"

namespace headwater::jinja {
namespace {

class HostFunction final : public Object {
 public:
  HostFunction(std::string_view name, std::function<Value(const Call&)> body)
      : name_(name), body_(std::move(body)) {}

  std::string_view type_name() const override { return "function"; }
  std::string repr() const override { return formatted("<function {}>", name_); }
  bool is_callable() const override { return true; }
  Value call(const Call& call) const override { return body_(call); }

 private:
  std::string name_;
  std::function<Value(const Call&)> body_;
};

class Module final : public Object {
 public:
  Module(std::string_view name, Dict members) : name_(name), members_(std::move(members)) {}

  std::string_view type_name() const override { return "module"; }
  std::string repr() const override { return formatted("<module '{}'>", name_); }
  Value attribute(Name name) const override {
    const Value* const member = members_.find_text(name.text());
    return member == nullptr ? Value() : member->private_copy();
  }

 private:
  std::string name_;
  Dict members_;
};

[[noreturn]] void fail_argument_type(std::string_view keyword, std::string_view wanted, const Value& given) {
  if (given.is_unknown()) fail_unknown(*given.unknown_reason());
  if (given.is_undefined()) fail(formatted("the argument `{}` is undefined", keyword));
  fail(formatted("the argument `{}` must be {}, not `{}`", keyword, wanted, given.type_name()));
}

}  // namespace

const Value* Call::find(std::size_t position, std::string_view keyword) const {
  if (position < positional.size()) return &positional[position];
  for (std::size_t index = 0; index < keyword_names.size(); ++index) {
    if (keyword_names[index] == keyword) return &keyword_values[index];
  }
  return nullptr;
}

const Value& Call::get(std::size_t position, std::string_view keyword) const {
  const Value* const argument = find(position, keyword);
  if (argument == nullptr) fail(formatted("the argument `{}` is missing", keyword));
  return *argument;
}

Value Call::get_or(std::size_t position, std::string_view keyword, Value fallback) const {
  const Value* const argument = find(position, keyword);
  if (argument == nullptr) return fallback;
  return *argument;
}

std::string_view Call::string(std::size_t position, std::string_view keyword) const {
  const Value& argument = get(position, keyword);
  if (!argument.is_string()) fail_argument_type(keyword, "a string", argument);
  return argument.as_string();
}

std::string_view Call::string_or(std::size_t position, std::string_view keyword,
                                 std::string_view fallback) const {
  const Value* const argument = find(position, keyword);
  return argument == nullptr || argument->is_none() ? fallback : string(position, keyword);
}

std::int64_t Call::integer(std::size_t position, std::string_view keyword) const {
  const Value& argument = get(position, keyword);
  if (!argument.is_integral()) fail_argument_type(keyword, "an integer", argument);
  return argument.as_int();
}

std::int64_t Call::integer_or(std::size_t position, std::string_view keyword, std::int64_t fallback) const {
  const Value* const argument = find(position, keyword);
  return argument == nullptr || argument->is_none() ? fallback : integer(position, keyword);
}

bool Call::flag_or(std::size_t position, std::string_view keyword, bool fallback) const {
  const Value* const argument = find(position, keyword);
  return argument == nullptr ? fallback : decided(*argument);
}

void Call::accept(std::initializer_list<std::string_view> parameters) const {
  if (positional.size() > parameters.size())
    fail(formatted("too many arguments: {} given, at most {} taken", positional.size(), parameters.size()));
  for (const Name keyword : keyword_names) {
    const auto* const parameter = std::ranges::find(parameters, keyword.text());
    if (parameter == parameters.end()) fail(formatted("there is no argument `{}`", keyword.text()));
    if (parameter - parameters.begin() < std::ssize(positional))
      fail(formatted("the argument `{}` is given twice", keyword.text()));
  }
}

std::optional<UnknownReason> Call::unknown_argument() const {
  for (const std::span<const Value> arguments : {positional, keyword_values}) {
    for (const Value& argument : arguments) {
      if (const auto reason = argument.unknown_within()) return reason;
    }
  }
  return std::nullopt;
}

Value Object::call(const Call& /*call*/) const { fail(formatted("cannot call `{}`", type_name())); }
std::string Object::repr() const { return formatted("<{} object>", type_name()); }
bool Object::equals(const Value& other) const { return other.is_object() && &other.as_object() == this; }

Value make_function(std::string_view name, std::function<Value(const Call&)> body) {
  return Value::make<HostFunction>(name, std::move(body));
}

Value make_module(std::string_view name, Dict members) {
  return Value::make<Module>(name, std::move(members));
}

}  // namespace headwater::jinja
