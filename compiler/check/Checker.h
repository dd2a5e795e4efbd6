// The checker of one package. Its members are grouped by the file that defines them.
//
// Package-level declarations are checked on demand, in whatever order they need each other. Naming a declared
// type does not need its declaration, only asking for its underlying type does; so to reach a declaration
// that is still in progress is always a real cycle. Checks that decide no type wait until all are complete:
// later().
//
// An untyped expression is first recorded as untyped. Whoever uses it settles its type: see Untyped.cpp.
#pragma once

#include "check/Check.h"
#include "check/Operand.h"
#include "check/Scopes.h"
#include "check/TypeSets.h"
#include "syntax/Parse.h"
#include "types/Folder.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/SaveAndRestore.h>

#include <deque>
#include <functional>
#include <mutex>

namespace lowgo::check {

/// A file and what it imports.
struct FileScope {
  struct Import {
    const ImportDecl *decl;
    PackageName *object;
  };

  explicit FileScope(File &file) : file(&file) {}

  File *file;
  llvm::DenseMap<StringRef, Object *> names;
  llvm::DenseMap<const Package *, PackageName *> dotImports;
  std::vector<Import> imports;
  bool importsUnsafe = false;
  bool importsEmbed = false;
  bool hasFailedDotImport = false;
  bool hasReplacedDecls = false;
};

enum class Progress : uint8_t { NotStarted, Started, Done };

/// A package-level object or a local type, and how far it has been checked.
struct Declaration {
  Object *object = nullptr;
  Decl *decl = nullptr;
  FileScope *file = nullptr;
  unsigned index = 0;  ///< Among the names of `decl`.
  unsigned number = 0; ///< Among the package's declarations, in source order.
  Progress progress = Progress::NotStarted;
  Progress constraints = Progress::NotStarted; ///< Of a generic type's parameters.
  bool isBlamedForCycle = false;
  llvm::SmallVector<unsigned, 2> uses; ///< The numbers of the constants, variables and functions it mentions.
};

/// The function whose body is being checked.
struct FunctionState {
  Function *function = nullptr;
  const Signature *signature = nullptr;
  Stmt *breakTarget = nullptr;
  Stmt *continueTarget = nullptr;
  bool usesLabels = false;
};

/// What the meaning of an expression depends on, besides the local names.
struct Environment {
  FileScope *file = nullptr;
  Declaration *declaration = nullptr; ///< The package-level one.
  FunctionState *function = nullptr;
  TypeList typeParams; ///< Of the enclosing function declaration.
  std::optional<unsigned> iota;
  Spellings spellings = 0; ///< Of this statement or declaration so far: see Spellings.cpp.
  Pos errorPos; ///< If valid, takes the errors in a constant's value that is repeated from an earlier line.
};

/// A type parameter got a type argument that mentions another.
struct TypeFlow {
  TypeRef from;
  TypeRef to;
  bool grows; ///< The argument is more than `from` itself.
  Pos pos;
};

class Checker final : public Resolver {
public:
  Checker(Context &context, Package &package, const Options &options, diagnostics::Diagnostics &diagnostics);

  void checkPackage(Importer importer);
  void checkSkippedBody(Func &function);

