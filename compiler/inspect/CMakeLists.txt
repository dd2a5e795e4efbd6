lowgo_library(lowgo-codegen lowgo-backend)

# The page's files become string constants.
foreach(kind html css js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.${kind})
  file(READ page/page.${kind} ${kind})
endforeach()
configure_file(page/Files.h.in PageFiles.h @ONLY)
target_include_directories(lowgo-inspect SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
