#pragma once

#include <string>
#include <string_view>

#include "parser/ast_expr.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// What the printers of default names share. `Style` adds `print` for an expression and for an `OrderItem`.
template <typename Style>
class Printer {
 public:
  std::string text_of(const ast::Expr& expr) {
    put(&expr);
    return std::move(text_);
  }

 protected:
  /// Appends text, names, expressions and lists of them.
  template <typename... Parts>
  void put(const Parts&... parts) {
    (append(parts), ...);
  }

  template <typename T>
  void put_list(ast::List<T> items, std::string_view separator) {
    for (const T& item : items) put(&item == items.data() ? std::string_view() : separator, item);
  }

  void put_written(const ast::Expr& expr) { put(expr.span.in(context_.text)); }

  void put_frame(const ast::Window& window) {
    put(window.frame == ast::FrameUnit::kRows    ? "ROWS"
        : window.frame == ast::FrameUnit::kRange ? "RANGE"
                                                 : "GROUPS");
    put(" BETWEEN ", window.frame_start, " AND ", window.frame_end);
  }

  const Context& context() const { return context_; }
  /// Puts a space between the parts of a window.
  void separate() { put(text_.ends_with('(') ? "" : " "); }

 private:
  friend Style;
  explicit Printer(const Context& context) : context_(context) {}

  void append(std::string_view text) { text_ += text; }
  void append(Name name) { text_ += name.text(); }
  void append(const ast::Expr* expr) { static_cast<Style*>(this)->print(*expr); }
  void append(const ast::OrderItem& item) { static_cast<Style*>(this)->print(item); }
  void append(const ast::Named& named) {
    put(named.name.name, named.name.empty() ? "" : " := ", named.value);
  }

  void append(const ast::FrameBound& bound) {
    if (bound.kind == ast::BoundKind::kCurrentRow) return put("CURRENT ROW");
    if (bound.offset == nullptr) {
      put("UNBOUNDED");
    } else {
      put(bound.offset);
    }
    put(bound.kind == ast::BoundKind::kPreceding ? " PRECEDING" : " FOLLOWING");
  }

  template <typename T>
  void append(ast::List<T> items) {
    put_list(items, ", ");
  }

  const Context& context_;
  std::string text_;
};

}  // namespace headwater::semantic::binder
