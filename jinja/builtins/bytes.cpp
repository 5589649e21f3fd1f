// `str.encode`, and as much of Python's `bytes` as a template can use.

#include <optional>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "jinja/builtins/builtins.h"
#include "jinja/values/budget.h"
#include "jinja/values/print.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

/// The greatest character of an encoding that has one byte for each, and nothing for UTF-8.
std::optional<char32_t> limit_of_encoding(const Call& call) {
  std::string name = to_lower(call.string_or(0, "encoding", "utf-8"));
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  if (name == "ascii" || name == "usascii") return 0x7F;
  if (name == "latin1" || name == "iso88591") return 0xFF;
  if (name != "utf8") fail_unknown(UnknownReason::kUnsupported);
  return std::nullopt;
}

/// What stands for a character or byte that the encoding lacks.
std::string_view stand_in(const Call& call, std::string_view replacement) {
  const std::string_view errors = call.string_or(1, "errors", "strict");
  if (errors == "strict")
    fail(formatted("the text is not valid in `{}`", call.string_or(0, "encoding", "utf-8")));
  if (errors != "ignore" && errors != "replace") fail_unknown(UnknownReason::kUnsupported);
  return errors == "ignore" ? "" : replacement;
}

class Bytes final : public Object {
 public:
  explicit Bytes(std::string bytes) : bytes_(std::move(bytes)) { spend_on_bytes(bytes_.size()); }

  std::string_view type_name() const override { return "bytes"; }
  bool truthy() const override { return !bytes_.empty(); }
  bool equals(const Value& other) const override {
    return other.as<Bytes>() != nullptr && other.as<Bytes>()->bytes_ == bytes_;
  }
  Native method(Name name) const override {
    return name == "decode" ? decode : name == "hex" ? hex : nullptr;
  }
  Value item(const Value& key) const override { return key.is_int() ? get_item(items(), key) : Value(); }

  Value items() const override {
    check_item_count(bytes_.size());
    std::vector<Value> numbers;
    for (const char byte : bytes_) numbers.emplace_back(static_cast<unsigned char>(byte));
    return Value::list(std::move(numbers));
  }

  std::string repr() const override {
    std::string as_characters;
    for (const char byte : bytes_) append_character(as_characters, static_cast<unsigned char>(byte));
    return "b" + ascii_escaped(string_repr(as_characters));
  }

 private:
  static Value decode(const Call& call) {
    const std::string& bytes = call.receiver<Bytes>().bytes_;
    const std::optional<char32_t> limit = limit_of_encoding(call);
    if (!limit && !find_invalid_utf8(bytes)) return bytes;
    std::string text;
    for (const char byte : bytes) {
      if (static_cast<unsigned char>(byte) <= limit.value_or(0x7F)) {
        append_character(text, static_cast<unsigned char>(byte));
      } else {
        text += stand_in(call, "\uFFFD");
      }
    }
    check_string_size(text.size());
    return text;
  }

  static Value hex(const Call& call) {
    const std::string& bytes = call.receiver<Bytes>().bytes_;
    check_string_size(bytes.size() * 2);
    spend(bytes.size());
    std::string digits;
    for (const char byte : bytes) digits += formatted("{:02x}", static_cast<unsigned char>(byte));
    return digits;
  }

  std::string bytes_;
};

Value encode(const Call& call) {
  const std::optional<char32_t> limit = limit_of_encoding(call);
  if (!limit) return Value::make<Bytes>(call.self.str());
  std::string bytes;
  for (std::string_view rest = call.self.as_string(); !rest.empty();) {
    const char32_t character = pop_front(rest);
    bytes +=
        character <= *limit ? std::string(1, static_cast<char>(character)) : std::string(stand_in(call, "?"));
  }
  return Value::make<Bytes>(std::move(bytes));
}

}  // namespace

void add_encoding_methods(BuiltinTable& table) { table.add(Needs::kText, {{"encode", encode}}); }

}  // namespace headwater::jinja
