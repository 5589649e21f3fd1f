# Run at install time, for `program`. A wheel cannot hold links, so each library is copied under the name it is loaded by.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread))\\.so" POST_EXCLUDE_REGEXES "^(/usr)?/lib")
set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(MAKE_DIRECTORY "${prefix}/lib/headwater")
  execute_process(COMMAND "${CMAKE_STRIP}" --strip-unneeded -o "${prefix}/lib/headwater/${name}" "${library}"
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(libraries)
  # In place of the toolchain's own path, which its compiler adds to all that it links.
  file(RPATH_SET FILE "${prefix}/bin/headwater" NEW_RPATH "$ORIGIN/../lib/headwater")
endif()
