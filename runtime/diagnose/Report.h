// Printing stuck goroutines.
#pragma once

#include "diagnose/Waits.h"

#include <span>

namespace lowgo::diagnose {

/// Prints each one's traceback and waits, in the order of their ids. Of those that are alike in both, it
/// prints the first and lists the rest. The world is stopped.
void printGrouped(std::span<Goroutine *> goroutines);

} // namespace lowgo::diagnose
