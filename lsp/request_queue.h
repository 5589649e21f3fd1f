#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>

#include "lsp/deep_thread.h"

namespace headwater::lsp {

/// Runs requests one after another on a thread of its own, so that the server goes on reading.
class RequestQueue {
 public:
  /// It is run even if it was cancelled, since every request gets a reply.
  using Work = std::function<void(const std::stop_token& cancelled)>;

  RequestQueue() : thread_([this] { run(); }) {}
  /// Cancels what is left.
  ~RequestQueue();

  void push(std::string id, Work work);
  void cancel(const std::string& id);
  void wait_until_empty();

 private:
  struct Entry {
    std::string id;
    Work work;
    std::stop_source cancellation;
  };

  void run();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Entry> entries_;  ///< The first one is running.
  bool is_closed_ = false;
  DeepThread thread_;
};

}  // namespace headwater::lsp
