#include "engine/unit_environment.h"

#include "engine/session.h"
#include "engine/view.h"
#include "project/sources/csv_files.h"

namespace headwater::engine {

semantic::TableAnswer UnitEnvironment::find_table(const semantic::ObjectName& name) {
  semantic::TableAnswer answer = plan_.find_table(unit_, text_, name, view_);
  return session_ == nullptr ? answer : session_->find_table(name, std::move(answer));
}

const semantic::Function* UnitEnvironment::find_function(const semantic::ObjectName& name) {
  const semantic::Dialect& dialect = *plan_.units[unit_].dialect;
  if (session_ != nullptr) {
    if (const semantic::Function* const own = session_->functions.find(dialect, name, "")) return own;
  }
  view_.reader().read({.kind = Key::Kind::kFunction, .name = name.parts.back().lower()});
  return plan_.functions->find(dialect, name, file_.path());
}

const semantic::CsvHeader* UnitEnvironment::find_csv(std::string_view path) {
  view_.reader().read({.kind = Key::Kind::kCsvHeader, .name = Name(path)});
  return project_.csv_files->header_of(path);
}

std::optional<semantic::Type> UnitEnvironment::find_variable(Name name) {
  if (session_ == nullptr) return std::nullopt;
  const auto found = session_->variables.find(name);
  return found == session_->variables.end() ? std::nullopt : std::optional(found->second);
}

std::optional<UnknownReason> UnitEnvironment::hidden_variables() {
  return session_ == nullptr ? std::nullopt : session_->hidden_variables;
}

}  // namespace headwater::engine
