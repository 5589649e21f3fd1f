#pragma once

#include <condition_variable>
#include <deque>
#include <expected>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>

#include "lsp/transport.h"

namespace headwater::lsp {

/// Hands messages from the thread that reads them to the one that handles them, in order.
class Inbox {
 public:
  using Message = std::expected<Json, RequestError>;

  void push(Message message) {
    const std::scoped_lock lock(mutex_);
    messages_.push_back(std::move(message));
    changed_.notify_one();
  }

  /// No more will come.
  void close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    changed_.notify_one();
  }

  /// Waits for the next. Nothing once it is closed and empty.
  std::optional<Message> pop() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closed_ || !messages_.empty(); });
    if (messages_.empty()) return std::nullopt;
    std::optional<Message> message(std::in_place, std::move(messages_.front()));
    messages_.pop_front();
    return message;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Message> messages_;
  bool is_closed_ = false;
};

}  // namespace headwater::lsp
