#include <string>

#include "base/json_writer.h"
#include "cli/command.h"
#include "cli/description.h"
#include "lineage/export/export.h"
#include "lineage/naming.h"

namespace headwater::cli {
namespace {

class Describe final : public Command {
 public:
  Usage usage() override {
    return {"describe",
            "Show a relation's columns, types, keys, tests, parents and readers",
            flags_.for_whole_project(
                {{.name = "RELATION[.COLUMN]",
                  .help = "The relation or the column; tag:NAME lists the columns with a tag",
                  .target = &subject_,
                  .required = true},
                 path_parameter(path_),
                 format_parameter(format_, {"text", "json"})}),
            {{"orders", "What columns does this model have?"},
             {"orders.total --format json", "The same for one column, for a script"},
             {"tag:pii", "Where does personal data end up?"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    flags_.options.derivations = true;
    const Result<Analysis> analysis = flags_.analyze(path_, console);
    if (!analysis) return std::unexpected(analysis.error());
    const lineage::Index index(analysis->graph());
    const Result<void> written =
        format_ == "json" ? write_json(console.out, index)
                          : write_description(console.out, console.out.painter(), *analysis, index, subject_);
    return written.transform([] { return ExitStatus::kSuccess; });
  }

 private:
  Result<void> write_json(std::ostream& out, const lineage::Index& index) const {
    const lineage::Graph& graph = index.graph();
    if (!subject_.starts_with(kTagPrefix)) {
      const auto id = lineage::find_column_or_relation(index, subject_);
      if (!id) return failure(id.error());
      lineage::write_relation_json(out, graph, *id);
      return {};
    }
    const std::string tag = subject_.substr(kTagPrefix.size());
    JsonWriter json(out, 2);
    json.object([&] {
      json.key("version").number(1);
      json.key("tag").string(tag);
      json.key("columns").objects_of(columns_tagged(graph, tag), [&](lineage::ColumnId id) {
        json.key("relation").string(graph.relation(id.node).id.text());
        json.key("column").string(graph.column(id).name.text());
      });
    });
    return {};
  }

  std::string subject_;
  std::string path_;
  std::string format_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr describe_command() { return std::make_unique<Describe>(); }

}  // namespace headwater::cli
