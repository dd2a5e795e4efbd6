// Lowers one function's body. A function literal, a thunk or a range-over-func body gets a lowerer of its
// own, which reaches the variables around it through its parent.
//
// Lowering an expression appends statements for the calls and receives in it, in order, and returns the rest,
// which the caller evaluates later. Order.h has the exceptions.
#pragma once

#include "lower/Order.h"
#include "lower/PackageLowerer.h"
#include "syntax/Tree.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace lowgo::lower {

/// Where the code comes from, and what its type parameters stand for.
struct Origin {
  const syntax::File *file = nullptr;
  types::TypeList typeParams;
  types::TypeList typeArgs;
};

/// Whether the body itself, and not only a function literal in it, calls recover.
bool containsRecover(const syntax::BlockStmt &body);

class BodyLowerer {
public:
  BodyLowerer(PackageLowerer &package, ir::Function &function, Origin origin, BodyLowerer *parent = nullptr);

  void lowerFunction(const syntax::Function &source);
  /// Makes this the function that initialises the package.
  void lowerInitializers();

private:
  using Values = llvm::SmallVector<Expr *, 4>;

  /// The left side of an assignment. All is null for the blank identifier.
  struct Target {
    Expr *place = nullptr;
    bool isNew = false; ///< The assignment declares the variable `place`.
    Expr *map = nullptr;
    Expr *key = nullptr;

    [[nodiscard]] const Type *type() const {
      if (map != nullptr)
        return ir::elementOf(map->type);
      return place != nullptr ? place->type : nullptr;
    }
  };

  /// A break, continue, goto or return.
  struct Branch {
    syntax::Token keyword;
    const syntax::Stmt *target = nullptr;
    bool operator==(const Branch &) const = default;
  };

  /// A range-over-func loop. Its variables belong to the function around it.
  struct FuncLoop {
    const syntax::RangeStmt &source;
    ir::Variable *state;
    ir::Variable *next; ///< The number, from 1, of the exit that the body took.
    llvm::SmallVector<Branch> exits;
  };

  /// Moves the builder to a node's position for as long as it lives.
  class At {
  public:
    At(ir::Builder &build, source::Pos pos) : build(build), outer(std::exchange(build.at.pos, pos)) {}
    At(const At &) = delete;
    At &operator=(const At &) = delete;
    ~At() { build.at.pos = outer; }

  private:
    ir::Builder &build;
    source::Pos outer;
  };

  // Functions.cpp: variables, closures and thunks.
  const Type *substitute(const Type *type) const;
  const Type *typeOf(const syntax::Expr &expr) const;
  ir::Variable *newVariable(const types::Var &object, ir::Variable::Role role = ir::Variable::Role::Local);
  ir::Variable *variableOf(const types::Var &object);
  ir::Variable *reach(const BodyLowerer &owner, ir::Variable *variable);
  ir::Function &newInnerFunction(llvm::StringRef kind, const types::Signature *signature);
  Expr *closureOf(ir::Function &inner, const Type *type);
  Expr *thunkFor(Expr *call, llvm::StringRef kind);
  Expr *recoverClaim();
  void finish();

