// lowgo's commands, as the command line shows them.
#pragma once

#include "driver/request/CommandLine.h"

namespace lowgo::driver {

CommandTable commandTable();

} // namespace lowgo::driver
