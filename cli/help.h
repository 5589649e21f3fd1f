#pragma once

#include <span>
#include <string>

#include "cli/command.h"
#include "cli/terminal_text.h"

namespace headwater::cli {

std::string program_help(std::span<const CommandPtr> commands, const Painter& paint);
std::string command_help(const Usage& usage, const Painter& paint);

/// "text, json".
std::string choices_text(const Parameter& parameter);

}  // namespace headwater::cli
