#include "cli/command.h"

namespace headwater::cli {

// Each is defined in the file of its name in commands/.
CommandPtr check_command();
CommandPtr lineage_command();
CommandPtr trace_command();
CommandPtr diff_command();
CommandPtr compile_command();
CommandPtr coverage_command();
CommandPtr sources_command();
CommandPtr describe_command();
CommandPtr yaml_command();
CommandPtr rename_command();
CommandPtr mcp_command();
CommandPtr lsp_command();
CommandPtr explain_command();
CommandPtr completions_command();

std::vector<CommandPtr> make_commands() {
  std::vector<CommandPtr> commands;
  for (const auto make : {check_command, describe_command, lineage_command, trace_command, diff_command,
                          yaml_command, rename_command, compile_command, coverage_command, sources_command,
                          explain_command, lsp_command, mcp_command, completions_command}) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace headwater::cli
