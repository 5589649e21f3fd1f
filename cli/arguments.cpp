#include "cli/arguments.h"

#include <algorithm>
#include <type_traits>

#include <CLI/CLI.hpp>

#include "base/format.h"
#include "base/spelling.h"
#include "cli/help.h"

namespace headwater::cli {
namespace {

void declare(CLI::App& app, const Parameter& parameter) {
  std::string names(parameter.name);
  if (!parameter.short_name.empty()) names.append(",").append(parameter.short_name);
  const auto add = [&]<typename Value>(Value* target) {
    if constexpr (std::is_same_v<Value, bool>) {
      return app.add_flag(names, *target);
    } else {
      return app.add_option(names, *target);
    }
  };
  CLI::Option* const option = std::visit(add, parameter.target);
  if (parameter.required) option->required();
  if (parameter.choices.empty()) return;
  option->check([&parameter](const std::string& value) {
    if (std::ranges::contains(parameter.choices, value)) return std::string();
    return formatted("`{}` is not one of {}", value, choices_text(parameter));
  });
}

/// CLI11 would take an unknown option for a path, or list it among other leftovers.
Result<void> refuse_unknown_options(std::span<const std::string> arguments, const Usage& usage) {
  for (const std::string_view argument : arguments) {
    if (argument == "--") break;
    if (!argument.starts_with("--")) continue;
    const std::string_view name = argument.substr(0, argument.find('='));
    if (name == "--help" || std::ranges::contains(usage.parameters, name, &Parameter::name)) continue;
    SpellingSuggester suggester(name);
    for (const Parameter& parameter : usage.parameters) suggester.offer(parameter.name);
    return failure(
        formatted("`headwater {}` has no option `{}`", usage.name, name),
        suggester.best().empty() ? formatted("see `headwater {} --help`", usage.name) : suggester.help());
  }
  return {};
}

Result<Command*> parse_for(Command& command, std::vector<std::string> arguments, Console& console) {
  std::string color;
  const Usage usage = full_usage(command, color);
  const std::string help =
      command_help(usage, console.out.painter());  // While the targets hold the defaults.
  if (Result<void> known = refuse_unknown_options(arguments, usage); !known)
    return std::unexpected(known.error());

  CLI::App app;
  for (const Parameter& parameter : usage.parameters) declare(app, parameter);
  std::ranges::reverse(arguments);  // As CLI11 wants them.
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    console.out << help;
    return nullptr;
  } catch (const CLI::ParseError& error) {
    return failure(error.what(), formatted("see `headwater {} --help`", usage.name));
  }
  console.out.set_color(color);
  console.err.set_color(color);
  return &command;
}

}  // namespace

Usage full_usage(Command& command, std::string& color) {
  Usage usage = command.usage();
  color = "auto";
  usage.parameters.push_back({"--color", "WHEN", "When to use colour", &color, {"auto", "always", "never"}});
  return usage;
}

Result<Command*> parse_arguments(std::vector<std::string> arguments, std::span<const CommandPtr> commands,
                                 Console& console) {
  if (arguments.empty()) {
    console.err << program_help(commands, console.err.painter()) << '\n';
    return failure("name a command");
  }
  if (arguments.size() == 2 && arguments.front() == "help") arguments = {arguments.back(), "--help"};
  const std::string name = arguments.front();
  arguments.erase(arguments.begin());
  if (name == "--help" || name == "-h" || name == "help") {
    console.out << program_help(commands, console.out.painter());
    return nullptr;
  }
  if (name == "--version" || name == "-V") {
    console.out << "headwater " HEADWATER_VERSION "\n";
    return nullptr;
  }

  SpellingSuggester suggester(name);
  for (const CommandPtr& command : commands) {
    if (command->usage().name == name) return parse_for(*command, std::move(arguments), console);
    suggester.offer(command->usage().name);
  }
  return failure(name.starts_with('-') ? formatted("name a command before `{}`", name)
                                       : formatted("there is no command `{}`", name),
                 suggester.best().empty() ? "see `headwater --help`" : suggester.help());
}

}  // namespace headwater::cli
