# `cmake --install` puts the program in bin/, and the shared libraries that a system may lack in lib/headwater/.
# The result can be moved anywhere.
install(TARGETS headwater RUNTIME DESTINATION bin)
install(FILES LICENSE NOTICE DESTINATION share/doc/headwater)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  install(CODE "set(program \"$<TARGET_FILE:headwater>\")
                set(CMAKE_OBJDUMP \"${CMAKE_OBJDUMP}\")
                set(CMAKE_STRIP \"${CMAKE_STRIP}\")")
  install(SCRIPT "${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake")
elseif(APPLE)
  set_target_properties(headwater PROPERTIES INSTALL_RPATH "@loader_path/../lib/headwater")
  install(CODE "set(program \"$<TARGET_FILE:headwater>\")")
  install(SCRIPT "${CMAKE_CURRENT_LIST_DIR}/BundleMacLibraries.cmake")
endif()
