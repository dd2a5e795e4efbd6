// A negation is carried down to the tags, and on its way turns `||` into `&&` and back.
#include "syntax/BuildConstraint.h"

#include "syntax/Parse.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::syntax {
namespace {

bool isInTag(char c) { return llvm::isAlnum(c) || c == '_' || c == '.' || !llvm::isASCII(c); }

class Evaluator {
public:
  Evaluator(llvm::StringRef text, TagCost costOf) : rest(text), costOf(costOf) {}

  std::optional<unsigned> evaluate() {
    const unsigned cost = either(/*isNegated=*/false);
    return isMalformed || !rest.trim().empty() ? std::nullopt : std::optional(cost);
  }

private:
  bool accept(llvm::StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  /// Either = Both { "||" Both } .
  unsigned either(bool isNegated) {
    unsigned cost = both(isNegated);
    while (accept("||"))
      cost = isNegated ? std::max(cost, both(isNegated)) : std::min(cost, both(isNegated));
    return cost;
  }

  /// Both = Term { "&&" Term } .
  unsigned both(bool isNegated) {
    unsigned cost = term(isNegated);
    while (accept("&&"))
      cost = isNegated ? std::min(cost, term(isNegated)) : std::max(cost, term(isNegated));
    return cost;
  }

  /// Term = [ "!" ] ( tag | "(" Either ")" ) .
  unsigned term(bool isNegated) {
    if (accept("!"))
      isNegated = !isNegated;
    if (nesting < maxNesting && accept("(")) {
      const llvm::SaveAndRestore deeper(nesting, nesting + 1);
      const unsigned cost = either(isNegated);
      isMalformed |= !accept(")");
      return cost;
    }
    rest = rest.ltrim();
    const llvm::StringRef tag = rest.take_while(isInTag);
    rest = rest.drop_front(tag.size());
    isMalformed |= tag.empty();
    return costOf(tag, isNegated);
  }

  llvm::StringRef rest;
  TagCost costOf;
  unsigned nesting = 0;
  bool isMalformed = false;
};

} // namespace

std::optional<unsigned> costOfConstraint(llvm::StringRef expression, TagCost costOf) {
  return Evaluator(expression, costOf).evaluate();
}

} // namespace lowgo::syntax
