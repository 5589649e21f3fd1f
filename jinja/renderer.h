#pragma once

#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/name.h"
#include "base/source_map.h"
#include "jinja/error.h"
#include "jinja/object.h"
#include "jinja/template.h"
#include "jinja/value.h"

namespace headwater::jinja {

class Interpreter;
struct Route;

/// Gives templates their global names.
class Host {
 public:
  virtual ~Host() = default;

  /// Asked at every use of a name that the template has not assigned; `within` is the macro that uses it, or
  /// null. Undefined leaves the name to the language: `range`, `dict`, `namespace`, `cycler` and `joiner`.
  /// `return` is the language's in any case.
  virtual Value global(Name name, const Macro* within) = 0;
  /// A hint for the error about an undefined global name, such as "did you mean `ref`?".
  virtual std::string help_for_undefined(Name /*name*/, const Macro* /*within*/) { return {}; }
  /// A hint for the error of a lenient rendering that uses a member of `none`.
  virtual std::string help_for_member_of_none() { return {}; }
  /// What `datetime.now()` reads, in seconds since 1970.
  virtual std::int64_t now() { return 0; }
};

struct RenderOptions {
  bool source_map = true;
  /// An attribute, item or call of an undefined value is undefined, not an error, as when dbt parses.
  /// That does not hold for the value that a macro gets when it looks into `none`.
  bool lenient_undefined = false;
  /// The way to take where a block hangs on something unknown. With none, such a block prints a hole.
  Route* route = nullptr;
};

struct Rendering {
  std::string text;  ///< After an error, as far as it got.
  SourceMap map;
  std::optional<Error> error;
  /// The blocks that printed a hole for that reason, for a `Route` to follow.
  std::vector<Location> forks;
};

/// Runs templates, on one thread. It is cheap to make, and its limits count over its whole life: use one for
/// each model. The macros that it has run must outlive it. The values that it gives must not: it empties the
/// containers that a template put other containers into, since those may hold themselves.
class Renderer {
 public:
  explicit Renderer(Host& host, RenderOptions options = {});
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  // These never throw. A callable may use them too, in the middle of another rendering.

  Rendering render(const Template& source);
  /// Renders as dbt does in YAML: a lone `{{ }}` keeps its value, and `as_bool`, `as_number` and `as_native`
  /// read text as a Python literal. Anything else gives a string.
  std::expected<Value, Error> evaluate(const Template& source);
  std::expected<Value, Error> try_call(const Value& callable, const Arguments& arguments = {});

  // These are for callables, and pass a failure on as `fail` does.

  Value call(const Value& callable, const Arguments& arguments = {});
  /// The text of another template, as a string.
  Value expand(const Template& source);

  /// Set while running code that may not run at all, since an unknown condition or iterable guards it. Such
  /// code is run so that the host sees its calls; its output and its errors are dropped.
  std::optional<UnknownReason> unknown_condition() const;
  /// The call that is being made, in the outermost template: for a call in a macro, the call that led there.
  Location call_site() const;
  /// The call that is being made, where it is written.
  Location innermost_call_site() const;
  /// Null outside macros.
  const Macro* current_macro() const;
  Host& host() const;

  Interpreter& interpreter() const { return *interpreter_; }

 private:
  std::unique_ptr<Interpreter> interpreter_;
};

}  // namespace headwater::jinja
