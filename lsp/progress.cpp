#include "lsp/progress.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <thread>
#include <vector>

#include "base/file_source.h"
#include "lsp/protocol_lifecycle.h"

namespace headwater::lsp {
namespace {

/// Holds its messages back until the client has taken the token. Any thread may call it.
class ProgressBar {
 public:
  ProgressBar(Client& client, std::string token) : client_(client), token_(std::move(token)) {}

  void send(protocol::WorkDoneProgress value) {
    const std::scoped_lock lock(mutex_);
    if (is_open_ || value.kind != "report") held_.push_back(std::move(value));
    flush();
  }

  void open() {
    const std::scoped_lock lock(mutex_);
    is_open_ = true;
    flush();
  }

 private:
  void flush() {
    if (!is_open_) return;
    for (protocol::WorkDoneProgress& value : held_)
      client_.notify("$/progress", protocol::ProgressParams{token_, std::move(value)});
    held_.clear();
  }

  Client& client_;
  std::string token_;
  std::mutex mutex_;
  bool is_open_ = false;
  std::vector<protocol::WorkDoneProgress> held_;
};

}  // namespace

void with_progress(Client& client, const std::string& root, const engine::Progress& progress,
                   const std::function<void()>& work) {
  const std::string token = "headwater:" + root;
  const auto bar = std::make_shared<ProgressBar>(client, token);
  bar->send(
      {.kind = "begin", .title = "Analysing", .message = std::string(file_name(root)), .percentage = 0});
  client.ask("window/workDoneProgress/create", protocol::WorkDoneProgressCreateParams{token},
             [bar] { bar->open(); });
  {
    const std::jthread reporter([&](const std::stop_token& stop) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any never;
      while (
          !never.wait_for(lock, stop, std::chrono::milliseconds(200), [&] { return stop.stop_requested(); }))
        bar->send({.kind = "report",
                   .percentage = std::min<std::size_t>(100, 100 * progress.done / (progress.total + 1))});
    });
    work();
  }
  bar->send({.kind = "end"});
}

}  // namespace headwater::lsp
