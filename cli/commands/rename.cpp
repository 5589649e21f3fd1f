#include <string>

#include "base/text.h"
#include "cli/chores.h"
#include "cli/command.h"

namespace headwater::cli {
namespace {

class Rename final : public Command {
 public:
  Usage usage() override {
    return {"rename",
            "Rename a column, a model, a macro or a variable wherever it is used",
            flags_.for_whole_project(
                {{.name = "RELATION.COLUMN",
                  .help = "The column; or a model, macro:NAME or var:NAME",
                  .target = &subject_,
                  .required = true},
                 {.name = "NEW", .help = "Its new name", .target = &new_name_, .required = true},
                 path_parameter(path_),
                 write_parameter(writes_)}),
            {{"orders.total amount", "Print the diff that renames a column in SQL and YAML"},
             {"orders fct_orders --write", "Rename a model: its file, each `ref`, and its entry in YAML"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    flags_.options.inspect = true;
    const Result<Analysis> analysis = flags_.analyze(path_, console);
    if (!analysis) return std::unexpected(analysis.error());
    const Result<ide::Renaming> renaming = plan_rename(
        *analysis, lineage::Index(analysis->graph(lineage::Assume::kReadOrPassed)), subject_, new_name_);
    if (!renaming) return std::unexpected(renaming.error());
    if (*renaming)
      return carry_out(*analysis, **renaming, writes_, console).transform([] {
        return ExitStatus::kSuccess;
      });
    console.err << console.err.painter()(Style::kError, "error") << ": ";
    for (const std::string_view line : split(renaming->error(), '\n')) console.err << printable(line) << '\n';
    return ExitStatus::kFoundProblems;
  }

 private:
  std::string subject_;
  std::string new_name_;
  std::string path_;
  bool writes_ = false;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr rename_command() { return std::make_unique<Rename>(); }

}  // namespace headwater::cli
