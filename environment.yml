# The toolchain and the libraries. `./dev` installs them, and again whenever this list changes.
name: headwater
channels:
  - conda-forge
dependencies:
  # Compiler and linker. gxx supplies libstdc++, and the old sysroot lets the program run on glibc 2.28.
  # On other machines than Linux on x86-64, tools/machines.py replaces the lines with a mark.
  - clangxx=22.1.0
  - clang-tools=22.1.0
  - compiler-rt=22.1.0
  - lld=22.1.6
  - gxx=14.4.0 # [linux64]
  - sysroot_linux-64=2.28 # [linux64]
  # Build tools
  - antlr=4.13.2
  - ccache=4.14
  - cmake=4.4.4
  - ninja=1.13.2
  # Libraries
  - antlr-cpp-runtime=4.13.1
  - cli11=2.7.2
  - doctest=2.5.2
  - libutf8proc=2.11.3
  - mimalloc=3.4.1
  - nlohmann_json=3.12.0
  - pcre2=10.47
  - quickjs=2025.09.13
  - tbb-devel=2023.1.0
  - utfcpp=4.09
  - xxhash=0.8.3
  - yaml-cpp-static=0.8.0
