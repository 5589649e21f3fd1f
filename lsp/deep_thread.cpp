#include "lsp/deep_thread.h"

#include <system_error>

#include "engine/task_graph.h"

#ifdef _WIN32
#include <thread>
#else
#include <pthread.h>
#endif

namespace headwater::lsp {

#ifdef _WIN32

// There the linker's /STACK sets the size for every thread.
struct DeepThread::Handle {
  std::jthread thread;
};

DeepThread::DeepThread(std::function<void()> work)
    : work_(std::move(work)), handle_(std::make_unique<Handle>(std::jthread(work_))) {}

DeepThread::~DeepThread() = default;

#else

struct DeepThread::Handle {
  pthread_t thread{};
};

DeepThread::DeepThread(std::function<void()> work)
    : work_(std::move(work)), handle_(std::make_unique<Handle>()) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, engine::kStackBytes);
  const auto run = [](void* self) -> void* {
    static_cast<DeepThread*>(self)->work_();
    return nullptr;
  };
  const int error = pthread_create(&handle_->thread, &attributes, run, this);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

DeepThread::~DeepThread() { pthread_join(handle_->thread, nullptr); }

#endif

}  // namespace headwater::lsp
