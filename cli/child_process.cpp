#include "cli/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/format.h"
#include "base/text.h"

namespace headwater::cli {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::string rest_of(std::FILE* file) {
  std::string text;
  std::array<char, 1U << 16U> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file))
    text.append(block.data(), size);
  return text;
}

}  // namespace

bool ChildProcess::Pipe::open() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return false;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  reading.reset(fdopen(ends[0], "rb"));
  writing.reset(fdopen(ends[1], "wb"));
  return reading && writing;
}

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> arguments,
                                                          const Environment& environment) {
  const auto cannot_start = [&](int error) {
    return failure(
        formatted("cannot run `{}`: {}", arguments.front(), std::generic_category().message(error)));
  };
  auto child = std::make_unique<ChildProcess>();
  child->errors_.reset(std::tmpfile());
  if (!child->errors_ || !child->input_.open() || !child->output_.open()) return cannot_start(errno);

  std::vector<std::string> variables;
  for (const auto& [name, value] : environment) variables.push_back(name + "=" + value);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(child->input_.reading.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(child->output_.writing.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(child->errors_.get()), STDERR_FILENO);
  pid_t id = 0;
  const int error = posix_spawnp(&id, arguments.front().c_str(), &actions, nullptr,
                                 pointers_to(arguments).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return cannot_start(error);
  child->id_ = id;
  child->output_.writing.reset();
  return child;
}

ChildProcess::~ChildProcess() {
  input_ = {};
  output_ = {};
  if (id_ != 0) wait_for_success();
}

void ChildProcess::write_line(std::string_view line) {
  std::FILE* const file = input_.writing.get();
  std::fwrite(line.data(), 1, line.size(), file);
  std::fputc('\n', file);
  std::fflush(file);
}

std::string ChildProcess::read_line() {
  std::string line;
  std::FILE* const file = output_.reading.get();
  for (int byte = std::fgetc(file); byte != EOF && byte != '\n'; byte = std::fgetc(file)) {
    line += static_cast<char>(byte);
  }
  return line;
}

std::string ChildProcess::read(std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(std::fread(bytes.data(), 1, count, output_.reading.get()));
  return bytes;
}

Result<std::string> ChildProcess::finish() {
  input_ = {};
  std::string output = rest_of(output_.reading.get());
  if (wait_for_success()) return output;
  const bool has_errors = std::fseek(errors_.get(), 0, SEEK_SET) == 0;
  return failure(has_errors ? std::string(trim(rest_of(errors_.get()))) : "");
}

bool ChildProcess::wait_for_success() {
  int status = 0;
  return waitpid(std::exchange(id_, 0), &status, 0) > 0 && status == 0;
}

}  // namespace headwater::cli
