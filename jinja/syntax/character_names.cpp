#include "jinja/syntax/character_names.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "base/text.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

struct Named {
  std::string_view name;
  char32_t character;
};

// clang-format off
constexpr auto kSigns = std::to_array<Named>({
    {"SPACE", 0x20}, {"EXCLAMATION MARK", 0x21}, {"QUOTATION MARK", 0x22}, {"NUMBER SIGN", 0x23},
    {"DOLLAR SIGN", 0x24}, {"PERCENT SIGN", 0x25}, {"AMPERSAND", 0x26}, {"APOSTROPHE", 0x27},
    {"LEFT PARENTHESIS", 0x28}, {"RIGHT PARENTHESIS", 0x29}, {"ASTERISK", 0x2A}, {"PLUS SIGN", 0x2B},
    {"COMMA", 0x2C}, {"HYPHEN-MINUS", 0x2D}, {"FULL STOP", 0x2E}, {"SOLIDUS", 0x2F}, {"DIGIT ZERO", 0x30},
    {"DIGIT ONE", 0x31}, {"DIGIT TWO", 0x32}, {"DIGIT THREE", 0x33}, {"DIGIT FOUR", 0x34},
    {"DIGIT FIVE", 0x35}, {"DIGIT SIX", 0x36}, {"DIGIT SEVEN", 0x37}, {"DIGIT EIGHT", 0x38},
    {"DIGIT NINE", 0x39}, {"COLON", 0x3A}, {"SEMICOLON", 0x3B}, {"LESS-THAN SIGN", 0x3C},
    {"EQUALS SIGN", 0x3D}, {"GREATER-THAN SIGN", 0x3E}, {"QUESTION MARK", 0x3F}, {"COMMERCIAL AT", 0x40},
    {"LEFT SQUARE BRACKET", 0x5B}, {"REVERSE SOLIDUS", 0x5C}, {"RIGHT SQUARE BRACKET", 0x5D},
    {"CIRCUMFLEX ACCENT", 0x5E}, {"LOW LINE", 0x5F}, {"GRAVE ACCENT", 0x60}, {"LEFT CURLY BRACKET", 0x7B},
    {"VERTICAL LINE", 0x7C}, {"RIGHT CURLY BRACKET", 0x7D}, {"TILDE", 0x7E}, {"NO-BREAK SPACE", 0xA0},
    {"INVERTED EXCLAMATION MARK", 0xA1}, {"CENT SIGN", 0xA2}, {"POUND SIGN", 0xA3}, {"YEN SIGN", 0xA5},
    {"SECTION SIGN", 0xA7}, {"COPYRIGHT SIGN", 0xA9}, {"LEFT-POINTING DOUBLE ANGLE QUOTATION MARK", 0xAB},
    {"NOT SIGN", 0xAC}, {"SOFT HYPHEN", 0xAD}, {"REGISTERED SIGN", 0xAE}, {"DEGREE SIGN", 0xB0},
    {"PLUS-MINUS SIGN", 0xB1}, {"SUPERSCRIPT TWO", 0xB2}, {"SUPERSCRIPT THREE", 0xB3}, {"MICRO SIGN", 0xB5},
    {"PILCROW SIGN", 0xB6}, {"MIDDLE DOT", 0xB7}, {"RIGHT-POINTING DOUBLE ANGLE QUOTATION MARK", 0xBB},
    {"VULGAR FRACTION ONE QUARTER", 0xBC}, {"VULGAR FRACTION ONE HALF", 0xBD},
    {"VULGAR FRACTION THREE QUARTERS", 0xBE}, {"INVERTED QUESTION MARK", 0xBF},
    {"MULTIPLICATION SIGN", 0xD7}, {"DIVISION SIGN", 0xF7}, {"LATIN SMALL LETTER SHARP S", 0xDF},
    {"EN SPACE", 0x2002}, {"EM SPACE", 0x2003}, {"THIN SPACE", 0x2009}, {"ZERO WIDTH SPACE", 0x200B},
    {"ZERO WIDTH NON-JOINER", 0x200C}, {"ZERO WIDTH JOINER", 0x200D}, {"NARROW NO-BREAK SPACE", 0x202F},
    {"ZERO WIDTH NO-BREAK SPACE", 0xFEFF}, {"HYPHEN", 0x2010}, {"NON-BREAKING HYPHEN", 0x2011},
    {"EN DASH", 0x2013}, {"EM DASH", 0x2014}, {"LEFT SINGLE QUOTATION MARK", 0x2018},
    {"RIGHT SINGLE QUOTATION MARK", 0x2019}, {"LEFT DOUBLE QUOTATION MARK", 0x201C},
    {"RIGHT DOUBLE QUOTATION MARK", 0x201D}, {"DAGGER", 0x2020}, {"BULLET", 0x2022},
    {"HORIZONTAL ELLIPSIS", 0x2026}, {"PER MILLE SIGN", 0x2030}, {"EURO SIGN", 0x20AC},
    {"INDIAN RUPEE SIGN", 0x20B9}, {"TRADE MARK SIGN", 0x2122}, {"LEFTWARDS ARROW", 0x2190},
    {"UPWARDS ARROW", 0x2191}, {"RIGHTWARDS ARROW", 0x2192}, {"DOWNWARDS ARROW", 0x2193},
    {"MINUS SIGN", 0x2212}, {"INFINITY", 0x221E}, {"ALMOST EQUAL TO", 0x2248}, {"NOT EQUAL TO", 0x2260},
    {"LESS-THAN OR EQUAL TO", 0x2264}, {"GREATER-THAN OR EQUAL TO", 0x2265}, {"CHECK MARK", 0x2713},
    {"BLACK STAR", 0x2605}, {"SNOWMAN", 0x2603}, {"REPLACEMENT CHARACTER", 0xFFFD}});
