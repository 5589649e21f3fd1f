#pragma once

#include <cstdio>
#include <ostream>
#include <string_view>
#include <system_error>

#include "cli/output.h"
#include "cli/terminal_text.h"

namespace headwater::cli {

/// Standard output or standard error.
class Channel final : public std::ostream {
 public:
  explicit Channel(std::FILE* file);

  bool is_terminal() const { return is_terminal_; }
  /// `when` is `always`, `never`, or `auto`: on a terminal, unless NO_COLOR is set.
  void set_color(std::string_view when);
  const Painter& painter() const { return painter_; }
  /// Why the first failed write failed.
  std::error_code error() const { return buffer_.error(); }

 private:
  FileBuffer buffer_;
  bool is_terminal_;
  Painter painter_{false};
};

/// Results go to `out`, and all else to `err`.
struct Console {
  Channel out{stdout};
  Channel err{stderr};

  void warn(std::string_view message);
};

}  // namespace headwater::cli
