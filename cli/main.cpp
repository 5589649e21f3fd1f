#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <csignal>
#include <exception>
#include <string>
#include <system_error>
#include <vector>

#include "base/format.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "cli/diagnostic_text.h"

namespace headwater::cli {
namespace {

Result<ExitStatus> run_command(std::vector<std::string> arguments, Console& console) try {
  const std::vector<CommandPtr> commands = make_commands();
  return parse_arguments(std::move(arguments), commands, console).and_then([&](Command* command) {
    return command == nullptr ? ExitStatus::kSuccess : command->run(console);
  });
} catch (const std::bad_alloc&) {
  return failure("out of memory");
} catch (const std::exception& error) {
  return failure(formatted("headwater failed: {}", error.what()),
                 "this is a bug in headwater; please report it");
}

ExitStatus run(std::vector<std::string> arguments) {
  Console console;
  Result<ExitStatus> status = run_command(std::move(arguments), console);
  console.out.flush();
  if (const std::error_code error = console.out.error()) {
    // The reader has all that it wants, as `head` does.
    if (error == std::errc::broken_pipe) return ExitStatus::kCouldNotRun;
    status = failure(formatted("cannot write the output: {}", error.message()));
  }
  if (!status) console.err << diagnostic_text(status.error(), "", console.err.painter());
  return status.value_or(ExitStatus::kCouldNotRun);
}

}  // namespace
}  // namespace headwater::cli

int main(int count, char** arguments) {
#ifdef __linux__
  // The allocator asks for huge pages. They take a fifth more memory, and save next to no time.
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
#endif
#ifdef SIGXFSZ
  std::signal(SIGXFSZ,
              SIG_IGN);  // A file past the size limit then fails as on a full disk, and is cleaned up.
#endif
  return static_cast<int>(headwater::cli::run({arguments + 1, arguments + count}));
}
