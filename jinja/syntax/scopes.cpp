#include "jinja/syntax/scopes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/spelling.h"

namespace headwater::jinja {

void Scopes::open(Function& function) {
  scopes_.push_back({current_, &function, function.slot_count});
  current_ = static_cast<ScopeId>(scopes_.size() - 1);
}

void Scopes::open_function(Function& function) {
  if (current_ != kNoScope) scopes_[current_].function->is_captured = true;
  open(function);
}

void Scopes::open_block() { open(*scopes_[current_].function); }

SlotRange Scopes::close() {
  const Scope& scope = scopes_[current_];
  current_ = scope.parent;
  return {scope.first_slot, scope.function->slot_count};
}

Slot Scopes::assign(Name name) {
  Slot& slot_count = scopes_[current_].function->slot_count;
  const auto [binding, is_new] = slots_.try_emplace({current_, name}, slot_count);
  if (is_new) ++slot_count;
  return binding->second;
}

void Scopes::use(VariableExpr& variable) {
  static constexpr std::array<std::string_view, Function::kFirstParameterSlot> kImplicit = {
      "caller", "varargs", "kwargs"};
  uses_.push_back({current_, &variable});
  const auto slot = static_cast<Slot>(std::ranges::find(kImplicit, variable.name.text()) - kImplicit.begin());
  if (slot == kImplicit.size()) return;
  // Every macro around the mention takes the argument, unless it has given the name another meaning.
  for (ScopeId id = current_; scopes_[id].parent != kNoScope; id = scopes_[id].parent) {
    Function* const function = scopes_[id].function;
    const bool is_function = function != scopes_[scopes_[id].parent].function;
    if (is_function && slots_.try_emplace({id, variable.name}, slot).second) function->takes.at(slot) = true;
  }
}

void Scopes::resolve(Tree& tree) {
  if (slots_.empty()) return;
  std::vector<Name> names;
  names.reserve(slots_.size());
  for (const auto& [binding, slot] : slots_) names.push_back(binding.name);
  tree.assigned_names = tree.arena.copy(names);

  std::vector<VariableExpr::Candidate> candidates;
  for (const Use& use : uses_) {
    candidates.clear();
    std::uint32_t frames_out = 0;
    const Function* function = scopes_[use.scope].function;
    for (ScopeId id = use.scope; id != kNoScope; id = scopes_[id].parent) {
      if (std::exchange(function, scopes_[id].function) != scopes_[id].function) ++frames_out;
      if (const auto found = slots_.find({id, use.variable->name}); found != slots_.end())
        candidates.push_back({frames_out, found->second});
    }
    use.variable->candidates = tree.arena.copy(candidates);
  }
}

std::string help_for_variable(const Tree& tree, const VariableExpr& variable) {
  if (variable.name == "loop") return "it exists only in the body of a `for`";
  if (std::ranges::contains(tree.assigned_names, variable.name))
    return "what is set inside a loop or a block ends with it; a `namespace()` can carry a value out";
  SpellingSuggester suggester(variable.name.text());
  for (const Name name : tree.assigned_names) suggester.offer(name.text());
  return suggester.help();
}

}  // namespace headwater::jinja
