// The rewrites of walk, a file for each construct. Each takes an expression whose operands are already
// walked, appends any statements that it needs, and returns primitive expressions for the results.
#pragma once

#include "ir/Builder.h"

namespace lowgo::walk {

using ir::Action;
using ir::Builder;
using ir::Expr;
using ir::Op;
using ir::Type;

using Values = llvm::SmallVector<Expr *, 2>;

// Allocation.cpp
Expr *sizeOf(Builder &build, const Type *type);
/// A pointer to new memory that holds `value`, or zero if that is null.
Expr *allocate(Builder &build, const Type *type, Expr *value, bool onHeap);
/// The address of a copy of `value` in the frame.
Expr *addressOfCopy(Builder &build, Expr *value);
/// A buffer in the frame outlives the growth of its map or slice, and the collector would keep whatever its
/// old elements lead to. So elements of such a type get none.
bool leadsToOtherObjects(const Type *type);
/// The struct that a closure of `function` points to.
const Type *closureType(Builder &build, const ir::Function &function);
/// The value of that struct, for an Op::Closure or Op::FunctionValue.
Expr *closureContents(Builder &build, const Expr &closure);

// Channels.cpp
/// Clears a variable that is no longer needed. A goroutine may stay in one frame for ever, and the
/// collector would keep what the variable last pointed to.
void forget(Builder &build, Expr *variable);
Expr *walkMakeChan(Builder &build, const Expr &make);
Expr *elementSizeOf(Builder &build, const Expr &channel);
void walkSend(Builder &build, const Expr &send);
Values walkReceive(Builder &build, const Expr &receive, bool isUsed);
void walkGo(Builder &build, const Expr &thunk);
/// The functions that go statements start. Each call of one has its own copy of the closure.
llvm::DenseSet<const ir::Function *> goroutineBodiesIn(const ir::Module &module);

// Compare.cpp
Expr *walkEqual(Builder &build, Expr *left, Expr *right);
/// As walkEqual, but never as a call of the type's own function.
Expr *equalInLine(Builder &build, Expr *left, Expr *right);

// Complex.cpp
Expr *walkComplex(Builder &build, const Expr &operation);

// Interfaces.cpp
Expr *walkBox(Builder &build, const Expr &box);
Expr *walkUnbox(Builder &build, const Expr &unbox);
Expr *walkReinterface(Builder &build, const Expr &conversion);
Expr *dynamicTypeOf(Builder &build, Expr *interface);

/// Tests for the likely callees, if there are any, so that LLVM can inline them.
Values walkCallMethod(Builder &build, Expr &call);

// Maps.cpp
Expr *walkMakeMap(Builder &build, const Expr &make);
Expr *lengthOfMap(Builder &build, Expr *map);
/// The element, and whether it was found.
Values walkMapLookup(Builder &build, const Expr &lookup);
Expr *walkMapInsert(Builder &build, const Expr &insertion);
void walkDelete(Builder &build, const Expr &deletion);
void clearMap(Builder &build, Expr *map);

// Print.cpp
void walkPrint(Builder &build, const Expr &print);

// Slices.cpp
Expr *walkMakeSlice(Builder &build, const Expr &make);
bool canAppendInFrame(const Expr &append);
/// `hasBuffer` is null, or a variable that is true until the append has used its buffer in the frame.
Expr *walkAppend(Builder &build, const Expr &append, Expr *hasBuffer);
Expr *walkAppendSlice(Builder &build, const Expr &append);
/// append(slice, make([]T, count)...), without the make.
Expr *extendWithZeros(Builder &build, Expr *slice, Expr *count);
Expr *walkCopy(Builder &build, const Expr &copy);
void clearSlice(Builder &build, Expr *slice);

// Strings.cpp
Expr *walkConcat(Builder &build, const Expr &concat);
Expr *walkTranscode(Builder &build, const Expr &conversion);
/// An ordering, a minimum or a maximum.
Expr *walkStringOrder(Builder &build, const Expr &operation);

// TypeFunctions.cpp
/// Compares the values behind two pointers.
ir::Function *equalFunctionFor(ir::Module &module, const Type *type);
/// Defines the equality and hash functions that the module's descriptors point to.
void defineTypeFunctions(ir::Module &module);

} // namespace lowgo::walk
