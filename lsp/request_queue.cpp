#include "lsp/request_queue.h"

namespace headwater::lsp {

RequestQueue::~RequestQueue() {
  const std::scoped_lock lock(mutex_);
  for (Entry& entry : entries_) entry.cancellation.request_stop();
  is_closed_ = true;
  changed_.notify_all();
}

void RequestQueue::push(std::string id, Work work) {
  const std::scoped_lock lock(mutex_);
  entries_.push_back({std::move(id), std::move(work)});
  changed_.notify_all();
}

void RequestQueue::cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  for (Entry& entry : entries_) {
    if (entry.id == id) entry.cancellation.request_stop();
  }
}

void RequestQueue::wait_until_empty() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return entries_.empty(); });
}

void RequestQueue::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_closed_ || !entries_.empty(); });
    if (entries_.empty()) return;
    const Entry& entry = entries_.front();
    lock.unlock();
    entry.work(entry.cancellation.get_token());
    lock.lock();
    entries_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace headwater::lsp
