# The runtime's data structures, built as ordinary hosted code. What needs %fs is tested through Go programs.
find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lowgo-unit-tests ${sources} ${PROJECT_SOURCE_DIR}/runtime/values/FloatText.cpp)
target_include_directories(lowgo-unit-tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(lowgo-unit-tests PRIVATE GTest::gtest_main)

# The backend's passes, on IR that no Go program is sure to give.
add_executable(lowgo-backend-tests backend/BasePointersTest.cpp)
target_link_libraries(lowgo-backend-tests PRIVATE lowgo-backend LLVMAsmParser GTest::gtest_main)
