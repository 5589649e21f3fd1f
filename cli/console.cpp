#include "cli/console.h"

#include <unistd.h>

#include "cli/environment.h"

namespace headwater::cli {

Channel::Channel(std::FILE* file)
    : std::ostream(nullptr),
      buffer_(file),
      is_terminal_(isatty(fileno(file)) != 0 && environment_variable("TERM") != "dumb") {
  rdbuf(&buffer_);
  set_color("auto");
}

void Channel::set_color(std::string_view when) {
  const bool suits = is_terminal_ && environment_variable("NO_COLOR").empty();
  painter_ = Painter(when == "always" || (when == "auto" && suits));
}

void Console::warn(std::string_view message) {
  out.flush();
  err << err.painter()(Style::kWarning, "warning") << ": " << printable(message) << '\n';
}

}  // namespace headwater::cli
