// Telling a function's own code from what was inlined into it.
#pragma once

#include "ir/Module.h"

namespace lowgo::ir {

/// The call in the function's own source that `position` was inlined at, or null.
inline const InlinedCall *outermostCall(Position position) {
  const InlinedCall *call = position.inlinedAt;
  while (call != nullptr && call->call.inlinedAt != nullptr)
    call = call->call.inlinedAt;
  return call;
}

/// The place in the function's own source, which for inlined code is the call.
inline source::Pos writtenPosOf(Position position) {
  const InlinedCall *call = outermostCall(position);
  return call != nullptr ? call->call.pos : position.pos;
}

/// Whether the programmer declared `variable` in `function` itself.
inline bool isWrittenIn(const Function &function, const Variable &variable) {
  return variable.role != Variable::Role::Temporary && variable.pos.isValid() &&
         function.pos <= variable.pos && variable.pos <= function.end;
}

} // namespace lowgo::ir
