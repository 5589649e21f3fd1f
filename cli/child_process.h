#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/environment.h"

namespace headwater::cli {

/// Another program, run with no shell, that reads what we write and writes what we read.
class ChildProcess {
 public:
  static Result<std::unique_ptr<ChildProcess>> start(std::vector<std::string> arguments,
                                                     const Environment& environment);
  ChildProcess() = default;
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  void write_line(std::string_view line);
  /// Without the line break.
  std::string read_line();
  /// Fewer bytes only if the program has ended.
  std::string read(std::size_t count);
  /// Ends its input, and returns the rest of its output. If it fails, the message is what it wrote to stderr.
  Result<std::string> finish();

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  using File = std::unique_ptr<std::FILE, Closer>;
  struct Pipe {
    File reading;
    File writing;

    bool open();
  };

  bool wait_for_success();

  pid_t id_ = 0;
  Pipe input_;  ///< Both ends stay open here, so that writing to a program that has ended raises no signal.
  Pipe output_;
  File errors_;
};

}  // namespace headwater::cli
