// Which passes run, in the notation of `opt -passes`. Passes.cpp adds constant-globals, hoist-loop-checks,
// hide-secret-bits, limit-frame-growth and if-loops(...), which skips functions that have no loop.
// Never use simplifycfg itself, for the reasons in SimplifyGuards.cpp: simplify-branches is its safe form,
// and simplify-switches the one that also makes look-up tables.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace lowgo::backend {

constexpr llvm::StringLiteral unoptimizedPasses = "function(mem2reg), globaldce";
constexpr llvm::StringLiteral debuggablePasses = "globaldce";

/// LLVM's own -O2 cleans up after every loop pass whether or not there was a loop, and has many passes for
/// what only C and C++ contain. A first build compiles hundreds of packages, so this keeps what pays in Go.
constexpr llvm::StringLiteral simplifyPasses = R"(
  function<eager-inv>(lower-expect, sroa, simplify-branches, early-cse, limit-frame-growth),
  ipsccp, constant-globals, require<globals-aa>, function(invalidate<aa>), require<profile-summary>,

  # Callees are simplified before they are weighed for inlining.
  cgscc(devirt<2>(
    inline,
    function<eager-inv;no-rerun>(
      sroa, early-cse<memssa>, hide-secret-bits,
      instcombine<no-verify-fixpoint>, jump-threading, correlated-propagation, simplify-branches,
      constraint-elimination,  # Removes bounds checks.
      if-loops(
        reassociate,
        loop-mssa(licm<no-allowspeculation>, loop-rotate, licm, simple-loop-unswitch),
        simplify-branches, instcombine<no-verify-fixpoint>,
        loop(loop-idiom, indvars, loop-deletion, loop-unroll-full),
        sroa, gvn, instcombine<no-verify-fixpoint>, jump-threading, correlated-propagation, adce,
        loop-mssa(licm)),
      aggressive-instcombine,  # Joins the byte loads of encoding/binary.
      memcpyopt, dse, instcombine<no-verify-fixpoint>, simplify-branches),
    function-attrs,
    function(require<should-not-run-function-passes>))),
  function(invalidate<should-not-run-function-passes>),
  constant-globals, elim-avail-extern, globaldce
)";

/// See LargeFunctions.h. Branches go first, because they take long to simplify once their joins have phis.
constexpr llvm::StringLiteral largeFunctionPasses =
    "lower-expect, simplify-branches, sroa, early-cse<memssa>, hide-secret-bits, adce, simplify-switches";

/// For each function, once nothing more will be inlined.
constexpr llvm::StringLiteral checkPasses = "if-loops(loop(loop-rotate, loop-deletion), hoist-loop-checks)";

/// For each function and its twin.
constexpr llvm::StringLiteral finishPasses = R"(
  lower-constant-intrinsics,
  if-loops(
    simplify-branches, early-cse, loop-mssa(licm, loop-rotate),
    loop-vectorize, loop-load-elim, instcombine<no-verify-fixpoint>,
    simplify-branches, slp-vectorizer, vector-combine, loop-unroll<O2>, sroa<preserve-cfg>,
    instcombine<no-verify-fixpoint>, loop-mssa(licm), loop-sink),
  div-rem-pairs, simplify-switches,
  if-loops(loop-simplify)  # Polls are placed by trip counts and strides, which need this form.
)";

/// For functions into which lowgo has inlined something.
constexpr llvm::StringLiteral tidyPasses =
    "sroa, early-cse, instcombine<no-verify-fixpoint>, simplify-branches";

/// The runtime has no landing pads of its own.
constexpr llvm::StringLiteral runtimePasses = "function(lower-invoke), default<O2>";

} // namespace lowgo::backend
