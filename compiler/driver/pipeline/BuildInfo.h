// What an executable knows of how it was built.
#pragma once

#include "driver/pipeline/Session.h"
#include "packages/Package.h"

namespace lowgo::driver {

/// The library's GODEBUG defaults, separated by commas. Later settings override earlier ones.
std::string defaultDebugSettings(const packages::Workspace &workspace, const packages::Package &main);

/// The text that runtime/debug.ReadBuildInfo parses. `linked` are all the packages of the program.
llvm::Expected<std::string> describeBuild(const Session &session, const packages::Package &main,
                                          llvm::ArrayRef<packages::Package *> linked);

} // namespace lowgo::driver
