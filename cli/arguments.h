#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/command.h"

namespace headwater::cli {

/// The command's own usage, with the parameters that every command has. `color` receives `--color`.
Usage full_usage(Command& command, std::string& color);

/// Gives the parameters of the command that `arguments` name their values, and returns that command. Returns
/// null once it has answered `--help` or `--version`.
Result<Command*> parse_arguments(std::vector<std::string> arguments, std::span<const CommandPtr> commands,
                                 Console& console);

}  // namespace headwater::cli
