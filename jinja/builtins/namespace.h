#pragma once

#include <cstdint>
#include <string>

#include "jinja/object.h"

namespace headwater::jinja {

class Interpreter;

/// What `namespace()` gives: the only thing whose attributes a template can set.
class Namespace final : public Object {
 public:
  explicit Namespace(Dict members) : members_(std::move(members)) {}

  std::string_view type_name() const override { return "Namespace"; }
  std::string repr() const override;
  Value attribute(Name name) const override;
  void discard_contents() override { members_ = {}; }

  const Dict& members() const { return members_; }
  void set(Interpreter& interpreter, Name name, Value value);

 private:
  Dict members_;
  std::uint64_t birth_ = next_birth();
};

}  // namespace headwater::jinja
