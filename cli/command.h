#pragma once

#include <expected>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/diagnostic.h"
#include "cli/console.h"

namespace headwater::cli {

enum class ExitStatus { kSuccess = 0, kFoundProblems = 1, kCouldNotRun = 2 };

/// The error says why the command could not run, and may have no file.
template <typename Value>
using Result = std::expected<Value, Diagnostic>;

inline std::unexpected<Diagnostic> failure(std::string message, std::string help = {}) {
  return std::unexpected(Diagnostic{.message = std::move(message), .help = std::move(help)});
}

/// An option or a positional argument. Parsing, `--help` and shell completion all follow from it.
struct Parameter {
  std::string_view name;        ///< `--output`, or `PATH` for a positional one.
  std::string_view value_name;  ///< A shell completes `FILE`, `DIR` and `PATH` from the disk.
  std::string_view help;
  /// Holds the default, and receives the value. A `bool` makes it a flag.
  std::variant<bool*, unsigned*, std::string*, std::vector<std::string>*> target;
  std::vector<std::string_view> choices;  ///< If any, the only values that it takes.
  std::string_view short_name;
  bool required = false;

  bool is_option() const { return name.starts_with('-'); }
};

/// `--format`, whose default is the first of `formats`.
inline Parameter format_parameter(std::string& target, std::vector<std::string_view> formats) {
  target = formats.front();
  return {"--format", "FORMAT", "How to print the result", &target, std::move(formats)};
}

struct Example {
  std::string_view arguments;  ///< What follows the command's name.
  std::string_view purpose;
};

struct Usage {
  std::string_view name;
  std::string_view summary;
  std::vector<Parameter> parameters;  ///< They point into the command.
  std::vector<Example> examples;
};

/// One subcommand. To add one, write a file in commands/ and list it in command_table.cpp.
class Command {
 public:
  virtual ~Command() = default;

  virtual Usage usage() = 0;
  /// Called once the parameters have their values.
  virtual Result<ExitStatus> run(Console& console) = 0;
};

using CommandPtr = std::unique_ptr<Command>;

/// In the order of `--help`.
std::vector<CommandPtr> make_commands();

}  // namespace headwater::cli
