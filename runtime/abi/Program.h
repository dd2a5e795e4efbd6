// What the link step tells the runtime about the program. compiler/driver/pipeline/Link.cpp defines these
// symbols.
//
// The executable is static, lies below 2 GB and is entered at `_start`. It has no TLS and no .init_array.
#pragma once

#include "abi/Values.h"

namespace lowgo::abi {

/// Each package defines the Go function PATH..init. The main package's path is "main".
constexpr const char *initializerSuffix = "..init";

using Initializer = void (*)();

extern "C" {

/// Every package's initialiser, in the order in which to call them. Package runtime's is the first.
extern const Initializer lowgo_initializers_start[], lowgo_initializers_end[];

/// The Go variables that hold pointers: rootDataSection and rootZeroSection.
extern Word lowgo_root_data_start[], lowgo_root_data_end[];
extern Word lowgo_root_zero_start[], lowgo_root_zero_end[];

/// The contents of typeLinksSection.
extern const std::uint32_t lowgo_typelinks_start[], lowgo_typelinks_end[];

/// All code, and the whole image from its first byte to the end of its zeroed data.
extern const std::uint8_t lowgo_text_start[], lowgo_text_end[];
extern const std::uint8_t lowgo_image_start[], lowgo_image_end[];

/// The GODEBUG settings that the main module asks for, which the environment overrides. Ends with a NUL.
extern const char lowgo_default_godebug[];
/// The Go distribution that the program was built with, or nothing. Ends with a NUL.
extern const char lowgo_goroot[];
/// The distribution's version, such as "go1.26.3". Ends with a NUL.
extern const char lowgo_goversion[];
/// The text of a debug.BuildInfo, or nothing. Ends with a NUL.
extern const char lowgo_modinfo[];
}

/// The names of the standard library's files start with this, which stands for src in `lowgo_goroot`.
constexpr const char *libraryPrefix = "$GOROOT/src/";

} // namespace lowgo::abi
