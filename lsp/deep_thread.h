#pragma once

#include <functional>
#include <memory>

namespace headwater::lsp {

/// A thread with as much stack as the engine's own, for work that parses and binds. It is joined when
/// destroyed.
class DeepThread {
 public:
  explicit DeepThread(std::function<void()> work);
  ~DeepThread();

 private:
  struct Handle;

  std::function<void()> work_;
  std::unique_ptr<Handle> handle_;
};

}  // namespace headwater::lsp
