add_subdirectory(unit)
add_subdirectory(${PROJECT_SOURCE_DIR}/tools/fuzz fuzz)

find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lowgo-lit.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/lowgo-lit @ONLY)

add_custom_target(check COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/lowgo-lit ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL)
add_dependencies(check lowgo-toolchain lowgo-fuzzers lowgo-unit-tests lowgo-backend-tests)
