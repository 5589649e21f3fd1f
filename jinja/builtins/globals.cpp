#include <algorithm>
#include <array>
#include <vector>

#include "base/format.h"
#include "jinja/builtins/builtins.h"
#include "jinja/builtins/namespace.h"
#include "jinja/run/interpreter.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

class Cycler final : public Object {
 public:
  explicit Cycler(std::span<const Value> items) : items_(items.begin(), items.end()) {}

  std::string_view type_name() const override { return "Cycler"; }
  Value attribute(Name name) const override { return name == "current" ? items_[position_] : Value(); }
  Native method(Name name) const override {
    return name == "next" ? next : name == "reset" ? reset : nullptr;
  }

 private:
  static Value next(const Call& call) {
    auto& self = call.receiver<Cycler>();
    if (!may_change(call, self.birth_)) return call.self;
    return self.items_[std::exchange(self.position_, (self.position_ + 1) % self.items_.size())];
  }
  static Value reset(const Call& call) {
    auto& self = call.receiver<Cycler>();
    if (may_change(call, self.birth_)) self.position_ = 0;
    return Value::none();
  }

  std::vector<Value> items_;
  std::size_t position_ = 0;
  std::uint64_t birth_ = next_birth();
};

class Joiner final : public Object {
 public:
  explicit Joiner(Value separator) : separator_(std::move(separator)) {}

  std::string_view type_name() const override { return "Joiner"; }
  bool is_callable() const override { return true; }
  Value call(const Call& call) const override {
    if (is_used_) return separator_;
    if (!may_change(call, birth_)) return call.self;
    is_used_ = true;
    return "";
  }

 private:
  Value separator_;
  mutable bool is_used_ = false;
  std::uint64_t birth_ = next_birth();
};

class DictClass final : public Object {
 public:
  std::string_view type_name() const override { return "type"; }
  std::string repr() const override { return "<class 'dict'>"; }
  bool is_callable() const override { return true; }
  Value call(const Call& call) const override { return dict_of_arguments(call); }

  /// The methods take their dict as the first argument, except `fromkeys`.
  Value attribute(Name name) const override {
    if (name == "fromkeys") return get_own_attribute(Value::dict(), name);
    if (!find_method(Value::dict(), name)) return {};
    return make_function(name.text(), [name](const Call& call) {
      if (call.positional.empty() || !known(call.positional.front()).is_dict())
        fail(formatted("`dict.{}` needs a dict first", name.text()));
      const Value& dict = call.positional.front();
      return find_method(dict, name)(
          {{call.positional.subspan(1), call.keyword_names, call.keyword_values}, call.renderer, dict});
    });
  }
};

Value make_range(const Call& call) {
  call.accept({"start", "stop", "step"});
  if (call.positional.size() <= 1) return Value::make<Range>(0, call.integer(0, "stop"), 1);
  return Value::make<Range>(call.integer(0, "start"), call.integer(1, "stop"), call.integer_or(2, "step", 1));
}

Value make_namespace(const Call& call) {
  return Value::make<Namespace>(known(dict_of_arguments(call)).as_dict());
}

Value make_cycler(const Call& call) {
  if (call.positional.empty()) fail("`cycler` needs values to cycle through");
  return Value::make<Cycler>(call.positional);
}

}  // namespace

std::string Namespace::repr() const { return formatted("<Namespace {}>", Value::dict(members_).repr()); }

Value Namespace::attribute(Name name) const {
  const Value* const member = members_.find_text(name.text());
  return member == nullptr ? Value() : *member;
}

void Namespace::set(Interpreter& interpreter, Name name, Value value) {
  const auto doubt = interpreter.doubt_about_change(birth_);
  interpreter.note_insertion(Value::of(*this), value);
  members_.set(name.text(), doubt ? Value::unknown(*doubt) : std::move(value));
}

Value dict_of_arguments(const Arguments& arguments) {
  if (arguments.positional.size() > 1)
    fail("a dict is made of one mapping or list of pairs, and of named arguments");
  Dict entries;
  if (!arguments.positional.empty()) {
    Value given = entries_of(arguments.positional.front());
    if (given.is_unknown()) return given;
    entries = given.as_dict();
  }
  for (std::size_t index = 0; index < arguments.keyword_names.size(); ++index)
    entries.set(arguments.keyword_names[index].text(), arguments.keyword_values[index]);
  return Value::dict(std::move(entries));
}

Value language_global(Name name) {
  const auto function = [](std::string_view text, Native body) {
    return std::pair(Name(text), make_function(text, body));
  };
  // Each thread has its own, so that they do not contend for the reference counts.
  thread_local const std::array globals = {
      function("range", make_range),
      function("namespace", make_namespace),
      std::pair(Name("dict"), Value::make<DictClass>()),
      function("cycler", make_cycler),
      function("joiner", [](const Call& call) { return Value::make<Joiner>(call.get_or(0, "sep", ", ")); }),
      function("lipsum", [](const Call&) { return Value::unknown(UnknownReason::kUnsupported); }),
      function(
          "return",
          [](const Call& call) -> Value { call.renderer.interpreter().leave_with(call.get(0, "data")); }),
  };
  const auto* const found = std::ranges::find(globals, name, &std::pair<Name, Value>::first);
  return found == globals.end() ? Value() : found->second;
}

}  // namespace headwater::jinja