  void resolve(const Object &object) override;
  TypeRef resolveUnderlying(const TypeName &name) override;

private:
  /// Reports an error, unless it mentions something that is erroneous already.
  template <class... Args>
  diagnostics::Diagnostic &report(Place place, const Error<Args...> &error,
                                  const std::type_identity_t<Args> &...args) {
    const bool follows =
        (followsEarlierError(args) || ...) && (diagnostics->hasErrors() || package.hasErrors);
    return (follows ? discarded : *diagnostics)
        .report(wording(), env.errorPos.isValid() ? env.errorPos : place.pos, error, args...);
  }
  /// Reports an error and returns the invalid operand.
  template <class... Args>
  Operand fail(Place place, const Error<Args...> &error, const std::type_identity_t<Args> &...args) {
    report(place, error, args...);
    return {};
  }
  template <class T> static bool followsEarlierError(const T &argument) {
    if constexpr (std::is_same_v<T, TypeRef>)
      return isBroken(argument);
    else if constexpr (std::is_same_v<T, Operand>)
      return !argument.isValid() || (argument.type != nullptr && isBroken(argument.type));
    else
      return false;
  }
  /// Runs `validate`, which only reports errors, once no declaration is in progress.
  template <class Validate> void later(Validate validate) {
    if (isTrusted)
      return;
    if (declaring == 0)
      validate();
    else
      postponed.emplace_back(env, validate);
  }
  template <class T> T *newObject(Name &name) {
    T *object = package.arena.make<T>();
    object->name = name.text;
    object->pos = name.pos;
    object->package = &package;
    name.object = object;
    return object;
  }
  [[nodiscard]] const Basic *basic(Kind kind) const { return context.basic(kind); }
  [[nodiscard]] const Package *homeOf(StringRef name) const { return isExported(name) ? nullptr : &package; }

  // Check.cpp: the order of the passes.
  void runPostponed();
  bool requireVersion(Place place, unsigned version, StringRef feature);

  // Spellings.cpp
  [[nodiscard]] Wording wording() const;
  void noteSpellings(const Object &object);
  void noteSpellingsOfValue(TypeRef type);

  // Imports.cpp
  void enterFile(FileScope &scope, Importer importer);
  void declareImport(FileScope &scope, const ImportDecl &decl, Importer importer);
  void checkImportsAgainstPackage(const FileScope &scope);
  void reportUnusedImports(const FileScope &scope);

  // Collect.cpp: objects for the package-level declarations.
  void collectDeclarations();
  void collect(Decl &decl, const llvm::StringSet<> &replaced);
  void collectFunction(FuncDecl &decl);
  Declaration &addDeclaration(Object &object, Decl &decl, unsigned index);
  void declareInPackage(Object &object);
  void reportRedeclared(const Object &object, const Object &other);
  TypeName *receiverBaseOf(const FuncDecl &decl, bool &isPointer);
  void attachMethods();

  // Resolve.cpp: declarations of constants and variables, and cycles.
  void complete(Declaration &declaration);
  bool runStep(Declaration &declaration, llvm::function_ref<void()> step);
  void inEnvironmentOf(Declaration &declaration, llvm::function_ref<void()> step);
  void reportCycle(llvm::ArrayRef<Declaration *> cycle, size_t first);
  void checkConst(Const &constant, const ConstDecl &decl, unsigned index);
  void checkConstCounts(const ConstDecl &decl);
  void resolveVar(Declaration &declaration);
  void checkVarValues(const VarDecl &decl, unsigned index);
  void checkLocalDecl(Decl &decl);
  void declareLocal(Object &object);
  Var *newLocalVar(Name &name, TypeRef type);

  // TypeDecls.cpp
  void prepareTypeDecl(TypeName &name, const TypeDecl &decl);
  void checkLocalTypeDecl(TypeDecl &decl);
  unsigned localIndexOf(const TypeDecl &decl);
  void resolveAlias(Declaration &declaration);
  void resolveConstraints(const TypeName &name);
  TypeRef newTypeParam(Name &name, unsigned index);
  TypeList newTypeParams(List<syntax::Field> fields);
  void bindTypeParams(TypeList params);
  void checkConstraints(List<syntax::Field> fields, TypeList params);
  bool completeContents(TypeRef type, llvm::SmallDenseSet<TypeRef, 8> &contents);
  void checkMethodsAgainstFields(const TypeName &name);

  // Functions.cpp
  void resolveFunc(Func &function);
  void checkReceiver(Func &function);
  TypeRef checkGenericReceiver(Func &function, const IndexExpr &instance);
  TypeVector checkParamTypes(List<syntax::Field> fields, bool mayBeVariadic);
  const Signature *checkSignature(FuncType &type);
  void checkFuncDecl(Func &function);
  void checkBody(Function &function, const syntax::Field *receiver);
  Var *declareParam(const syntax::Field &field);
  Operand evaluateFuncLit(FuncLit &literal);

