# Writes OUTPUT, a C++ file that holds the text of FILES. Run by headwater_embed.
file(WRITE "${OUTPUT}" "#include \"base/embedded_file.h\"\nnamespace headwater::${LAYER} {\n"
                       "std::span<const EmbeddedFile> embedded_files() {\n"
                       "using namespace std::string_view_literals;\nstatic constexpr EmbeddedFile kFiles[] = {\n")
foreach(path IN LISTS FILES)
  file(READ "${path}" text)
  file(APPEND "${OUTPUT}" "{\"${path}\"sv, R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(APPEND "${OUTPUT}" "};\nreturn kFiles;\n}\n}\n")
