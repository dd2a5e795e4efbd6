# Without LOWGO_SANITIZE these mutate blindly, which is enough for the slice that the tests run.
add_custom_target(lowgo-fuzzers)

function(lowgo_fuzzer name source)
  add_executable(lowgo-fuzz-${name} ${source})
  target_link_libraries(lowgo-fuzz-${name} PRIVATE ${ARGN})
  target_link_options(lowgo-fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(lowgo-fuzzers lowgo-fuzz-${name})
endfunction()

lowgo_fuzzer(parser Parser.cpp lowgo-syntax)
lowgo_fuzzer(checker Checker.cpp lowgo-lower lowgo-escape lowgo-walk lowgo-codegen)
target_sources(lowgo-fuzz-checker PRIVATE Mutator.cpp)
lowgo_fuzzer(gomod GoMod.cpp lowgo-packages)
