find_library(LLD_ELF lldELF HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_library(LLD_COMMON lldCommon HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
llvm_map_components_to_libnames(lld_needs LTO DTLTO Option DebugInfoDWARF)
lowgo_library(lowgo-packages lowgo-lower lowgo-escape lowgo-walk lowgo-codegen lowgo-backend lowgo-inspect
              ${LLD_ELF} ${LLD_COMMON} ${lld_needs})
target_compile_definitions(lowgo-driver PRIVATE LOWGO_VERSION="${PROJECT_VERSION}")

add_executable(lowgo tool/Main.cpp)
target_link_libraries(lowgo PRIVATE lowgo-driver)
# The build ID tells this compiler's entries in the cache from another's.
target_link_options(lowgo PRIVATE LINKER:--build-id=fast)

# lld registers every target for link-time optimisation, which lowgo never asks of it.
foreach(target IN LISTS LLVM_TARGETS_TO_BUILD)
  if(NOT target STREQUAL X86)
    foreach(part TargetInfo Target TargetMC AsmPrinter AsmParser)
      target_link_options(lowgo PRIVATE LINKER:--defsym=LLVMInitialize${target}${part}=lowgoSkipTarget)
    endforeach()
  endif()
endforeach()
# The same goes for the Polly plug-in, which Debian packages apart.
set_target_properties(LLVMExtensions PROPERTIES INTERFACE_LINK_LIBRARIES LLVMSupport)
target_link_options(lowgo PRIVATE LINKER:--defsym=_Z18getPollyPluginInfov=lowgoSkipTarget)
