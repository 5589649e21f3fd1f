#include "jinja/run/interpreter.h"

#include <algorithm>
#include <atomic>

#include "jinja/run/native.h"

namespace headwater::jinja {
namespace {

std::uint64_t next_rendering() {
  static std::atomic<std::uint64_t> count = 0;
  return count.fetch_add(1, std::memory_order_relaxed) + 1;
}

}  // namespace

Interpreter::~Interpreter() {
  for (const auto& environment : environments_) std::ranges::fill(environment->slots, Value());
  for (const Value& container : changed_containers_) container.discard_contents();
}

void Interpreter::note_insertion(const Value& container, const Value& item) {
  if (item.may_hold_values() &&
      (changed_containers_.empty() || !changed_containers_.back().is_same(container)))
    changed_containers_.push_back(container);
}

template <typename Work>
std::optional<Error> Interpreter::guarded(Work work) {
  // The thread's counter is this renderer's from its outermost entry on.
  std::optional<Override<std::int64_t>> budget;
  if (!is_running_) budget.emplace(steps_left, steps_left_);
  const Override running(is_running_, true);
  std::optional<Error> failure;
  try {
    work();
  } catch (Error& error) {
    failure = std::move(error);
  } catch (const Leave&) {
    failure = Error{.message = "`return` is not inside a macro"};
  }
  steps_left_ = steps_left;
  return failure;
}

void Interpreter::run_template(const Template& source, Output& output) {
  if (const Error* const error = source.error()) throw Error(*error);
  run_function({&source.tree(), source.tree().root}, {}, output);
}

Rendering Interpreter::render(const Template& source) {
  const Override root(root_, &source.tree());
  const Override rendering(rendering_, options_.source_map ? next_rendering() : 0);
  const Override native(is_native_, false);
  Output output = new_output();
  std::optional<Error> error = guarded([&] { run_template(source, output); });
  SourceMap map = output.map(source.source());
  return {output.take_text(), std::move(map), std::move(error), std::exchange(forks_, {})};
}

std::expected<Value, Error> Interpreter::evaluate_natively(const Template& source) {
  const Override root(root_, &source.tree());
  const Override rendering(rendering_, 0);
  const Override native(is_native_, true);
  Value result;
  std::optional<Error> error = guarded([&] {
    std::vector<Value> printed;
    Output output = new_output();
    output.list_in(printed);
    run_template(source, output);
    result = printed.size() == 1 ? native_value(printed.front()) : output.take_value();
  });
  if (!error) return result;
  if (!error->location.file) error->location = source.source();
  return std::unexpected(std::move(*error));
}

std::expected<Value, Error> Interpreter::try_call(const Value& callable, const Arguments& arguments) {
  Value result;
  std::optional<Error> error = guarded([&] { result = call(callable, arguments); });
  if (error) return std::unexpected(std::move(*error));
  return result;
}

Value Interpreter::expand(const Template& source) {
  const Override native(is_native_, false);
  Output output = new_output();
  try {
    run_template(source, output);
  } catch (Error& error) {
    error.calls.push_back({Name(), innermost_call_site()});
    throw;
  }
  return output.take_value();
}

Location Interpreter::call_site() const {
  if (frame_ == nullptr || root_ == nullptr) return innermost_call_site();
  return {root_->source.file, outermost_span(at_)};
}

Location Interpreter::innermost_call_site() const {
  return frame_ == nullptr ? Location() : Location{frame_->code.tree->source.file, at_};
}

Place Interpreter::place_of(Span span, bool is_literal) const {
  if (frame_->code.tree == root_) return {.source = span, .is_literal = is_literal};
  if (frame_->code.macro == nullptr) return {.source = frame_->outermost_call};
  return {frame_->outermost_call, span, frame_->code.macro, false, is_literal};
}

Renderer::Renderer(Host& host, RenderOptions options)
    : interpreter_(std::make_unique<Interpreter>(*this, host, options)) {}
Renderer::~Renderer() = default;

Rendering Renderer::render(const Template& source) { return interpreter_->render(source); }
std::expected<Value, Error> Renderer::evaluate(const Template& source) {
  return interpreter_->evaluate_natively(source);
}
std::expected<Value, Error> Renderer::try_call(const Value& callable, const Arguments& arguments) {
  return interpreter_->try_call(callable, arguments);
}
Value Renderer::call(const Value& callable, const Arguments& arguments) {
  return interpreter_->call(callable, arguments);
}
Value Renderer::expand(const Template& source) { return interpreter_->expand(source); }
std::optional<UnknownReason> Renderer::unknown_condition() const { return interpreter_->unknown_condition(); }
Location Renderer::call_site() const { return interpreter_->call_site(); }
Location Renderer::innermost_call_site() const { return interpreter_->innermost_call_site(); }
const Macro* Renderer::current_macro() const { return interpreter_->current_macro(); }
Host& Renderer::host() const { return interpreter_->host(); }

}  // namespace headwater::jinja
