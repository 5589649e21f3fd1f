#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "jinja/macro_file.h"
#include "jinja/renderer.h"

namespace headwater::jinja {

/// A host with some macros, dbt's `modules` and `set`, and:
/// - `unknown`, a value that only the warehouse could tell;
/// - `note(x)`, which adds to `notes`, with a `?` under an unknown condition;
/// - `table(name)`, an object that prints as its name and is tagged with it.
class Fixture final : public Host {
 public:
  explicit Fixture(std::string macros = {});

  Value global(Name name, const Macro* within) override;

  /// As the file `model.sql`.
  Rendering render(std::string text, RenderOptions options = {});

  std::vector<std::string> notes;

 private:
  std::deque<Macro> macros_;
  std::unordered_map<Name, Value> globals_;
};

}  // namespace headwater::jinja
