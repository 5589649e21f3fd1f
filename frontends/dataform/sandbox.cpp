#include "frontends/dataform/sandbox.h"

#include <quickjs/quickjs.h>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/format.h"
#include "frontends/kinds.h"

namespace headwater::dataform {
namespace {

/// QuickJS asks whether to stop after this many steps.
constexpr std::size_t kStepsPerPoll = 10'000;
constexpr std::size_t kStackBytes = std::size_t{2} << 20U;
/// Once this many calls have met a limit, the others get a small share of it. They likely run the same code.
constexpr std::size_t kMostFullRuns = 3;
constexpr std::size_t kSmallShare = 100;

/// Owns one reference.
class Value {
 public:
  Value(JSContext* context, JSValue value) : context_(context), value_(value) {}
  Value(const Value&) = delete;
  Value& operator=(const Value&) = delete;
  ~Value() { JS_FreeValue(context_, value_); }

  JSValue get() const { return value_; }
  bool is_exception() const { return JS_IsException(value_) != 0; }

 private:
  JSContext* context_;
  JSValue value_;
};

/// Empty for a value that cannot be turned into text.
std::string text_of(JSContext* context, JSValue value) {
  std::size_t size = 0;
  const char* const bytes = JS_ToCStringLen(context, &size, value);
  if (bytes == nullptr) {
    JS_FreeValue(context, JS_GetException(context));
    return "";
  }
  std::string text(bytes, size);
  JS_FreeCString(context, bytes);
  return text;
}

JSValue evaluate(JSContext* context, const std::string& code, const std::string& path) {
  return JS_Eval(context, code.c_str(), code.size(), path.c_str(), JS_EVAL_TYPE_GLOBAL);
}

}  // namespace

struct Sandbox::State {
  static State& of(JSContext* context) { return *static_cast<State*>(JS_GetContextOpaque(context)); }

  static JSValue host_evaluate(JSContext* context, JSValue /*self*/, int /*count*/, JSValue* arguments) {
    return evaluate(context, text_of(context, arguments[0]), text_of(context, arguments[1]));
  }

  static JSValue host_source(JSContext* context, JSValue /*self*/, int /*count*/, JSValue* arguments) {
    const std::optional<std::string> text = of(context).modules(text_of(context, arguments[0]));
    return text ? JS_NewStringLen(context, text->data(), text->size()) : JS_UNDEFINED;
  }

  static int should_stop(JSRuntime* /*runtime*/, void* opaque) {
    State& state = *static_cast<State*>(opaque);
    state.steps += kStepsPerPoll * (state.stops < kMostFullRuns ? 1 : kSmallShare);
    state.is_stopped = state.steps > kMaxSteps || std::chrono::steady_clock::now() > state.deadline;
    return state.is_stopped ? 1 : 0;
  }

  void begin_call() {
    steps = 0;
    is_stopped = false;
    deadline = std::chrono::steady_clock::now() + kMaxTime;
  }

  ScriptError take_error() {
    const Value thrown(context.get(), JS_GetException(context.get()));
    const bool has_stopped = is_stopped;
    stops += has_stopped ? 1 : 0;
    begin_call();  // Turning what was thrown into text may run more of the script.
    ScriptError error{text_of(context.get(), thrown.get())};
    if (JS_IsError(context.get(), thrown.get()) != 0)
      error.stack = text_of(
          context.get(), Value(context.get(), JS_GetPropertyStr(context.get(), thrown.get(), "stack")).get());
    // With no memory left, there is none for an error either.
    const bool is_out_of_memory =
        JS_IsNull(thrown.get()) != 0 || error.message.contains("InternalError: out of memory");
    if (has_stopped) error.message = "the script runs for too long";
    if (is_out_of_memory) error.message = formatted("the scripts need more than {} MiB", kMaxBytes >> 20U);
    error.is_limit = has_stopped || is_out_of_memory;
    JS_RunGC(runtime.get());
    return error;
  }

  Modules modules;
  std::unique_ptr<JSRuntime, decltype(&JS_FreeRuntime)> runtime{JS_NewRuntime(), JS_FreeRuntime};
  std::unique_ptr<JSContext, decltype(&JS_FreeContext)> context{JS_NewContext(runtime.get()), JS_FreeContext};
  Value host{context.get(), JS_NewObject(context.get())};
  std::size_t steps = 0;
  std::size_t stops = 0;
  bool is_stopped = false;
  std::chrono::steady_clock::time_point deadline;
};

Sandbox::Sandbox(Modules modules) : state_(std::make_unique<State>(std::move(modules))) {
  JSContext* const context = state_->context.get();
  JSRuntime* const runtime = state_->runtime.get();
  JS_SetContextOpaque(context, state_.get());
  JS_SetMemoryLimit(runtime, kMaxBytes);
  JS_SetMaxStackSize(runtime, kStackBytes);
  JS_SetInterruptHandler(runtime, State::should_stop, state_.get());
  JSValue host = state_->host.get();
  JS_SetPropertyStr(context, host, "evaluate", JS_NewCFunction(context, State::host_evaluate, "evaluate", 2));
  JS_SetPropertyStr(context, host, "source", JS_NewCFunction(context, State::host_source, "source", 1));
  for (const EmbeddedFile& file : frontends::embedded_files()) {
    if (!file.path.starts_with("dataform/api/")) continue;
    state_->begin_call();
    const Value function(context,
                         evaluate(context, formatted("(function (host) {{{}\n}})", file.text), "<api>"));
    if (function.is_exception() ||
        Value(context, JS_Call(context, function.get(), JS_UNDEFINED, 1, &host)).is_exception())
      throw std::logic_error(formatted("{}: {}", file.path, state_->take_error().message));
  }
}

Sandbox::~Sandbox() = default;

std::expected<project::JsonPtr, ScriptError> Sandbox::call(std::string_view entry,
                                                           const project::Json& arguments) {
  JSContext* const context = state_->context.get();
  state_->begin_call();
  const std::string request =
      project::Json::array({entry, arguments}).dump(-1, ' ', false, project::Json::error_handler_t::replace);
  const Value text(context, JS_NewStringLen(context, request.data(), request.size()));
  const Value enter(context, JS_GetPropertyStr(context, state_->host.get(), "enter"));
  JSValue argument = text.get();
  if (text.is_exception()) return std::unexpected(state_->take_error());
  const Value result(context, JS_Call(context, enter.get(), JS_UNDEFINED, 1, &argument));
  if (result.is_exception()) return std::unexpected(state_->take_error());
  project::Json answer = project::Json::parse(text_of(context, result.get()), nullptr, false);
  if (answer.is_discarded()) return std::unexpected(ScriptError{"the script gives text that is not Unicode"});
  return project::share(std::move(answer));
}

}  // namespace headwater::dataform
