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
            "Show where a column or a model comes from, and what it affects",
            flags_.after(
                {{.name = "RELATION[.COLUMN]",
                  .help = "The column or the whole relation to follow",
                  .target = &column_,
                  .required = true},
                 path_parameter(path_),
                 {"--upstream", "", "Only where it comes from", &upstream_},
                 {"--downstream", "", "Only what it affects", &downstream_},
                 {"--depth", "N", "Go no more than this many relations away [default: all the way]", &depth_},
                 {"--direct", "", "Only where the value itself flows: no conditions, filters or joins",
                  &is_direct_},
                 {"--no-tests", "", "Leave tests out", &hides_tests_},
                 format_parameter(format_, {"text", "json"})}),
            {{"orders.total --upstream", "Where does this number come from?"},
             {"raw.payments.status --downstream", "What depends on this column of a source?"},
             {"orders --depth 1 --no-tests", "What does this model read, and what reads it?"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    flags_.options.generic_tests = flags_.options.derivations = true;
    const Result<Analysis> analysis = flags_.analyze(path_, console);
    if (!analysis) return std::unexpected(analysis.error());
    const lineage::Graph& graph = analysis->selected_graph(lineage::Assume::kReadOrPassed);
    const lineage::Index index(graph);
    const std::expected<lineage::ColumnId, std::string> start =
        lineage::find_column_or_relation(index, column_);
    if (!start) return failure(start.error());

    lineage::Trace trace{*start,
                         upstream_ || !downstream_,
                         downstream_ || !upstream_,
                         {.is_direct = is_direct_, .has_tests = !hides_tests_}};
    if (depth_ > 0) trace.limits.depth = depth_;
    if (format_ == "json") {
      lineage::write_json(console.out, lineage::cut_to_trace(graph, trace), analysis->snapshot->dialect,
                          lineage::Steps::kListed);
    } else {
      write_trace_tree(console.out, console.out.painter(), index, trace, analysis->root.shown);
    }
    count_problems(*analysis, console);
    return ExitStatus::kSuccess;
  }

 private:
  std::string column_;
  std::string path_;
  bool upstream_ = false;
  bool downstream_ = false;
  unsigned depth_ = 0;
  bool is_direct_ = false;
  bool hides_tests_ = false;
  std::string format_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr trace_command() { return std::make_unique<Trace>(); }

}  // namespace headwater::cli
