#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace headwater::semantic {

// The files in dialects/ are ours, so a mistake in one is a bug: it throws `std::logic_error`.
// docs/dialect-data.md describes them.

struct DataLine {
  std::string_view section;  ///< Between the brackets of the last heading.
  std::string_view text;     ///< Trimmed.
  bool indented = false;
};

/// The lines that are not blank, comments or headings.
std::vector<DataLine> data_lines(std::string_view text);

/// Reads the tokens of one line.
class Scanner {
 public:
  explicit Scanner(std::string_view line) : line_(line), rest_(line) {}

  /// What is still to read, without leading spaces.
  std::string_view rest();
  bool at_end() { return rest().empty(); }
  bool sees(std::string_view symbol) { return rest().starts_with(symbol); }
  bool take(std::string_view symbol);
  void expect(std::string_view symbol);

  /// Letters, digits and underscores; empty if none come next.
  std::string_view peek_word();
  bool take_word(std::string_view wanted);
  std::string_view word();
  /// A word, or any text between double quotes.
  std::string_view name();
  std::optional<int> take_number();
  int number();

  [[noreturn]] void fail(std::string_view why) const;

 private:
  std::string_view line_;
  std::string_view rest_;
};

}  // namespace headwater::semantic
