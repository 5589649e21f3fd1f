#include "ide/describe.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "jinja/scan.h"
#include "semantic/catalog/function.h"
#include "semantic/types/type_system.h"

namespace headwater::ide {

std::string describe_type(semantic::Type type) {
  return std::string(type.spelling()) + (type.is_known() && type.never_null() ? " not null" : "");
}

std::string describe_grain(std::span<const Name> key, const std::function<std::string(Name)>& show) {
  std::vector<std::string> names;
  std::ranges::transform(key, std::back_inserter(names), show);
  return key.empty() ? "At most one row" : "One row for each " + join(names, " and ");
}

std::vector<std::string> type_names(const semantic::Dialect& dialect) {
  const semantic::TypeSystem& types = dialect.types();
  std::set<std::string> names;
  for (const semantic::BaseType& base : types.bases | std::views::drop(semantic::kFirstDeclaredId)) {
    if (base.kind != semantic::TypeKind::kNull && !base.is_container()) names.insert(to_lower(base.name));
  }
  for (const auto& [name, base] : types.synonyms) names.insert(to_lower(name));
  for (const auto& [name, definition] : types.names) names.insert(to_lower(name));
  return {names.begin(), names.end()};
}

std::vector<std::string> describe_function(const semantic::Dialect& dialect, std::string_view name) {
  const semantic::Function* function = semantic::find_function(dialect, name);
  if (function == nullptr) function = semantic::find_table_function(dialect, name);
  return function == nullptr ? std::vector<std::string>() : semantic::signatures_of(*function);
}

std::vector<std::string> parameters_of(const jinja::Macro& macro) {
  const std::string_view text = macro.block().whole.file->text();
  const Span header{macro.block().name_span.begin, macro.block().body.span.begin};
  std::vector<std::string> parameters;
  for (const CallSite::Argument& parameter : jinja::scan_call(text, header).arguments) {
    if (parameter.span.empty()) continue;
    // `a = 1` is shown as `a=1`.
    const std::string_view written = parameter.span.in(text);
    parameters.push_back(parameter.keyword.empty() ? std::string(written)
                                                   : formatted("{}={}", parameter.keyword,
                                                               trim(written.substr(written.find('=') + 1))));
  }
  return parameters;
}

std::string describe_macro(const jinja::Macro& macro) {
  return macro.name().str() + "(" + join(parameters_of(macro), ", ") + ")";
}

}  // namespace headwater::ide
