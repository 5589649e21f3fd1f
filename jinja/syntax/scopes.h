#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "base/hash.h"
#include "jinja/syntax/tree.h"

namespace headwater::jinja {

/// Gives variables their slots while a template is parsed. A function, a loop's body, a `with` and a captured
/// block are scopes; an `if` is not.
class Scopes {
 public:
  void open_function(Function& function);
  void open_block();
  /// Closes the innermost scope of either kind.
  SlotRange close();

  /// The name's slot in the innermost scope.
  Slot assign(Name name);
  /// Notes a use, which `resolve` completes: a macro sees what is assigned after its definition.
  void use(VariableExpr& variable);
  void resolve(Tree& tree);

 private:
  using ScopeId = std::uint32_t;
  static constexpr ScopeId kNoScope = ~ScopeId{0};

  struct Scope {
    ScopeId parent;
    Function* function;
    Slot first_slot;
  };
  struct Binding {
    ScopeId scope;
    Name name;

    bool operator==(const Binding&) const = default;
  };
  struct BindingHash {
    std::size_t operator()(Binding binding) const { return combine(binding.name.hash(), binding.scope); }
  };
  struct Use {
    ScopeId scope;
    VariableExpr* variable;
  };

  void open(Function& function);

  std::vector<Scope> scopes_;
  ScopeId current_ = kNoScope;
  std::unordered_map<Binding, Slot, BindingHash> slots_;
  std::vector<Use> uses_;
};

}  // namespace headwater::jinja
