// Solves type equations for a set of type parameters, by the specification's "Type unification rules".
#pragma once

#include "check/Vocabulary.h"

#include <llvm/ADT/DenseSet.h>

namespace lowgo::check {

class Unifier {
public:
  enum class Match : uint8_t {
    Exact,
    Assignable, ///< Loose at the top, and exact for the parts.
    Loose,      ///< Loose throughout.
  };

  /// From Go 1.21, an interface unifies loosely with whatever has its methods.
  explicit Unifier(unsigned languageVersion) : looksAtMethods(languageVersion >= 21) {}

  /// Adds a type parameter to solve for. `known` may be null.
  void add(TypeRef param, TypeRef known);
  [[nodiscard]] TypeList params() const { return unknowns; }
  [[nodiscard]] bool solvesFor(TypeRef type) const { return llvm::is_contained(unknowns, type); }
  /// Whether a type parameter that is being solved for occurs in `type`.
  [[nodiscard]] bool occursIn(TypeRef type) const;
  /// What is known of one of the parameters: null at first.
  TypeRef &solutionOf(TypeRef param) {
    return solutions[classes[llvm::find(unknowns, param) - unknowns.begin()]];
  }

  bool unify(TypeRef x, TypeRef y, Match match);
  /// Whether `type` has the methods of `interface`, with signatures that unify.
  bool unifyMethods(TypeRef type, const Interface &interface);

private:
  bool unifyUnlessTooDeep(TypeRef x, TypeRef y, Match match);
  bool join(TypeRef x, TypeRef y, Match match);
  bool bind(TypeRef param, TypeRef type, Match match);
  bool unifyInterfaces(const Interface &x, const Interface &y);
  bool unifyParts(TypeRef x, TypeRef y, Match match);

  bool looksAtMethods;
  TypeVector unknowns;
  llvm::SmallVector<unsigned, 6> classes; ///< Parameters that are joined share an index into `solutions`.
  TypeVector solutions;
  /// Types share parts, so without this a small type could take exponential time.
  llvm::SmallDenseSet<std::pair<TypeRef, TypeRef>, 8> unifiedExactly;
  unsigned depth = 0;
};

} // namespace lowgo::check
