#include "jinja/value.h"

#include <algorithm>

#include "jinja/object.h"
#include "jinja/values/budget.h"
#include "jinja/values/trace.h"

namespace headwater::jinja {
namespace {

struct LongString final : Shared {
  explicit LongString(std::string content, Trace origins = {})
      : text(std::move(content)), trace(std::move(origins)) {
    spend_on_bytes(text.size() + trace.pieces.size() * sizeof(Trace::Piece));
  }

  std::string text;
  Trace trace;
};

struct Container : Shared {
  std::uint64_t birth = 0;  ///< Zero for a private copy, whose original is older than any condition.
  Value original;           ///< Of a private copy that has not been looked into yet.
};

struct ListContainer final : Container {
  void discard_contents() override { items.clear(); }

  std::vector<Value> items;
};

struct DictContainer final : Container {
  void discard_contents() override { entries = {}; }

  Dict entries;
};

ListContainer* new_list(std::vector<Value> items) {
  spend_on_items(items.size());
  auto* const list = new ListContainer;
  list->birth = next_birth();
  list->items = std::move(items);
  return list;
}

DictContainer* new_dict(Dict entries) {
  spend(entries.size());
  auto* const dict = new DictContainer;
  dict->birth = next_birth();
  dict->entries = std::move(entries);
  return dict;
}

std::optional<UnknownReason> find_unknown(const Value& value, std::size_t depth) {
  if (const auto reason = value.unknown_reason()) return reason;
  if (value.is_object()) return value.as_object().unknown_part();
  if (value.is_list_or_tuple()) {
    check_value_depth(depth);
    spend_on_items(value.as_list().size());
    for (const Value& item : value.as_list()) {
      if (const auto reason = find_unknown(item, depth + 1)) return reason;
    }
  } else if (value.is_dict() || value.is_set()) {
    check_value_depth(depth);
    spend_on_items(value.as_dict().size());
    for (const Dict::Entry& entry : value.as_dict()) {
      if (const auto reason = find_unknown(entry.value, depth + 1)) return reason;
    }
    return value.as_dict().unknown_key();
  }
  return std::nullopt;
}

}  // namespace

std::uint64_t next_birth() {
  thread_local std::uint64_t clock = 0;
  return ++clock;
}

Value::Value(std::string_view text) {
  if (text.size() > kInlineBytes) {
    *this = adopting(Kind::kString, new LongString(std::string(text)));
  } else {
    data_.kind = Kind::kString;
    data_.flags = static_cast<std::uint8_t>(text.size());
    std::ranges::copy(text, data_.bytes.begin());
  }
  if (has_hole(text)) data_.flags |= kHoleFlag;
}

Value::Value(std::string text)
    : Value(text.size() > kInlineBytes ? traced(std::move(text), {}) : Value(std::string_view(text))) {}

Value Value::traced(std::string text, Trace trace) {
  Value value = adopting(Kind::kString, new LongString(std::move(text), std::move(trace)));
  if (has_hole(value.long_string())) value.data_.flags |= kHoleFlag;
  return value;
}

Value Value::list(std::vector<Value> items) { return adopting(Kind::kList, new_list(std::move(items))); }
Value Value::tuple(std::vector<Value> items) { return adopting(Kind::kTuple, new_list(std::move(items))); }
Value Value::dict() { return dict(Dict()); }
Value Value::dict(Dict entries) { return adopting(Kind::kDict, new_dict(std::move(entries))); }
Value Value::set(Dict members) { return adopting(Kind::kSet, new_dict(std::move(members))); }

Value Value::of(const Object& object) {
  object.references_.fetch_add(1, std::memory_order_relaxed);
  return adopting(Kind::kObject, &object);
}

void Value::release() noexcept {
  const Shared* const dying = shared();
  // A sole owner has nobody to race with, and is spared the locked instruction.
  if (dying->references_.load(std::memory_order_acquire) != 1 &&
      dying->references_.fetch_sub(1, std::memory_order_acq_rel) != 1)
    return;

  // A loop can nest lists without end, so those deep inside wait for the outermost one to free them.
  thread_local std::size_t depth = 0;
  thread_local const Shared* waiting = nullptr;
  if (depth == kMaxNesting) {
    dying->next_to_free_ = std::exchange(waiting, dying);
    return;
  }
  ++depth;
  delete dying;
  while (depth == 1 && waiting != nullptr) delete std::exchange(waiting, waiting->next_to_free_);
  --depth;
}

std::string_view Value::long_string() const { return static_cast<const LongString*>(shared())->text; }

const Trace* Value::trace() const {
  if (!is_string() || !is_shared()) return nullptr;
  const Trace& trace = static_cast<const LongString*>(shared())->trace;
  return trace.pieces.empty() ? nullptr : &trace;
}

Value Value::marked(Marker marker) const {
  Value result = *this;
  const unsigned size_and_hole = data_.flags & (kSizeMask | kHoleFlag);
  result.data_.flags =
      static_cast<std::uint8_t>(size_and_hole | static_cast<unsigned>(marker) << kMarkerShift);
  return result;
}

std::vector<Value>& Value::as_list() const {
  auto* const list = static_cast<ListContainer*>(shared());
  if (!list->original.is_undefined()) {
    const Value original = std::exchange(list->original, {});
    list->items.reserve(original.as_list().size());
    for (const Value& item : original.as_list()) list->items.push_back(item.private_copy());
  }
  return list->items;
}

Dict& Value::as_dict() const {
  auto* const dict = static_cast<DictContainer*>(shared());
  if (!dict->original.is_undefined()) {
    dict->entries = std::exchange(dict->original, {}).as_dict();
    for (Dict::Entry& entry : dict->entries.entries_) {
      if (entry.value.data_.kind >= Kind::kList) entry.value = entry.value.private_copy();
    }
  }
  return dict->entries;
}

const Dict& Value::peek_dict() const {
  const auto* const dict = static_cast<const DictContainer*>(shared());
  return dict->original.is_undefined() ? dict->entries : dict->original.peek_dict();
}

Object& Value::as_object() const { return *static_cast<Object*>(shared()); }

std::uint64_t Value::birth() const { return static_cast<const Container*>(shared())->birth; }

Value Value::private_copy() const {
  Container* copy = nullptr;
  if (is_list_or_tuple()) {
    copy = new ListContainer;
  } else if (is_dict() || is_set()) {
    copy = new DictContainer;
  } else {
    return *this;
  }
  copy->original = *this;
  return adopting(data_.kind, copy);
}

UnknownReason Value::find_reason() const {
  if (is_string()) return *hole_at(as_string().substr(find_hole(as_string())));
  return is_shared() ? *shared()->forgotten_ : static_cast<UnknownReason>(as_int());
}

std::optional<UnknownReason> Value::unknown_within() const { return find_unknown(*this, 0); }

bool Value::truthy() const {
  switch (kind()) {
    case Kind::kUndefined:
    case Kind::kNone: return false;
    case Kind::kBool:
    case Kind::kInt: return as_int() != 0;
    case Kind::kFloat: return as_float() != 0;
    case Kind::kString: return !as_string().empty();
    case Kind::kList:
    case Kind::kTuple: return !as_list().empty();
    case Kind::kDict:
    case Kind::kSet: return !peek_dict().empty();
    case Kind::kObject: return as_object().truthy();
    case Kind::kUnknown:
    case Kind::kMacro: break;
  }
  return true;
}

std::string_view Value::type_name() const {
  static constexpr std::array<std::string_view, 12> kNames = {"Undefined", "NoneType", "bool",  "int",
                                                              "float",     "unknown",  "Macro", "str",
                                                              "list",      "tuple",    "dict",  "set"};
  return is_object() ? as_object().type_name() : kNames.at(static_cast<std::size_t>(kind()));
}

bool Value::is_same(const Value& other) const {
  return data_.kind == other.data_.kind && data_.flags == other.data_.flags &&
         data_.bytes == other.data_.bytes;
}

}  // namespace headwater::jinja
