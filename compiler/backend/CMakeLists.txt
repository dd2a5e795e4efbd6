lowgo_library()

add_executable(lowgo-finish-runtime tool/FinishRuntime.cpp)
target_link_libraries(lowgo-finish-runtime PRIVATE lowgo-backend)
set_target_properties(lowgo-finish-runtime PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