  // TypeExpr.cpp
  TypeRef checkType(Expr &expr);
  TypeRef checkValueType(Expr &expr);
  void rejectConstraint(const Expr &expr, TypeRef type);
  TypeRef evaluateTypeLiteral(Expr &expr);
  TypeRef checkArrayType(ArrayType &type);
  TypeRef checkMapType(MapType &type);
  TypeRef checkStructType(StructType &type);
  void validateEmbedded(const Expr &expr, TypeRef type);
  void checkSizes();

  // Interfaces.cpp
  TypeRef checkInterfaceType(InterfaceType &type);
  TypeRef checkConstraint(Expr &expr);
  const Interface *checkUnion(Expr &expr);
  Term checkTerm(Expr &expr);

  // Instances.cpp: explicit type arguments, and what all instances must satisfy.
  Operand instantiateType(IndexExpr &expr, const Operand &generic);
  Operand applyTypeArgs(IndexExpr &expr, Operand function);
  bool checkTypeArgs(const IndexExpr &expr, size_t limit, TypeVector &args);
  void instantiateFunction(Operand &function, TypeList args);
  void verifyInstance(const Expr &expr, TypeList params, TypeList args);
  void rejectEndlessInstantiation();

  // Infer.cpp
  bool inferCall(const CallExpr &call, Operand &callee, Operands &args);
  bool inferFromTarget(Operand &function, TypeRef target);

  // Expr.cpp
  Operand evaluate(Expr &expr, TypeRef hint = nullptr);
  Operand evaluateNode(Expr &expr, TypeRef hint);
  void record(const Operand &x);
  Operand checkValue(Expr &expr, TypeRef hint = nullptr);
  Operand checkValueOrGeneric(Expr &expr);
  Operand checkValueOrType(Expr &expr);
  Operand requireValue(const Operand &x);
  Operand rejectGeneric(const Operand &x);
  Operands checkValues(List<Expr> exprs);
  void use(List<Expr> exprs);
  Object *lookup(StringRef name);
  Operand evaluateName(Name &name);
  Operand operandFor(Object &object, const Expr &expr);
  void noteUse(const Object &object);
  Operand evaluateBasicLit(const BasicLit &literal);
  Operand evaluateAssertion(AssertExpr &assertion);
  bool requireInterface(const Operand &x);
  void checkAssertable(const Expr &where, const Operand &x, TypeRef type);

  // Selectors.cpp
  Operand evaluateSelector(SelectorExpr &selector);
  Operand evaluateQualified(SelectorExpr &selector, PackageName &import);
  Operand reportMissingMember(const SelectorExpr &selector, TypeRef type, bool isAmbiguous);

  // Untyped.cpp
  TypeRef implicitType(const Operand &x, TypeRef target);
  bool convertUntyped(Operand &x, TypeRef target);
  void settle(Expr &expr, TypeRef type);
  void settleDefault(Operand &x);
  bool requireConversion(Operand &x, TypeRef target);
  Operand checkOverflow(Operand x, Pos pos);

  // Operators.cpp
  Operand evaluateUnary(UnaryExpr &unary);
  Operand evaluateIndirection(UnaryExpr &unary);
  Operand evaluateAddress(UnaryExpr &unary);
  Operand evaluateReceive(UnaryExpr &unary);
  const Chan *channelOf(const Operand &x, ChanDir direction, StringRef action);
  Operand applyBinary(Token op, Operand x, Operand y, Pos pos);
  bool matchTypes(Operand &x, Operand &y);
  Operand applyComparison(Token op, Operand x, Operand y, const Expr *caseValue = nullptr);
  Operand applyShift(Token op, Operand x, Operand y, Pos pos);
  bool checkShiftCount(Operand &count);

