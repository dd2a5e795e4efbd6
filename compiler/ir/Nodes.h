// The typed IR: structured statements over expression trees.
//
// Expressions may panic but have no other effect, except for those under "Effects" below, which appear only
// as the whole value of a statement. So the order of statements is the order of evaluation. An expression
// that allocates nothing may have several parents, and is then evaluated once for each.
#pragma once

#include "source/Pos.h"
#include "types/Type.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <vector>

namespace lowgo::ir {

using types::Type;

struct Expr;
struct Function;
struct InlinedCall;
struct RuntimeEntry;
struct Stmt;

struct Position {
  source::Pos pos;
  const InlinedCall *inlinedAt = nullptr;
};

struct InlinedCall {
  const Function *callee;
  Position call;
};

/// Who defines a symbol.
enum class Linkage : std::uint8_t {
  Imported, ///< Another package.
  Exported, ///< This package, for all.
  Private,  ///< This package, for itself.
  Shared,   ///< Each package that needs it. The linker keeps one.
  Weak,     ///< This package, unless another does.
};

/// Why something lives on the heap. `cause` is null if it does not.
struct Escape {
  const char *cause = nullptr;
  source::Pos where;

  explicit operator bool() const { return cause != nullptr; }
};

/// Where the source can name a variable, for debuggers. `function` is null if it cannot.
struct Scope {
  const Function *function = nullptr;
  source::Pos start;
  source::Pos end;
  bool isLoop = false; ///< The header of a `for` declares the variable and goes on using it.
};

struct Variable {
  enum class Role : std::uint8_t { Local, Temporary, Parameter, Result, Capture, Global };

  llvm::StringRef name; ///< A global's is its symbol.
  const Type *type = nullptr;
  source::Pos pos;
  Role role = Role::Local;
  bool isAddressTaken = false;
  bool isReassigned = false;
  bool isCaptured = false;
  bool staysInMemory = false; ///< Too many others are live with it for registers to help.
  Escape escape;
  Scope scope;
  const Variable *standsFor = nullptr; ///< A capture or escaped variable that this holds or points at.

  // Captures only.
  Variable *outer = nullptr; ///< The enclosing function's variable, if it stands for one.
  bool byReference = false;
  Function *knownCallee = nullptr; ///< The function of the closure that it holds, if that is known.

  // Globals only.
  Linkage linkage = Linkage::Private;
  bool isReadOnly = false;
  Expr *initial = nullptr; ///< Static data, or null for zero.

  [[nodiscard]] bool isGlobal() const { return role == Role::Global; }
  [[nodiscard]] const Variable &shownAs() const { return standsFor != nullptr ? *standsFor : *this; }
};

// clang-format off
enum class Op : std::uint8_t {
  // Leaves.
  Integer,       ///< `integer`, of an integer or boolean type.
  Float,         ///< `real`
  String,        ///< `text`. In static data it may also stand for an array of bytes.
  Zero,          ///< The zero value of any type.
  Variable,      ///< `variable`
  FunctionValue, ///< `function`, which captures nothing, as a func value.
  Code,          ///< The address of `function`'s code.
  Descriptor,    ///< The address of `subject`'s type descriptor.
  Itab,          ///< The address of the itab for `itab`.
  Context,       ///< The closure that this function was called through.

  // Arithmetic with Go's rules: wrapping, shifts by any count, and panics on a zero divisor or negative count.
  Negate, Complement, Not,
  Add, Sub, Mul, Div, Rem, And, Or, Xor, AndNot, Shl, Shr, Min, Max,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
  AndAlso, OrElse,
  Convert, ///< Between numbers, between pointers and integers, or between types with one layout.

  // Memory. These check for nil and bounds unless `unchecked` is set.
  Field,      ///< Component number `integer`: see Components.h.
  Index,      ///< array, slice or string; index
  Deref,      ///< pointer
  AddressOf,  ///< place
  Offset,     ///< pointer; bytes
  Slice,      ///< string, slice or array pointer; low, high and max, each of which may be null
  ArrayOf,    ///< slice: a pointer to its first elements as an array
  Composite,  ///< A value for each component, or Elements of an array in rising order.
  Element,    ///< value, at index `integer`
  MethodCode, ///< interface: the code of its method number `integer`

  // Effects.
  Call,        ///< func value; arguments
  CallDirect,  ///< arguments of `function`
  CallClosure, ///< closure, whose code is `function`
  CallMethod,  ///< interface, whose method number `integer` is called; arguments
  CallRuntime, ///< arguments of `entry`, which keeps none of them
  Intrinsic,   ///< arguments of `intrinsic`

