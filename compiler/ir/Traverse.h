// Ways to look through statements and expressions.
#pragma once

#include "ir/Nodes.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace lowgo::ir {

/// Visits `expr`, if it is not null, and all below it.
void forEachExpr(const Expr *expr, llvm::function_ref<void(const Expr &)> visit);
/// Visits the expressions of `statement`, but not those in its blocks.
void forEachOwnExpr(const Stmt &statement, llvm::function_ref<void(const Expr &)> visit);
/// Visits the statements in order, nested ones too.
void forEachStmt(const Block &block, llvm::function_ref<void(Stmt &)> visit);
/// Visits every expression in the block.
void forEachExpr(const Block &block, llvm::function_ref<void(const Expr &)> visit);

/// Spares the register allocator, whose time grows fast with the number of values that are live together.
void keepTemporariesInMemory(const Expr &expr);

/// Whether `expr` denotes memory, whose address can be taken.
bool isPlace(const Expr &expr);
/// The variable that `place` is, or is a part of. Null if it lies behind a pointer.
Variable *variableUnder(const Expr &place);
/// Whether `expr` is a constant, or a composite of nothing else.
bool isConstantData(const Expr &expr);
/// `expr` without the conversions around it that keep the bits.
const Expr &skipConversions(const Expr &expr);

} // namespace lowgo::ir
