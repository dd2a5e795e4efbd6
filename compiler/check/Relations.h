// Assignability and convertibility between types that are not untyped.
#pragma once

#include "check/Vocabulary.h"

namespace lowgo::check {

/// Whether two type literals of one kind agree in all but their parts and their tags.
bool haveSameOutline(TypeRef x, TypeRef y);
TypeVector partsOf(TypeRef type);

bool isAssignable(TypeRef from, TypeRef to);
bool isConvertible(TypeRef from, TypeRef to);

/// What would help with a failed assignment, as the end of a sentence. It may be empty.
std::string whyNotAssignable(TypeRef from, TypeRef to, const Wording &wording);

} // namespace lowgo::check
