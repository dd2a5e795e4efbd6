# The runtime is compiled to bitcode and finished by lowgo's own backend, so that its functions get the same
# prologues and frame tables as Go code. All that lowgo needs beside itself ends up in lib/lowgo:
#
#   runtime.o      the C++
#   support.o      the assembly, and LLVM libc's memory routines
#   fast-paths.bc  the external always_inline functions, which are inlined into Go code
#   seeded/        runtime.o and fast-paths.bc again, with the policy bound for --seed
#   go/            package runtime and the overlay on the standard library
set(home ${PROJECT_BINARY_DIR}/lib/lowgo)
file(MAKE_DIRECTORY ${home}/seeded)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/go ${home}/go SYMBOLIC)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
file(GLOB assembly CONFIGURE_DEPENDS */*.S)
if(NOT sources OR NOT assembly)
  add_custom_target(lowgo-runtime)
  return()
endif()

# -fexceptions, because LLVM deletes the landing pads around calls that it believes cannot unwind.
# No global analyses, because they let accesses cross a call that only has atomics: see backend/Ordering.h.
add_library(lowgo-runtime-bitcode OBJECT ${sources})
target_include_directories(lowgo-runtime-bitcode PRIVATE .)
target_compile_options(lowgo-runtime-bitcode PRIVATE
  --target=x86_64-unknown-linux-gnu -emit-llvm -O2 -g0 -march=x86-64-v2 -ffreestanding -fbuiltin -fexceptions -fignore-exceptions
  -fno-rtti -fno-pic -fsplit-stack
  -fno-omit-frame-pointer -mno-red-zone -fno-stack-protector -fno-threadsafe-statics -fno-strict-aliasing
  -fno-optimize-sibling-calls -ffp-contract=off -fno-math-errno -Wglobal-constructors -Wexit-time-destructors
  -mllvm -enable-global-analyses=false)

add_library(lowgo-runtime-assembly OBJECT ${assembly})
target_include_directories(lowgo-runtime-assembly PRIVATE .)
target_compile_options(lowgo-runtime-assembly PRIVATE -g0)
set_source_files_properties(debugger/Printers.S PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/debugger/printers.py)

find_library(LLVM_LIBC llvmlibc HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
set(memory_routines memmove memcmp bcmp memchr memmem strlen)
list(TRANSFORM memory_routines PREPEND --undefined=)

# LLVM libc's memcpy saves registers where a fault could not find them: see services/Faults.cpp.
add_custom_command(
  OUTPUT ${home}/support.o
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/ld.lld -r ${memory_routines} --defsym=memcpy=memmove
          $<TARGET_OBJECTS:lowgo-runtime-assembly> ${LLVM_LIBC} -o ${home}/support.o
  DEPENDS lowgo-runtime-assembly $<TARGET_OBJECTS:lowgo-runtime-assembly>
  COMMAND_EXPAND_LISTS)
add_custom_command(
  OUTPUT runtime.bc
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link $<TARGET_OBJECTS:lowgo-runtime-bitcode> -o runtime.bc
  DEPENDS lowgo-runtime-bitcode $<TARGET_OBJECTS:lowgo-runtime-bitcode>
  COMMAND_EXPAND_LISTS)
function(finish_runtime folder policy)
  add_custom_command(
    OUTPUT ${folder}/runtime.o ${folder}/fast-paths.bc
    COMMAND lowgo-finish-runtime runtime.bc ${folder}/runtime.o ${folder}/fast-paths.bc ${policy}
    DEPENDS lowgo-finish-runtime runtime.bc)
endfunction()
finish_runtime(${home} ordinary)
finish_runtime(${home}/seeded seeded)
add_custom_target(lowgo-runtime ALL DEPENDS ${home}/runtime.o ${home}/seeded/runtime.o ${home}/support.o)
