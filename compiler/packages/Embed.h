// Finds the files that a package's //go:embed directives name.
#pragma once

#include "packages/Package.h"

namespace lowgo::packages {

/// Fills in `package.embeds`, and reports patterns that are wrong or match nothing.
void resolveEmbeds(Package &package);

} // namespace lowgo::packages
