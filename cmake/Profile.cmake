# Profile-guided optimisation. `./dev profile` counts how often each branch is taken, and keeps that in profile.tar.xz.
# A function that has changed since is compiled as if there were no profile, so an old one only costs some speed.
if(HEADWATER_PROFILE)
  set(archive "${CMAKE_CURRENT_LIST_DIR}/profile.tar.xz")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${archive}")
  # The build only notices a new profile by a new path.
  file(MD5 "${archive}" version)
  set(folder "${PROJECT_BINARY_DIR}/profile-${version}")
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${folder}")
  add_compile_options("-fprofile-use=${folder}/headwater.profdata" -Wno-backend-plugin)
endif()
if(HEADWATER_PROFILE OR CMAKE_CXX_FLAGS MATCHES "-fprofile-generate")
  # Or the profile would know a private function by the path of its file, which differs between checkouts.
  add_compile_options("SHELL:-mllvm -static-func-full-module-prefix=false")
endif()
