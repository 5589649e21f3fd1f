#include "frontends/dbt/render/namespaces.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/load/profile.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/builtins.h"
#include "frontends/dbt/render/context.h"

namespace headwater::dbt {
namespace {

using jinja::Value;

/// A dict whose entries are only made when they are asked for.
class Namespace : public jinja::Object {
 public:
  explicit Namespace(Context& context) : context_(context) {}

  std::string_view type_name() const override { return "dict"; }
  bool is_mapping() const override { return true; }
  Value item(const Value& key) const override {
    if (const auto reason = key.unknown_reason()) return Value::unknown(*reason);
    return key.is_string() ? attribute(Name(key.as_string())) : Value();
  }
  Value items() const override {
    context().log.add(ReadKind::kMacroNames, {}, {});
    std::vector<Value> keys;
    for (const Name name : names()) keys.emplace_back(name.text());
    return Value::list(std::move(keys));
  }

 protected:
  Context& context() const { return context_; }

 private:
  virtual std::vector<Name> names() const = 0;

  Context& context_;
};

class PackageNamespace final : public Namespace {
 public:
  PackageNamespace(Context& context, Name package) : Namespace(context), package_(package) {}

  Value attribute(Name name) const override { return context().lookup_in(package_, name); }

 private:
  std::vector<Name> names() const override {
    std::vector<Name> names;
    for (const auto& [name, macro] : *context().library.macros().table_of(package_)) names.push_back(name);
    std::sort(names.begin(), names.end());
    return names;
  }

  Name package_;
};

class GlobalNamespace final : public Namespace {
 public:
  using Namespace::Namespace;

  Value attribute(Name name) const override {
    const Value& value = context().lookup(name);
    const auto& missing = context().project().missing_packages;
    const bool may_be_missing =
        value.is_undefined() && std::ranges::any_of(missing, [&](std::string package) {
          std::ranges::replace(package, '-', '_');
          return package.ends_with(name.text()) || package.ends_with(name.str() + ".git");
        });
    if (may_be_missing) return Value::unknown(UnknownReason::kMissingPackage);
    // Projects choose a macro by their database's name, which only a profile can tell.
    const bool is_from_stand_in = value.is_undefined() &&
                                  context().project().target.database == kDefaultDatabase &&
                                  name.lower().text().contains(kDefaultDatabase);
    return is_from_stand_in ? Value::unknown(UnknownReason::kUnsetVariable) : value;
  }

 private:
  std::vector<Name> names() const override {
    std::vector<Name> names = context().library.macros().global_names(context().package);
    for (const Name name : builtin_names()) {
      if (!std::ranges::contains(names, name)) names.push_back(name);
    }
    return names;
  }
};

class BuiltinNamespace final : public Namespace {
 public:
  using Namespace::Namespace;

  Value attribute(Name name) const override { return builtin_value(context(), name); }

 private:
  std::vector<Name> names() const override { return builtin_names(); }
};

/// An empty name stands for the search that a bare name gets.
std::vector<Name> search_order(const Project& project, std::string_view space) {
  if (const auto custom = project.dispatch.find(space);
      custom != project.dispatch.end() && !custom->second.empty()) {
    return {custom->second.begin(), custom->second.end()};
  }
  const Name package(space);
  if (package == builtin_package() || project.find_package(package) != nullptr)
    return {project.root().name, package};
  return {Name()};
}

}  // namespace

Value package_value(Context& context, Name package) {
  return Value::make<PackageNamespace>(context, package);
}
Value context_value(Context& context) { return Value::make<GlobalNamespace>(context); }
Value builtins_value(Context& context) { return Value::make<BuiltinNamespace>(context); }

Value dispatch(const jinja::Call& call) {
  Context& context = Context::of(call);
  const Project& project = context.project();
  if (const auto reason = call.unknown_argument()) return Value::unknown(*reason);
  const std::string_view name = call.string(0, "macro_name");
  if (!call.get_or(2, "packages", Value::none()).is_none()) {
    jinja::fail("`adapter.dispatch` no longer takes `packages`", "name the package with `macro_namespace`");
  }
  const std::string_view space = call.string_or(1, "macro_namespace", "");

  std::string candidate;
  for (const Name package : search_order(project, space)) {
    const bool is_installed =
        package.empty() || package == builtin_package() || project.find_package(package) != nullptr;
    if (!is_installed && !project.missing_packages.empty())
      return Value::unknown(UnknownReason::kMissingPackage);
    for (const std::string& prefix : context.adapter().prefixes) {
      const Name full_name(candidate.assign(prefix).append("__").append(name));
      const Value macro = package.empty() ? context.lookup(full_name) : context.lookup_in(package, full_name);
      if (!macro.is_undefined()) return macro;
    }
  }
  if (!space.empty() && !project.missing_packages.empty())
    return Value::unknown(UnknownReason::kMissingPackage);
  jinja::fail(formatted("`dispatch` finds no macro for `{}`{}", name,
                        space.empty() ? "" : formatted(" in `{}`", space)),
              formatted("define `{}__{}` or `default__{}`", context.adapter().prefixes.front(), name, name));
}

}  // namespace headwater::dbt
