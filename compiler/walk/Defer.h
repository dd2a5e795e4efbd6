// The code for one function's defers: at its entry, at each statement, at each exit and in its landing pad.
// Either all of them are open-coded, or all have records. See abi/Entries.def for the pad's protocol.
#pragma once

#include "ir/Builder.h"
#include "walk/DeferRules.h"

namespace lowgo::walk {

class DeferWalker {
public:
  DeferWalker(ir::Builder &build, const ir::Function &function);

  /// Whether the function has deferred calls to run.
  [[nodiscard]] bool isNeeded() const { return !facts.defers.empty() || facts.repeatingDefer.isValid(); }

  void enter();
  /// `thunk` has walked operands. `anchor` is null outside a range-over-func body.
  /// `site` is null unless the statement is counted: see Sites.h.
  void walkDefer(const ir::Stmt &statement, const ir::Expr &thunk, ir::Expr *anchor, ir::Expr *site);
  void runAtExit();
  /// Ends by unwinding further, or by jumping to `exit` once a call recovers. Returns whether one may.
  bool runInPad(ir::Label *exit);

  const DeferFacts facts;

private:
  struct OpenCall {
    std::uint8_t bit;
    ir::Function *code;
    ir::Expr *thunk; ///< Null if it captures nothing.
    ir::Expr *site;
  };

  void openCode(const ir::Expr &thunk, ir::Expr *site);
  void forEachPendingCall(llvm::function_ref<void(const OpenCall &)> run);
  void call(const OpenCall &pending);
  void stopIfRecovered(ir::Label *exit);

  ir::Builder &build;
  std::vector<OpenCall> openCalls;
  ir::Expr *deferBits = nullptr; ///< Null if the function uses records.
  ir::Expr *head = nullptr;
  ir::Expr *unwinding = nullptr;
};

} // namespace lowgo::walk
