// Runs one test binary.
#pragma once

#include "driver/commands/TestReport.h"
#include "driver/pipeline/Session.h"

namespace lowgo::driver {

/// Runs it in the package's folder, ends the report, and returns whether the tests passed.
llvm::Expected<bool> runTests(const std::string &binary, const Session &session,
                              const packages::Target &target, TestReport &report);

} // namespace lowgo::driver
