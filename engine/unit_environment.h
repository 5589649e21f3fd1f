#pragma once

#include "engine/plan.h"
#include "project/project.h"
#include "semantic/environment.h"

namespace headwater::engine {

/// Answers for one text of a unit: from its session, and else from the project.
class UnitEnvironment final : public semantic::Environment {
 public:
  /// `session` may be null.
  UnitEnvironment(const project::Project& project, const Plan& plan, UnitIndex unit, const SourceFile& file,
                  const Rendering& text, const Session* session, View& view)
      : project_(project),
        plan_(plan),
        unit_(unit),
        file_(file),
        text_(text),
        session_(session),
        view_(view) {}

  semantic::TableAnswer find_table(const semantic::ObjectName& name) override;
  const semantic::Function* find_function(const semantic::ObjectName& name) override;
  bool stands_for_table(Span path) override { return plan_.stands_for_table(text_, path); }
  const semantic::CsvHeader* find_csv(std::string_view path) override;
  std::optional<semantic::Type> find_variable(Name name) override;
  std::optional<UnknownReason> hidden_variables() override;

 private:
  const project::Project& project_;
  const Plan& plan_;
  UnitIndex unit_;
  const SourceFile& file_;
  const Rendering& text_;
  const Session* session_;
  View& view_;
};

}  // namespace headwater::engine
