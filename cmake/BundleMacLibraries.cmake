# Run at install time, for `program`. conda-forge's libraries are named by `@rpath`, so plain copies of them work.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^/usr/lib/" "^/System/")
set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH "${library}" library)
  file(MAKE_DIRECTORY "${prefix}/lib/headwater")
  file(COPY_FILE "${library}" "${prefix}/lib/headwater/${name}")
endforeach()
# Installing has changed the program, and a Mac with an Arm processor runs none whose signature is out of date.
execute_process(COMMAND codesign --force --sign - "${prefix}/bin/headwater" COMMAND_ERROR_IS_FATAL ANY)
