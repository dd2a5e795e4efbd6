cmake_minimum_required(VERSION 3.25)

# The runtime reaches Go code as bitcode, so clang must match the LLVM that lowgo links.
if(NOT CMAKE_CXX_COMPILER)
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
project(lowgo VERSION 0.1.0 LANGUAGES C CXX ASM)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
add_link_options(-fuse-ld=lld)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

add_subdirectory(compiler)
add_subdirectory(runtime)

# lowgo looks for the standard library here before it tries $GOROOT and the PATH.
set(LOWGO_GOROOT "" CACHE PATH "The Go 1.26 distribution")
find_program(GO go)
if(GO AND NOT LOWGO_GOROOT)
  execute_process(COMMAND ${GO} env GOVERSION GOROOT OUTPUT_VARIABLE settings OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(settings MATCHES "^go1\\.26[^\n]*\n(.*)")
    set(LOWGO_GOROOT ${CMAKE_MATCH_1})
  endif()
endif()
if(LOWGO_GOROOT)
  file(CREATE_LINK ${LOWGO_GOROOT} ${PROJECT_BINARY_DIR}/lib/lowgo/goroot SYMBOLIC)
endif()

add_custom_target(lowgo-toolchain)
add_dependencies(lowgo-toolchain lowgo lowgo-runtime)

add_subdirectory(test)

include(cmake/Install.cmake)
