// Instances for the generic functions that their own package never instantiates, so that `explain` and `emit`
// have something to show. They are never linked.
//
// Each type parameter gets a stand-in of the same name. It has the methods that its constraint asks for,
// without bodies, and the underlying type of the constraint's first term.
#pragma once

#include "lower/PackageLowerer.h"

namespace lowgo::lower {

/// Declares them, but for a function whose constraints no type could meet.
void declareStandInInstances(PackageLowerer &package);

} // namespace lowgo::lower