  // Walk rewrites all from here on. Those that may allocate come first, and escape analysis sets `escape`.
  New,          ///< the initial value, if any
  Closure,      ///< a value or address for each of `function`'s captures
  MakeSlice,    ///< length; capacity, if any
  MakeMap,      ///< size hint
  Box,          ///< value, to put in an interface
  Concat,       ///< strings
  Transcode,    ///< a string to bytes or runes, or those or an integer to a string
  MakeChan,     ///< capacity
  Length,       ///< map or channel
  Capacity,     ///< channel
  DynamicType,  ///< interface: the descriptor of what it holds, or nil
  Unbox,        ///< interface, known to hold the result's type
  Reinterface,  ///< interface: as another interface type, or nil if it lacks a method
  MapIndex,     ///< map; key
  // More effects.
  MapLookup,    ///< map; key. Gives the element and whether it was found.
  MapInsert,    ///< map; key. Gives the element's address.
  Delete,       ///< map; key
  Clear,        ///< map or slice
  Append,       ///< slice; values
  AppendSlice,  ///< slice; slice or string
  Copy,         ///< slice; slice or string
  Send,         ///< channel; value
  Receive,      ///< channel. Gives the value, and `ok` to a second target.
  Close,        ///< channel
  Print,        ///< values. `integer` is 1 for println.
  Panic,        ///< interface
  Recover,      ///< the claim that the function made on entry
};

// clang-format on

/// Operations that the machine does in line.
enum class Intrinsic : std::uint8_t {
#define LOWGO_INTRINSIC(name) name,
#include "ir/Intrinsics.def"
};

/// A concrete type and an interface that it implements.
using ItabKey = std::pair<const Type *, const Type *>;

struct Expr {
  Op op = Op::Zero;
  bool unchecked = false;
  const Type *type = nullptr; ///< A tuple, unless there is exactly one result.
  Position at;
  llvm::SmallVector<Expr *, 2> operands;
  Escape escape;
  llvm::StringRef text;
  union {
    std::uint64_t integer = 0;
    double real;
    Variable *variable;
    Function *function;
    const Type *subject;
    const ItabKey *itab;
    const RuntimeEntry *entry;
    Intrinsic intrinsic;
  };

  [[nodiscard]] Expr *operand(size_t index = 0) const { return operands[index]; }
  /// Whether its value is the same wherever and whenever it is evaluated.
  [[nodiscard]] bool isConstant() const { return op < Op::Context && op != Op::Variable; }
  /// Whether it may only be the whole value of a statement.
  [[nodiscard]] bool isEffect() const { return (op >= Op::Call && op < Op::New) || op >= Op::MapLookup; }
};

struct Label {
  llvm::StringRef name;
  source::Pos loopsFrom; ///< A later goto that targets it, if any.
};

enum class Action : std::uint8_t {
  Declare,    ///< Makes the `targets` anew, holding `value`, or zero if that is null.
  Reserve,    ///< Declares `targets` without any value.
  Assign,     ///< `targets` = `value`. Several targets are all variables.
  Initialize, ///< As Assign, to zeroed memory that `value` does not read.
  Evaluate,   ///< `value`
  If,         ///< `value`, `body`, `otherwise`
  Loop,       ///< Repeats `body`, then `otherwise`, which is where a Continue goes. Named by `label`.
  Break,      ///< `label`
  Continue,   ///< `label`
  Switch,     ///< On the integer `value`; `body` holds Cases.
  Case,       ///< Runs `body`. The `targets` are constants, and the default has none. See also Select.
  Label,      ///< `label`
  Goto,       ///< `label`
  Return,     ///< With what the result variables hold.

  // Walk rewrites these.
  Select, ///< `body` holds Cases, whose `value` is a Send or Receive on temporaries, or null for the default.
          ///< The `targets` of a receive are variables for the value and `ok`; either may be null.
  Defer,  ///< `value` is a thunk. In a range-over-func body, the one target is the outer function's anchor.
  Go,     ///< `value` is a thunk.
};

using Block = std::vector<Stmt *>;

struct Stmt {
  Action action = Action::Evaluate;
  Position at;
  llvm::SmallVector<Expr *, 1> targets;
  Expr *value = nullptr;
  Block body;
  Block otherwise;
  Label *label = nullptr;
  source::Pos enclosingLoop; ///< For a Defer, escape analysis notes the loop or goto that repeats it.
};

} // namespace lowgo::ir
