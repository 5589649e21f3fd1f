#include <span>
#include <string>

#include "base/json_writer.h"
#include "base/text.h"
#include "cli/analysis.h"
#include "cli/command.h"

namespace headwater::cli {
namespace {

using engine::CompiledModel;

void write_json(std::ostream& out, std::span<const CompiledModel> models) {
  JsonWriter json(out, 3);
  json.object([&] {
    json.key("version").number(1);
    json.key("models").objects_of(models, [&](const CompiledModel& model) {
      json.key("id").string(model.id.text());
      json.key("name").string(model.name.text());
      json.key("sql").string(model.sql);
    });
  });
}

/// One model's SQL stands alone, so that it can be piped into a database's client.
void write_text(Channel& out, std::span<const CompiledModel> models) {
  for (const CompiledModel& model : models) {
    if (&model != models.data()) out << '\n';
    if (models.size() > 1) out << out.painter()(Style::kInfo, "-- " + printable(model.id.text())) << '\n';
    for (const std::string_view line : split(trim(model.sql), '\n')) {
      out << (out.is_terminal() ? printable(line) : with_visible_holes(line)) << '\n';
    }
  }
}

class Compile final : public Command {
 public:
  Usage usage() override {
    return {"compile",
            "Print the SQL that the models' templates render to",
            flags_.after({path_parameter(path_), format_parameter(format_, {"text", "json"})}),
            {{"--select orders", "Print one model's SQL"},
             {"--vars '{region: eu}' --format json", "Render every model with a variable set"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    flags_.options.compile = true;
    return flags_.analyze(path_, console).transform([&](const Analysis& analysis) {
      if (format_ == "json") {
        write_json(console.out, analysis.snapshot->compiled);
      } else {
        write_text(console.out, analysis.snapshot->compiled);
      }
      count_problems(analysis, console);
      return ExitStatus::kSuccess;
    });
  }

 private:
  std::string path_;
  std::string format_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr compile_command() { return std::make_unique<Compile>(); }

}  // namespace headwater::cli