  // Expressions.cpp
  Expr *lowerExpr(const syntax::Expr &expr);
  /// As lowerExpr, but the result may be an effect, which the caller must make a statement of at once.
  Expr *lowerEffect(const syntax::Expr &expr);
  /// The values of a list, or of one expression that has several. `wantedAt` gives the type that the caller
  /// will convert each to, or null.
  Values lowerValues(syntax::List<syntax::Expr> exprs,
                     llvm::function_ref<const Type *(size_t)> wantedAt = {});
  Expr *lowerConstant(const types::Constant &value, const Type *type);
  Expr *lowerInteger(const syntax::Expr &expr);
  Expr *lower(const syntax::Name &name);
  Expr *lower(const syntax::FuncLit &literal);
  Expr *lower(const syntax::SelectorExpr &selector);
  Expr *lower(const syntax::IndexExpr &index);
  Expr *lowerIndex(const syntax::IndexExpr &index);
  Expr *lower(const syntax::SliceExpr &slice);
  Expr *lower(const syntax::UnaryExpr &unary);
  Expr *lower(const syntax::BinaryExpr &binary);
  /// The method for these type arguments. Notes if it makes other methods reachable through reflect.
  const types::Member &selectMethod(const syntax::SelectorExpr &selector);
  ir::Function &functionOf(const syntax::Name &name);
  Expr *arithmetic(syntax::Token token, Expr *left, Expr *right);
  Expr *lowerComparison(const syntax::BinaryExpr &binary, Op op);
  Expr *comparison(Op op, Expr *left, Expr *right);
  Expr *mapKey(const Expr &map, const syntax::Expr &key);

  // Conversions.cpp
  Expr *assignable(Expr *value, const Type *type);
  Expr *lowerAs(const syntax::Expr &expr, const Type *type);
  Expr *lowerConversion(const syntax::Expr &operand, const Type *type);
  Expr *lower(const syntax::AssertExpr &assertion);
  Expr *asserted(Expr *interface, const Type *type);
  Values lowerAssertionOk(const syntax::AssertExpr &assertion);
  /// Whether the stable `interface` holds a `type`, and its value if so.
  std::pair<Expr *, Expr *> testType(Expr *interface, const Type *type);

  // Literals.cpp
  Expr *lower(const syntax::CompositeLit &literal);
  Expr *lowerElement(const syntax::CompositeLit &literal, const syntax::Expr &element, const Type *type);
  Expr *structLiteral(const syntax::CompositeLit &literal, const Type *type);
  Expr *arrayLiteral(const syntax::CompositeLit &literal, const Type *type);
  Expr *mapLiteral(const syntax::CompositeLit &literal, const Type *type);
  Expr *arrayOf(ir::Exprs values, const Type *element);
  Expr *allocate(const Type *type, Expr *value);
  Expr *sliceOfNew(Expr *array, const Type *type);

  // Calls.cpp and Builtins.cpp
  Expr *lower(const syntax::CallExpr &call);
  Expr *lowerCall(const syntax::CallExpr &call);
  Values lowerArguments(const syntax::CallExpr &call, const types::Signature &signature);
  Expr *callFunction(ir::Function &callee, ir::Exprs arguments);
  Expr *lowerBuiltin(const syntax::CallExpr &call, syntax::Builtin builtin);
  Expr *lowerMake(const syntax::CallExpr &call);
  Expr *lowerNew(const syntax::CallExpr &call);
  Expr *lowerLayoutQuery(const syntax::CallExpr &call, syntax::Builtin builtin);
  Expr *lowerAppend(const syntax::CallExpr &call, Values arguments);
  Expr *lengthOf(Expr *value, ir::Part part);
  Expr *extremum(Op op, ir::Exprs values, const Type *type);

  // Statements.cpp
  void lowerStmt(const syntax::Stmt *stmt);
  void lowerStmts(syntax::List<syntax::Stmt> stmts);
  void lower(const syntax::LabeledStmt &labeled);
  void lower(const syntax::IfStmt &conditional);
  void lower(const syntax::ReturnStmt &statement);
  void lower(const syntax::ExprStmt &statement);
  void keepAlive(ir::Exprs values);
  void branch(Branch where);
  ir::Label *labelOf(const syntax::Stmt &target);
  /// Lowers a switch or select, and places the label that its breaks go to.
  void breakable(const syntax::Stmt &statement, ir::Fill body);

