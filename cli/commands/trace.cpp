#include <string>

#include "cli/analysis.h"
#include "cli/command.h"
#include "cli/trace_tree.h"
#include "lineage/cut.h"
#include "lineage/export/export.h"
#include "lineage/naming.h"

namespace headwater::cli {
namespace {

class Trace final : public Command {
 public:
  Usage usage() override {
    return {"trace",
            "Show where a column comes from, and what it affects",
            flags_.after({{.name = "RELATION.COLUMN",
                           .help = "The column to follow",
                           .target = &column_,
                           .required = true},
                          path_parameter(path_),
                          {"--upstream", "", "Only where it comes from", &upstream_},
                          {"--downstream", "", "Only what it affects", &downstream_},
                          format_parameter(format_, {"text", "json"})}),
            {{"orders.total --upstream", "Where does this number come from?"},
             {"raw.payments.status --downstream", "What depends on this column of a source?"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    flags_.options.generic_tests = true;
    const Result<Analysis> analysis = flags_.analyze(path_, console);
    if (!analysis) return std::unexpected(analysis.error());
    const lineage::Graph& graph = analysis->selected_graph(lineage::Assume::kReadOrPassed);
    const std::expected<lineage::ColumnId, std::string> start = lineage::find_column(graph, column_);
    if (!start) return failure(start.error());

    const lineage::Directions directions{upstream_ || !downstream_, downstream_ || !upstream_};
    if (format_ == "json") {
      lineage::write_json(console.out, lineage::cut_to_trace(graph, *start, directions),
                          analysis->snapshot->dialect);
    } else {
      write_trace_tree(console.out, graph, *start, directions, analysis->root.shown);
    }
    count_problems(*analysis, console);
    return ExitStatus::kSuccess;
  }

 private:
  std::string column_;
  std::string path_;
  bool upstream_ = false;
  bool downstream_ = false;
  std::string format_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr trace_command() { return std::make_unique<Trace>(); }

}  // namespace headwater::cli