  // Index.cpp
  Operand evaluateIndex(IndexExpr &expr);
  Operand evaluateElement(IndexExpr &expr, Operand x);
  Operand evaluateSlice(SliceExpr &expr);
  std::optional<int64_t> checkIndex(Expr &expr, std::optional<uint64_t> limit);
  bool checkSize(Operand &x, StringRef what, bool mayBeNegative = false);

  // Literals.cpp
  Operand evaluateCompositeLit(CompositeLit &literal, TypeRef hint);
  Operand checkElement(Expr &expr, TypeRef type, Use use);
  void checkStructElements(const CompositeLit &literal, TypeRef type, const Struct &record);
  void checkKeyedFields(const CompositeLit &literal, TypeRef type, const Struct &record);
  uint64_t checkIndexedElements(const CompositeLit &literal, TypeRef element, std::optional<uint64_t> length);
  void checkMapElements(const CompositeLit &literal, const Map &map);

  // Calls.cpp
  Operand evaluateCall(CallExpr &call);
  bool checkArgumentCount(const CallExpr &call, const Signature &signature, const Operands &args);
  void passArguments(const CallExpr &call, const Signature &signature, Operands &args);
  Operand evaluateConversion(CallExpr &call, TypeRef type);
  Operand convertToTypeParam(Operand x, TypeRef type);
  Operand convertConstant(const Operand &x, TypeRef type);

  // Builtins.cpp and UnsafeBuiltins.cpp
  Operand evaluateBuiltin(CallExpr &call, syntax::Builtin id);
  Operand applyBuiltin(CallExpr &call, syntax::Builtin id, Operands &args);
  Operand badArgument(const CallExpr &call, const Operand &x, StringRef wanted);
  Operand checkAppend(const CallExpr &call, Operands &args);
  Operand checkLenOrCap(const CallExpr &call, const Operand &x, bool isLen);
  Operand checkClear(const CallExpr &call, const Operand &x);
  Operand checkClose(const CallExpr &call, const Operand &x);
  Operand checkComplex(const CallExpr &call, Operand x, Operand y);
  Operand checkRealOrImag(const CallExpr &call, Operand x, bool isReal);
  Operand checkCopy(const CallExpr &call, const Operand &target, Operand source);
  Operand checkDelete(const CallExpr &call, const Operand &map, Operand key);
  Operand checkMake(const CallExpr &call);
  Operand checkMinOrMax(const CallExpr &call, Operands &args, Token better);
  Operand checkNew(const CallExpr &call);
  Operand checkPrint(const CallExpr &call, Operands &args);
  void reportUnprintable();
  Operand applyUnsafeBuiltin(const CallExpr &call, syntax::Builtin id, Operands &args);
  Operand checkSizeOrAlign(const CallExpr &call, Operand x, bool isSize);
  Operand measure(const Operand &x, TypeRef type, llvm::function_ref<uint64_t()> value);
  Operand checkOffsetof(const CallExpr &call);
  [[nodiscard]] Operand noValue() const { return {Mode::NoValue, context.tupleOf({})}; }

  // Assign.cpp
  bool assign(Operand &x, TypeRef target, Use use);
  bool spreadValues(size_t count, List<Expr> exprs, Place place, Operands &values);
  void initVar(Var &variable, Operand x, Use use);
  void initVars(llvm::ArrayRef<Var *> variables, List<Expr> exprs, Use use);
  TypeRef checkTarget(Expr &target);
  bool requireTarget(const Operand &x);
  void checkAssignment(AssignStmt &stmt);
  void checkDefinition(AssignStmt &stmt);
  void checkCompoundAssignment(Token op, const Operand &target, const Operand &value, Pos pos);
  void checkReturn(const ReturnStmt &stmt);