  // Assignments.cpp
  void lower(const syntax::VarDecl &decl);
  void lower(const syntax::AssignStmt &assignment);
  bool appendToElement(const syntax::Expr &target, const syntax::Expr &source);
  void update(const syntax::Expr &target, syntax::Token token, llvm::function_ref<Expr *()> operand);
  Target lowerTarget(const syntax::Expr &target, bool defines);
  llvm::SmallVector<Target, 2> lowerTargets(syntax::List<syntax::Expr> targets, bool defines);
  void assignFrom(llvm::MutableArrayRef<Target> targets, syntax::List<syntax::Expr> sources);
  void assignAll(llvm::MutableArrayRef<Target> targets, Values values);
  void store(const Target &target, Expr *value);
  Expr *pin(Expr *place);
  Expr *insertInMap(Expr *map, Expr *key);

  // Loops.cpp and RangeFunc.cpp
  void lower(const syntax::ForStmt &loop);
  void lower(const syntax::RangeStmt &loop);
  void rangeOverSequence(const syntax::RangeStmt &loop, Expr *sequence);
  void rangeOverString(const syntax::RangeStmt &loop, Expr *text);
  void rangeOverMap(const syntax::RangeStmt &loop, Expr *map);
  void rangeOverChannel(const syntax::RangeStmt &loop, Expr *channel);
  void iterate(const syntax::RangeStmt &loop, ir::Label *label, Values values);
  [[nodiscard]] bool hasPerIterationVariables() const;
  void rangeOverFunc(const syntax::RangeStmt &loop, Expr *iterator);
  void lowerFuncLoopBody();
  [[nodiscard]] bool leavesFuncLoop(Branch where) const;
  void leaveFuncLoop(Branch where);
  void endIteration(bool goesOn);
  /// The lowerer of the function as it was written, around any range-over-func bodies.
  BodyLowerer &writtenFunction();

  // Switches.cpp
  void lower(const syntax::SwitchStmt &statement);
  void lower(const syntax::TypeSwitchStmt &statement);
  bool switchOnConstants(const syntax::SwitchStmt &statement, Expr *tag);
  bool switchOnManyStrings(const syntax::SwitchStmt &statement, Expr *tag);
  void dispatch(const syntax::SwitchStmt &statement, Expr *value,
                llvm::function_ref<Values(size_t)> constantsOf);
  void lowerClauseBody(const syntax::SwitchStmt &statement, size_t clause);
  void firstMatch(syntax::List<syntax::CaseClause> clauses, size_t from,
                  llvm::function_ref<Expr *(const syntax::Expr &)> matches,
                  llvm::function_ref<void(size_t)> body);

  // Concurrency.cpp
  void lower(const syntax::GoStmt &statement);
  void lower(const syntax::DeferStmt &statement);
  void lower(const syntax::SelectStmt &statement);
  Expr *lowerSend(const syntax::SendStmt &send);
  void prepareCase(const syntax::Stmt &communication, ir::Stmt &lowered);

  PackageLowerer &package;
  ir::Function &function;
  Origin origin;
  BodyLowerer *parent;
  ir::Builder build;
  const syntax::Stmt *scope = nullptr; ///< The innermost statement that opens one.
  bool keepsResults = false; ///< In a `for b.Loop()`, what a statement computes must not be optimised away.
  bool runsOnce = false;     ///< Whether this is the package's initialiser.
  const syntax::CompositeLit *initialLiteral = nullptr; ///< Set as order::literalOf says.

  llvm::DenseMap<const types::Var *, ir::Variable *> variables;
  llvm::DenseMap<const ir::Variable *, ir::Variable *> captures; ///< By the parent's variable.
  std::vector<Expr *> closures; ///< In the outermost lowerer: those whose captures are not settled yet.
  llvm::StringMap<unsigned> innerFunctionCounts;
  llvm::DenseMap<const syntax::Node *, ir::Label *> labels; ///< Of loops, switches, clauses and labels.
  llvm::DenseSet<const ir::Label *> placedLabels;
  ir::Block prologue;
  Expr *claim = nullptr;
  ir::Variable *deferAnchor = nullptr; ///< For the range-over-func loop that is being lowered.
  FuncLoop *funcLoop = nullptr;        ///< The loop whose body this is.
};

} // namespace lowgo::lower
