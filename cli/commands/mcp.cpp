#include <iostream>
#include <string>

#include "cli/command.h"
#include "cli/mcp/server.h"

namespace headwater::cli {
namespace {

class Mcp final : public Command {
 public:
  Usage usage() override {
    std::vector<Parameter> parameters = flags_.for_whole_project({path_parameter(path_)});
    std::erase_if(parameters, [](const Parameter& parameter) { return parameter.name == "--timings"; });
    return {"mcp",
            "Answer a coding agent's questions, by the Model Context Protocol on standard input and output",
            std::move(parameters),
            {{"", "Serve the project that the agent works in"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    flags_.options.inspect = flags_.options.derivations = true;
    return flags_.find_root(path_, console).transform([&](ProjectRoot root) {
      root.shown.clear();  // An agent need not know where the server was started.
      serve_mcp(std::cin, console.out,
                until_exit(std::make_unique<WarmProject>(flags_, std::move(root), console)));
      return ExitStatus::kSuccess;
    });
  }

 private:
  std::string path_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr mcp_command() { return std::make_unique<Mcp>(); }

}  // namespace headwater::cli