  // Stmt.cpp
  void checkStmts(List<Stmt> stmts, const Stmt *allowedFallthrough = nullptr);
  void checkStmt(Stmt *stmt, const Stmt *allowedFallthrough = nullptr);
  void checkExprStmt(Expr &expr);
  void checkSuspendedCall(Expr &expr, StringRef keyword);
  void checkSend(SendStmt &send);
  void checkIncDec(IncDecStmt &stmt);
  void checkBranch(BranchStmt &branch, const Stmt *allowedFallthrough);
  void checkCondition(Expr &condition, StringRef statement);
  void checkIf(IfStmt &stmt);
  void checkFor(ForStmt &loop);
  void checkLoopBody(Stmt &loop, BlockStmt &body);

  // Range.cpp
  void checkRange(RangeStmt &loop);
  void checkRangeTarget(const RangeStmt &loop, Expr &target, Operand value, Operand &x);
  std::optional<TypeVector> iterationTypes(const Operand &x);

  // Switch.cpp
  void checkSwitch(SwitchStmt &stmt);
  Operand checkSwitchTag(SwitchStmt &stmt);
  void checkTypeSwitch(TypeSwitchStmt &stmt);
  TypeRef checkTypeCase(Expr &expr, const Operand &x);
  void checkSelect(SelectStmt &stmt);
  void checkOneDefault(const Node &clause, bool isDefault, const Node *&earlier);

  // InitOrder.cpp
  void orderInitializers();

  // Directives.cpp
  void checkDirectives(const FileScope &scope);
  void applyLinkname(const FileScope &scope, const Directive &directive);
  void checkEmbed(const FileScope &scope, const VarDecl &decl);
  void checkBodyPresence(const Func &function);

  Context &context;
  Package &package;
  Options options;
  diagnostics::Diagnostics *diagnostics;
  diagnostics::Diagnostics discarded;
  Folder folder;
  /// The source has been checked before, so only what gives types and values is done.
  bool isTrusted = false;
  std::mutex skippedBodiesMutex;

  std::deque<FileScope> fileScopes;
  std::deque<Declaration> declarations;
  llvm::DenseMap<const Object *, Declaration *> declarationOf;

  Environment env;
  Scopes scopes;
  std::vector<Declaration *> inProgress;
  unsigned declaring = 0;
  std::vector<std::pair<Environment, std::function<void()>>> postponed;
  std::vector<Var *> localVars;  ///< Those that must be used, in the open functions.
  bool sawCallOrReceive = false; ///< Which keeps len of an array from being constant.

  llvm::DenseMap<const File *, std::vector<Pos>> localTypesOf;
  llvm::DenseMap<TypeRef, TypeVector> paramsContainedIn;
  std::vector<const Expr *> sizedTypes;
  std::vector<TypeFlow> typeFlows;
  std::vector<Operand> unprintable;
};

/// The type of the parameter that takes the argument at `index`.
TypeRef paramTypeAt(const CallExpr &call, const Signature &signature, size_t index);
/// Equal for two constants if, as case values or map keys, they are duplicates.
std::string duplicateKey(const Operand &x);
/// " (overflows)", " (truncated)" or nothing, for a constant that does not fit `type`.
StringRef whyNotRepresentable(const Operand &x, TypeRef type);
/// The generic type that `T` or `pkg.T` names, or null.
const TypeName *genericTypeNamedBy(const Expr &expr);
bool isReceive(const Expr &expr);
/// Those of a type expression that has been checked.
Spellings spellingsIn(const Expr &type);
/// The last statement that is not empty, without its labels, or null.
const Stmt *lastOf(List<Stmt> stmts);
/// Resolves the labels of a function body, and checks the rules for goto.
void checkLabels(BlockStmt &body, diagnostics::Diagnostics &diagnostics);
/// Records that `branch`, a break or continue, leaves or repeats `target`.
void setBranchTarget(BranchStmt &branch, Stmt &target);
/// Whether control cannot flow out of the end of the statement.
bool isTerminating(const Stmt &stmt);

} // namespace lowgo::check
