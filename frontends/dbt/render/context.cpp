#include "frontends/dbt/render/context.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "frontends/dbt/render/builtins.h"
#include "frontends/dbt/render/column_macros.h"
#include "frontends/dbt/render/constant_macros.h"
#include "frontends/dbt/render/namespaces.h"

namespace headwater::dbt {
namespace {

using jinja::Value;
using Kind = Macros::Meaning::Kind;

/// Whether `text` takes a member of `name`, as it would of a package.
bool uses_as_package(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::string_view rest = trim(text.substr(at + name.size()));
    const bool starts_word =
        at == 0 || !(is_letter(text[at - 1]) || text[at - 1] == '_' || text[at - 1] == '.');
    if (starts_word && (rest.starts_with('.') || rest.starts_with('['))) return true;
  }
  return false;
}

}  // namespace

std::int64_t Context::now() {
  // The date may differ from one node to the next.
  if (isolation != nullptr) isolation->is_broken = true;
  return log.read_clock();
}

Value Context::value_of(const jinja::Macro& macro) {
  if (execution != nullptr) {
    if (macro.package() == project().root().name && !std::ranges::contains(own_macros, &macro))
      own_macros.push_back(&macro);
    if (Value followed = as_column_macro(macro); !followed.is_undefined()) return followed;
  }
  // What a macro gives for all nodes holds only under the project's own settings.
  const bool has_other_settings = detour != nullptr && !detour->settings.empty();
  return isolation != nullptr || has_other_settings ? Value(macro) : ConstantMacros::callable(macro);
}

Value Context::value_of(const Macros::Meaning& meaning, Name name) {
  switch (meaning.kind) {
    case Kind::kMacro:
      if (named_macros != nullptr) named_macros->push_back(meaning.macro);
      return value_of(*meaning.macro);
    case Kind::kPackage: return package_value(*this, name);
    case Kind::kNotRun:
      return jinja::make_function(
          name.text(), [](const jinja::Call&) { return Value::unknown(UnknownReason::kWarehouseCall); });
    case Kind::kBroken: return Value::unknown(UnknownReason::kEarlierError);
    case Kind::kNothing: break;
  }
  return {};
}

const Value& Context::lookup(Name name) {
  if (const auto known = globals_.find(name); known != globals_.end()) return known->second;
  log.add(ReadKind::kGlobal, package, name);
  const Macros::Meaning meaning = library.macros().find_global(package, name);
  Value value = meaning.kind == Kind::kNothing ? builtin_value(*this, name) : value_of(meaning, name);
  if (detour != nullptr) value = with_settings(name, std::move(value), detour->settings);
  return globals_.emplace(name, std::move(value)).first->second;
}

Value Context::lookup_in(Name owner, Name name) {
  log.add(ReadKind::kMacro, owner, name);
  return value_of(library.macros().find_in(owner, name), name);
}

Value Context::global(Name name, const jinja::Macro* within) {
  const Value& value = lookup(name);
  if (!value.is_undefined() || project().missing_packages.empty()) return value;
  // A package is known by the name in its own dbt_project.yml, and may need others, so any name may be meant.
  const Location& user = within != nullptr ? within->block().body : view.sql;
  // A name that is not in this text stands in a hook or in a test's argument, where we cannot see its use.
  const bool is_package =
      user.file == nullptr || uses_as_package(user.text(), name.text()) ||
      (within == nullptr && (view.node.kind == NodeKind::kOperation || !user.text().contains(name.text())));
  return is_package ? Value::unknown(UnknownReason::kMissingPackage) : value;
}

std::string Context::help_for_undefined(Name name, const jinja::Macro* /*within*/) {
  if (view.sql.file && view.sql.text().contains(formatted("macro {}(", name.text())))
    return "dbt does not let a model call a macro that it defines; move that to a file in macros/";
  log.add(ReadKind::kMacroNames, {}, {});
  for (const Package& other : project().packages) {
    if (library.macros().find_in(other.name, name).macro == nullptr) continue;
    return formatted("a macro of a package is called by its full name, `{}.{}`", other.name.text(),
                     name.text());
  }
  SpellingSuggester suggester(name.text());
  for (const Name known : library.macros().global_names(package)) suggester.offer(known.text());
  for (const Name known : builtin_names()) suggester.offer(known.text());
  return suggester.help();
}

std::string Context::help_for_member_of_none() {
  return "while dbt parses the project, no query is run; use a query's result only within `{% if execute %}`";
}

bool is_in_user_file(const Location& location) {
  return location.file != nullptr && !location.file->path().empty() &&
         !location.file->path().starts_with('<');
}

Diagnostic template_diagnostic(jinja::Error error, const Location& fallback) {
  // To the user, a built-in macro or the text of a variable is one step: the fault lies where it was called.
  while (!is_in_user_file(error.location) && !error.calls.empty()) {
    error.location = error.calls.front().location;
    error.calls.erase(error.calls.begin());
  }
  if (!is_in_user_file(error.location)) error.location = fallback;
  Diagnostic diagnostic = error.to_diagnostic();
  std::erase_if(diagnostic.related,
                [](const Diagnostic::Related& related) { return !is_in_user_file(related.location); });
  if (!is_in_user_file(diagnostic.location)) diagnostic.location = error.location;
  return diagnostic;
}

}  // namespace headwater::dbt
