# Makes the library lowgo-FOLDER from the current folder's sources and the libraries it names.
function(lowgo_library)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(lowgo-${folder} STATIC ${sources})
  target_include_directories(lowgo-${folder} PUBLIC ${PROJECT_SOURCE_DIR}/compiler ${PROJECT_SOURCE_DIR}/runtime)
  target_include_directories(lowgo-${folder} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
  target_compile_options(lowgo-${folder} PUBLIC -fno-rtti)
  target_link_libraries(lowgo-${folder} PUBLIC ${ARGN})
endfunction()

# In pipeline order: each folder depends only on those before it.
foreach(folder source diagnostics syntax types check ir lower escape walk codegen backend inspect packages driver)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
