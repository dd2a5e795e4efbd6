# Installing, and the packages that CPack makes. lowgo finds lib/lowgo from its own path, so the tree can move.

set(LOWGO_PRECOMPILED
    bufio bytes cmp compress/gzip container/heap container/list context crypto/rand crypto/sha256 database/sql
    embed encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json encoding/xml errors flag fmt
    html/template io io/ioutil iter log log/slog maps math math/big math/rand math/rand/v2 net/http
    net/http/httptest os os/exec os/signal os/user path/filepath reflect regexp runtime/debug slices sort strconv
    strings sync sync/atomic testing testing/internal/testdeps text/tabwriter text/template time unicode/utf16
    CACHE STRING "The library packages that are installed compiled, with all that they import")

if(NOT LOWGO_GOROOT)
  install(CODE [[message(FATAL_ERROR "Installing needs Go's library: configure with -DLOWGO_GOROOT=FOLDER")]])
  return()
endif()

install(TARGETS lowgo RUNTIME DESTINATION bin)
# The build's lib/lowgo has links for go and goroot.
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/lowgo DESTINATION lib MESSAGE_NEVER
        REGEX "/lib/lowgo/(go|goroot|precompiled)$" EXCLUDE)
install(DIRECTORY runtime/go DESTINATION lib/lowgo MESSAGE_NEVER)

# The library's source, without its tests, its assembly, Go's own commands and runtime, and other systems' files.
set(other_systems "aix|android|darwin|dragonfly|freebsd|illumos|ios|js|netbsd|openbsd|plan9|solaris|wasip1|windows|zos")
set(other_processors "386|arm|arm64|loong64|mips|mipsle|mips64|mips64le|ppc64|ppc64le|riscv64|s390x|wasm")
install(DIRECTORY ${LOWGO_GOROOT}/src/ DESTINATION lib/lowgo/goroot/src MESSAGE_NEVER
        PATTERN testdata EXCLUDE PATTERN _asm EXCLUDE
        REGEX "(_test\\.go|\\.(s|S|c|h|syso|bash|bat|rc|sh|pl|py))$" EXCLUDE
        REGEX "/src/(cmd|runtime/[^/]*\\.go)$" EXCLUDE
        REGEX "_(${other_systems}|${other_processors})(_amd64)?\\.go$" EXCLUDE)
install(FILES ${LOWGO_GOROOT}/VERSION ${LOWGO_GOROOT}/LICENSE ${LOWGO_GOROOT}/PATENTS DESTINATION lib/lowgo/goroot)
install(FILES ${LOWGO_GOROOT}/lib/time/zoneinfo.zip DESTINATION lib/lowgo/goroot/lib/time)

install(FILES README.md DESTINATION share/doc/lowgo)
install(DIRECTORY docs examples DESTINATION share/doc/lowgo MESSAGE_NEVER)
install(FILES ${LOWGO_GOROOT}/LICENSE DESTINATION share/doc/lowgo/licenses RENAME go.txt)
# These are compiled into lowgo, and a part of LLVM's libc into each program. Debian keeps their licences here.
set(linked_names llvm cli11 utf8proc)
set(linked_packages llvm-22-dev libcli11-dev libutf8proc-dev)
foreach(name package IN ZIP_LISTS linked_names linked_packages)
  file(REAL_PATH /usr/share/doc/${package}/copyright license)
  install(FILES ${license} DESTINATION share/doc/lowgo/licenses RENAME ${name}.txt OPTIONAL)
endforeach()
install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION share/doc/lowgo/licenses OPTIONAL)

configure_file(cmake/Precompile.cmake.in Precompile.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/Precompile.cmake)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME lowgo-${PROJECT_VERSION}-linux-amd64)
set(CPACK_PACKAGE_CONTACT "The lowgo project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Go compiler on LLVM")
set(CPACK_PACKAGE_DESCRIPTION "lowgo compiles Go programs to static executables, and explains what each select
and defer became. It includes Go's standard library and needs no other tool.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
