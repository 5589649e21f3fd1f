#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>

namespace headwater {

/// Streams one JSON object or array, followed by a line break, without holding the document in memory.
/// The output is always well-formed UTF-8, shows holes as `__unknown__`, and may stand in an HTML `<script>`.
class JsonWriter {
 public:
  /// Containers nested no deeper than `spread_depth` get a line for each member. Deeper ones stay on one
  /// line.
  JsonWriter(std::ostream& out, std::size_t spread_depth) : out_(out), spread_depth_(spread_depth) {}

  /// `write_members` writes pairs of a key and a value.
  void object(const auto& write_members) {
    open('{');
    write_members();
    close('}');
  }
  void array(const auto& write_items) {
    open('[');
    write_items();
    close(']');
  }
  /// An array with what `write_item` writes for each of `items`.
  void array_of(const auto& items, const auto& write_item) {
    array([&] {
      for (const auto& item : items) write_item(item);
    });
  }
  /// An array with an object for each of `items`.
  void objects_of(const auto& items, const auto& write_members) {
    array_of(items, [&](const auto& item) { object([&] { write_members(item); }); });
  }

  JsonWriter& key(std::string_view name);
  void string(std::string_view text);
  /// Null for empty text.
  void string_or_null(std::string_view text);
  void number(std::size_t value);
  void boolean(bool value);
  void null();

  /// Writes nothing for empty text.
  void optional_member(std::string_view name, std::string_view text);

 private:
  void open(char bracket);
  void close(char bracket);
  void begin_value();
  void break_line();
  void append_escaped(std::string_view text);

  std::ostream& out_;
  std::size_t spread_depth_;
  std::string buffer_;
  std::size_t depth_ = 0;
  bool is_first_ = true;
  bool follows_key_ = false;
};

}  // namespace headwater
