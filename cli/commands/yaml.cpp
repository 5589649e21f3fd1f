#include <algorithm>
#include <string>

#include "base/format.h"
#include "cli/chores.h"
#include "cli/command.h"

namespace headwater::cli {
namespace {

class Yaml final : public Command {
 public:
  Usage usage() override {
    return {"yaml",
            "Bring the YAML that describes the models up to date with their SQL",
            flags_.after(
                {path_parameter(path_),
                 write_parameter(writes_),
                 {"--types", "", "Add the `data_type` of each column that has none", &request_.adds_types},
                 {"--contract", "", "Add the types, and enforce a contract", &request_.adds_contracts}}),
            {{"", "Print the diff that adds the missing models, columns and descriptions"},
             {"--select orders --types --write", "Update one model's entry, with its types"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    flags_.options.inspect = true;
    const Result<Analysis> analysis = flags_.analyze(path_, console);
    if (!analysis) return std::unexpected(analysis.error());
    request_.is_selected = analysis->selection();
    request_.adds_types = request_.adds_types || request_.adds_contracts;
    const Result<ide::PropertyUpdate> update = plan_properties(*analysis, request_);
    if (!update) return std::unexpected(update.error());
    if (const Result<void> done = carry_out(*analysis, update->changes, writes_, console); !done)
      return std::unexpected(done.error());

    for (const auto& [location, message] : update->remainders) {
      const Position start = location.start();
      console.warn(formatted("{}:{}: {}", join_paths(analysis->root.shown, location.file->path()),
                             start.line + lines_added_before(location, update->changes), message));
    }
    return ExitStatus::kSuccess;
  }

 private:
  /// So that a message names the line that the user will find in the file.
  std::ptrdiff_t lines_added_before(const Location& location, const ide::Changes& changes) const {
    std::ptrdiff_t count = 0;
    for (const auto& [place, text] : changes.edits) {
      if (writes_ && place.span.end <= location.span.begin && place.file->path() == location.file->path())
        count += std::ranges::count(text, '\n') - std::ranges::count(place.text(), '\n');
    }
    return count;
  }

  std::string path_;
  bool writes_ = false;
  ide::PropertyRequest request_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr yaml_command() { return std::make_unique<Yaml>(); }

}  // namespace headwater::cli