constexpr auto kAccents = std::to_array<Named>({
    {"GRAVE", 0x300}, {"ACUTE", 0x301}, {"CIRCUMFLEX", 0x302}, {"TILDE", 0x303}, {"MACRON", 0x304},
    {"BREVE", 0x306}, {"DIAERESIS", 0x308}, {"RING ABOVE", 0x30A}, {"CARON", 0x30C}, {"CEDILLA", 0x327},
    {"OGONEK", 0x328}});
// clang-format on

/// In the order of their code points. The dash stands for the final sigma.
constexpr std::string_view kGreekLetters =
    "ALPHA BETA GAMMA DELTA EPSILON ZETA ETA THETA IOTA KAPPA LAMDA MU NU XI OMICRON PI RHO - SIGMA TAU "
    "UPSILON PHI CHI PSI OMEGA";

bool append_named(std::string& text, std::span<const Named> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Named::name);
  if (found != table.end()) append_character(text, found->character);
  return found != table.end();
}

}  // namespace

std::optional<std::string> character_named(std::string_view name) {
  const std::string upper = to_upper(name);
  std::string text;
  if (append_named(text, kSigns, upper)) return text;

  // As in `LATIN SMALL LETTER E WITH ACUTE`.
  const std::vector<std::string_view> words = split(upper, ' ');
  if (words.size() < 4 || (words[1] != "SMALL" && words[1] != "CAPITAL") || words[2] != "LETTER")
    return std::nullopt;
  const std::vector<std::string_view> greek = split(kGreekLetters, ' ');
  if (const auto letter = std::ranges::find(greek, words[3]); words[0] == "GREEK" && letter != greek.end()) {
    append_character(text, U'α' + static_cast<char32_t>(letter - greek.begin()));
  } else if (words[0] == "LATIN" && words[3].size() == 1) {
    text = to_lower(words[3]);
  } else {
    return std::nullopt;
  }
  if (words[1] == "CAPITAL") text = uppercased(text);
  if (words.size() == 4) return text;
  if (words.size() == 5 || words[4] != "WITH" ||
      !append_named(text, kAccents, {words[5].begin(), words.back().end()}))
    return std::nullopt;
  return composed(text);
}

}  // namespace headwater::jinja
