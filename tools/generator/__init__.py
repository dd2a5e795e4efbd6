"""Makes random, well-typed Go programs whose output the language specification fixes.

A program folds all that it computes into one hash. To stay clear of what Go leaves unspecified:

- An expression never panics and changes no variable. Its only effect is to `trace` a value, in a call.
- A call that may change variables is a statement, or assigns to plain variables.
- A statement that may panic has one operation that can, and traces nothing.
- Every slice's capacity, and so its sharing, follows from the source. No zero-size variables are compared by
  address, no float outside an integer type's range is converted, and all NaNs count as one.
- Ranging over a map only sums, and at most one case of a select is ready.

`program.py` puts a program together from the rules in the other modules, a module for each subject, and
`packages.py` spreads it over a module. Beside it go some cases of `orders.py`, which break the first rule.
"""
