#include "tests/jinja/fixture.h"

#include <utility>

#include "jinja/modules.h"

namespace headwater::jinja {
namespace {

class Table final : public Object {
 public:
  explicit Table(std::string_view name) : name_(name) {}

  std::string_view type_name() const override { return "table"; }
  std::string str() const override { return name_.str(); }
  Name tag() const override { return name_; }

 private:
  Name name_;
};

}  // namespace

Fixture::Fixture(std::string macros) {
  for (const Block& block : split_blocks(make_source_file("macros.sql", std::move(macros))).blocks) {
    const Macro& macro = macros_.emplace_back(block, Name());
    globals_[macro.name()] = Value(macro);
  }
  globals_[Name("modules")] = Value::dict({{"datetime", datetime_module()},
                                           {"pytz", pytz_module()},
                                           {"re", re_module()},
                                           {"itertools", itertools_module()}});
  globals_[Name("unknown")] = Value::unknown(UnknownReason::kWarehouseCall);
  globals_[Name("set")] =
      make_function("set", [](const Call& call) { return make_set(call.get(0, "value")); });
  globals_[Name("table")] =
      make_function("table", [](const Call& call) { return Value::make<Table>(call.string(0, "name")); });
  globals_[Name("note")] = make_function("note", [this](const Call& call) {
    notes.push_back(call.get(0, "value").str() + (call.renderer.unknown_condition() ? "?" : ""));
    return Value("");
  });
}

Value Fixture::global(Name name, const Macro* /*within*/) {
  const auto found = globals_.find(name);
  return found == globals_.end() ? Value() : found->second;
}

Rendering Fixture::render(std::string text, RenderOptions options) {
  const SourceFilePtr file = make_source_file("model.sql", std::move(text));
  return Renderer(*this, options).render(Template({file, file->whole()}));
}

}  // namespace headwater::jinja
