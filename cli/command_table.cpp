#include "cli/command.h"

namespace headwater::cli {

// Each is defined in the file of its name in commands/.
CommandPtr check_command();
CommandPtr lineage_command();
CommandPtr compile_command();

std::vector<CommandPtr> make_commands() {
  std::vector<CommandPtr> commands;
  for (const auto make : {check_command, lineage_command, compile_command}) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace headwater::cli
