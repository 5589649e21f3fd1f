#include <iostream>

#include "cli/analysis.h"
#include "cli/command.h"
#include "lsp/server.h"

namespace headwater::cli {
namespace {

class Lsp final : public Command {
 public:
  Usage usage() override {
    std::vector<Parameter> parameters = flags_.after(
        {{"--stdio", "", "Accepted, since editors pass it; there is no other transport", &stdio_}});
    std::erase_if(parameters, [](const Parameter& parameter) { return parameter.name == "--timings"; });
    return {"lsp",
            "Run the language server on standard input and output",
            std::move(parameters),
            {{"--dialect snowflake", "Serve projects that do not name their dialect"}}};
  }

  Result<ExitStatus> run(Console& /*console*/) override {
    std::cin.tie(nullptr);  // Reading would flush the output, which other threads write.
    return lsp::serve(std::cin, std::cout, flags_.engine_options()) ? ExitStatus::kSuccess
                                                                    : ExitStatus::kFoundProblems;
  }

 private:
  bool stdio_ = true;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr lsp_command() { return std::make_unique<Lsp>(); }

}  // namespace headwater::cli
