# Writes OUTPUT, a header that names the tokens and rules in INTERP (the ANTLR tool's summary of the grammar),
# so that the lexer and the lowering need no ANTLR header.
file(READ "${INTERP}" summary)
string(REPLACE "\r" "" summary "${summary}")
string(REGEX MATCH "token symbolic names:\nnull\n(.*)\n\nrule names:\n(.*)\n\n\natn:" found "${summary}")
string(REPLACE "\n" ";" tokens "NONE\n${CMAKE_MATCH_1}")
string(REPLACE "\n" ";" rules "${CMAKE_MATCH_2}")
list(LENGTH tokens token_count)
set(symbols ${tokens} ${rules})
list(JOIN symbols ",\n" enumerators)
list(JOIN symbols "\",\n\"" names)
file(
  WRITE "${OUTPUT}"
  "#pragma once\n#include <cstddef>\n#include <cstdint>\n#include <string_view>\nnamespace headwater::parser {\n"
  "namespace sym {\nenum Symbol : std::uint16_t {\n${enumerators}\n};\n}\nusing sym::Symbol;\n"
  "inline constexpr std::size_t kTokenCount = ${token_count};\n"
  "inline constexpr std::string_view kSymbolNames[] = {\n\"${names}\"\n};\n}\n")
