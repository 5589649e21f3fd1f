#pragma once

#include <chrono>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "project/json.h"

namespace headwater::dataform {

/// Why a script stopped.
struct ScriptError {
  std::string message;
  std::string stack;  ///< A line for each call, the innermost first, with its `path:line:column`.
  bool is_limit = false;
};

/// QuickJS with our implementation of Dataform's API, which lies in `api/`. Scripts get no file, network,
/// process or real clock. One thread uses it.
class Sandbox {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{512} << 20U;
  /// Of one call. A step is a jump or a call in the script, so that this limit is the same on any machine.
  static constexpr std::size_t kMaxSteps = 20'000'000;
  /// The same, for a script whose steps are slow.
  static constexpr std::chrono::seconds kMaxTime{5};

  /// Gives the text of a module by its path, or nothing.
  using Modules = std::function<std::optional<std::string>(const std::string&)>;

  explicit Sandbox(Modules modules);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// Calls one of the API's entries with a list of arguments.
  std::expected<project::JsonPtr, ScriptError> call(std::string_view entry, const project::Json& arguments);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace headwater::dataform
