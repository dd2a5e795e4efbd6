# LLVM is linked statically, with only the x86 target: loading the shared library would take longer than a
# small build does.
llvm_map_components_to_libnames(llvm_libraries X86 Passes Linker BitReader BitWriter)
add_library(lowgo-llvm INTERFACE)
target_link_libraries(lowgo-llvm INTERFACE ${llvm_libraries})
target_link_options(lowgo-llvm INTERFACE -no-pie LINKER:--as-needed,--gc-sections)

# Only the compiler is instrumented: the runtime has no C library to run a sanitizer on.
option(LOWGO_SANITIZE "Build the compiler with ASan, UBSan and libFuzzer's coverage" OFF)
if(LOWGO_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr -fno-sanitize-recover=all)
  target_compile_options(lowgo-llvm INTERFACE ${sanitizers} -O1 -gline-tables-only -fno-omit-frame-pointer)
  target_link_options(lowgo-llvm INTERFACE ${sanitizers})
  target_sources(lowgo-llvm INTERFACE ${PROJECT_SOURCE_DIR}/tools/fuzz/SanitizerOptions.cpp)
endif()

# Makes the library lowgo-FOLDER from the current folder's sources and the libraries it names.
function(lowgo_library)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/tool/[^/]*$")
  add_library(lowgo-${folder} STATIC ${sources})
  target_include_directories(lowgo-${folder} PUBLIC ${PROJECT_SOURCE_DIR}/compiler ${PROJECT_SOURCE_DIR}/runtime)
  target_include_directories(lowgo-${folder} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
  target_compile_options(lowgo-${folder} PUBLIC -fno-rtti)
  target_link_libraries(lowgo-${folder} PUBLIC ${ARGN} lowgo-llvm)
endfunction()

# In pipeline order: each folder depends only on those before it.
foreach(folder source diagnostics syntax types check ir lower escape walk codegen backend inspect packages driver)
  add_subdirectory(${folder})
endforeach()
