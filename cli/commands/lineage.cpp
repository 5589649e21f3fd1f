#include <chrono>
#include <string>
#include <system_error>

#include "base/format.h"
#include "cli/analysis.h"
#include "cli/command.h"
#include "cli/output.h"
#include "lineage/cut.h"
#include "lineage/ephemerals.h"
#include "lineage/export/export.h"
#include "project/clock.h"
#include "project/project.h"
#include "semantic/dialect.h"

namespace headwater::cli {
namespace {

/// The clock that templates see, so that two runs give the same bytes.
std::string event_time(const project::Project& project) {
  const std::chrono::seconds since_epoch(project::clock_readings(project.environment).front());
  return formatted("{:%FT%TZ}", std::chrono::sys_seconds(since_epoch));
}

/// As OpenLineage's naming conventions have it, so that the datasets are those that other producers report.
std::string data_source_of(const project::Project& project) {
  std::string scheme =
      project.target.type.empty() ? std::string(project.dialect->name()) : project.target.type;
  const auto value = [&](std::string_view key) {
    const std::string text = project::text_member(*project.target.values, key).value_or("");
    return has_hole(text) ? "" : text;
  };
  if (scheme == "athena" && !value("region_name").empty())
    return formatted("awsathena://athena.{}.amazonaws.com", value("region_name"));
  std::string address = value(scheme == "snowflake" ? "account" : scheme == "duckdb" ? "path" : "host");
  address.resize(std::min(address.size(), address.find('?')));
  if (address.empty() || scheme == "bigquery") return scheme;
  const bool has_port = scheme != "snowflake" && scheme != "databricks" && !value("port").empty();
  return formatted("{}://{}{}", scheme, address, has_port ? ":" + value("port") : "");
}

std::string title_of(const Analysis& analysis) {
  const project::Project& project = *analysis.snapshot->project;
  return project.name.empty() ? analysis.root.folder.filename().string() : project.name.str();
}

class Lineage final : public Command {
 public:
  Usage usage() override {
    return {"lineage",
            "Export the graph of all columns",
            flags_.after(
                {path_parameter(path_),
                 format_parameter(format_, {"json", "openlineage", "html", "mermaid", "dot"}),
                 {"--output", "FILE", "Write to this file, in place of stdout", &output_, {}, "-o"},
                 {"--level", "LEVEL", "What a diagram's arrows connect", &level_, {"column", "relation"}},
                 {"--namespace", "NAME", "OpenLineage's namespace [default: the target's for datasets]",
                  &namespace_},
                 {"--job-namespace", "NAME", "Another one for its jobs [default: the project's name]",
                  &job_namespace_}}),
            {{"--format html -o lineage.html", "Write a page to explore"},
             {"-s +orders --format mermaid", "Draw a model and what it is built from"},
             {"--format openlineage", "Print one event a model, for a data catalog"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    flags_.options.generic_tests = format_ == "json" || format_ == "html";
    flags_.options.derivations = flags_.options.generic_tests;
    const Result<Analysis> analysis = flags_.analyze(path_, console);
    if (!analysis) return std::unexpected(analysis.error());

    const auto write_to = [&](std::ostream& out) { write(out, *analysis); };
    if (output_.empty() || output_ == "-") {
      write_to(console.out);
    } else if (const std::error_code error = write_file(output_, write_to)) {
      return failure(formatted("cannot write `{}`: {}", output_, error.message()));
    }
    count_problems(*analysis, console);
    return ExitStatus::kSuccess;
  }

 private:
  void write_events(std::ostream& out, const Analysis& analysis) const {
    const project::Project& project = *analysis.snapshot->project;
    const std::string datasets = namespace_.empty() ? data_source_of(project) : namespace_;
    const std::string jobs = namespace_.empty() ? title_of(analysis) : namespace_;
    lineage::Graph graph =
        lineage::with_ephemerals_folded(lineage::build_graph(analysis.snapshot->relations));
    if (analysis.is_narrowed()) graph = lineage::cut_to_selection(graph, analysis.selection());
    lineage::write_openlineage(
        out, graph, {datasets, job_namespace_.empty() ? jobs : job_namespace_, event_time(project)});
  }

  void write(std::ostream& out, const Analysis& analysis) const {
    if (format_ == "openlineage") return write_events(out, analysis);
    const lineage::Graph& graph = analysis.selected_graph();
    const engine::Snapshot& snapshot = *analysis.snapshot;
    const lineage::Level level = level_ == "column" ? lineage::Level::kColumn : lineage::Level::kRelation;
    if (format_ == "json") {
      lineage::write_json(out, graph, snapshot.dialect);
    } else if (format_ == "html") {
      lineage::write_html(out, graph, title_of(analysis), snapshot.dialect);
    } else if (format_ == "mermaid") {
      lineage::write_mermaid(out, graph, level);
    } else {
      lineage::write_dot(out, graph, level);
    }
  }

  std::string path_;
  std::string format_;
  std::string output_;
  std::string level_ = "column";
  std::string namespace_;
  std::string job_namespace_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr lineage_command() { return std::make_unique<Lineage>(); }

}  // namespace headwater::cli
