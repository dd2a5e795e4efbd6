#include "backend/Pieces.h"

#include "backend/PiecePositions.h"
#include "backend/SharedFrames.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// A piece's parameter for the block to start at.
constexpr unsigned numberParameter = SharedFrames::count;
constexpr unsigned instructionsPerCase = 2;

/// Turns a switch of more than `most` cases into a choice between two, until none has more.
void halveSwitch(SwitchInst &whole, unsigned most) {
  if (whole.getNumCases() <= most)
    return;
  SmallVector<std::pair<ConstantInt *, BasicBlock *>> cases;
  for (const auto &each : whole.cases())
    cases.emplace_back(each.getCaseValue(), each.getCaseSuccessor());
  sort(cases, [](auto left, auto right) { return left.first->getValue().slt(right.first->getValue()); });
  const auto switchOver = [&](ArrayRef<decltype(cases)::value_type> half) {
    BasicBlock *block = BasicBlock::Create(whole.getContext(), "cases", whole.getFunction(),
                                           whole.getParent()->getNextNode());
    auto *part = SwitchInst::Create(whole.getCondition(), whole.getDefaultDest(), half.size(), block);
    for (const auto &[value, target] : half)
      part->addCase(value, target);
    halveSwitch(*part, most);
    return block;
  };
  const size_t middle = cases.size() / 2;
  BasicBlock *low = switchOver(ArrayRef(cases).take_front(middle));
  BasicBlock *high = switchOver(ArrayRef(cases).drop_front(middle));
  IRBuilder<> build(&whole);
  build.CreateCondBr(build.CreateICmpSLT(whole.getCondition(), cases[middle].first), low, high);
  whole.eraseFromParent();
}

class Cutter {
public:
  Cutter(Function &function, unsigned pieceSize) : function(function), pieceSize(pieceSize) {}

  std::vector<Function *> run() {
    EliminateUnreachableBlocks(function);
    for (BasicBlock &block : function)
      if (auto *choice = dyn_cast<SwitchInst>(block.getTerminator()))
        halveSwitch(*choice, divideCeil(pieceSize, instructionsPerCase));
    const auto padCode = find_if(function, std::mem_fn(&BasicBlock::isLandingPad));
    pad = padCode == function.end() ? nullptr : &*padCode;
    const auto body = to_vector(make_pointer_range(make_range(++function.begin(), padCode)));
    joinReturns(body);
    for (BasicBlock *block : body)
      moveToPieces(*block);

    showAsOneFrame(function, pieces);

    for (Function *piece : pieces)
      numberEntries(*piece);
    numberEntries(function);
    for (Function *piece : pieces)
      connect(*piece);
    shareValues(function, pieces, addDispatchLoop());
    return pieces;
  }

private:
  void joinReturns(ArrayRef<BasicBlock *> body) {
    IRBuilder<> build(BasicBlock::Create(function.getContext(), "exit", &function));
    Type *type = function.getReturnType();
    PHINode *result = type->isVoidTy() ? nullptr : build.CreatePHI(type, 0);
    BasicBlock *exit = build.CreateRet(result)->getParent();
    for (BasicBlock *block : body)
      if (auto *leave = dyn_cast<ReturnInst>(block->getTerminator())) {
        if (result)
          result->addIncoming(leave->getReturnValue(), block);
        ReplaceInstWithInst(leave, BranchInst::Create(exit));
      }
    if (pred_empty(exit))
      exit->eraseFromParent();
  }

  /// A block that is too long is split from its end, so that each instruction moves once.
  void moveToPieces(BasicBlock &block) {
    if (auto *invoke = dyn_cast<InvokeInst>(block.getTerminator()))
      changeToCall(invoke);
    SmallVector<BasicBlock *> parts;
    unsigned length = 0;
    for (Instruction *at = &block.back(); at != &*block.getFirstNonPHIIt(); at = at->getPrevNode())
      if (++length % pieceSize == 0) {
        parts.push_back(block.splitBasicBlock(at));
        at = &block.back();
      }
    parts.push_back(&block);
    for (BasicBlock *part : reverse(parts)) {
      if (pieces.empty() || filled >= pieceSize)
        startPiece();
      filled +=
          part->size() + (isa<SwitchInst>(part->getTerminator()) ? instructionsPerCase * succ_size(part) : 0);
      pieces.back()->splice(pieces.back()->end(), &function, part->getIterator());
    }
  }

  void startPiece() {
    Function *piece =
        Function::Create(pieceType(), GlobalValue::InternalLinkage,
                         function.getName() + pieceMark + Twine(pieces.size() + 1), function.getParent());
    piece->addFnAttrs(AttrBuilder(function.getContext(), function.getAttributes().getFnAttrs()));
    piece->addParamAttr(SharedFrames::Private, Attribute::NoAlias);
    pieces.push_back(piece);
    filled = 0;
  }

  FunctionType *pieceType() const {
    Type *frame = PointerType::getUnqual(function.getContext());
    Type *number = Type::getInt32Ty(function.getContext());
    return FunctionType::get(number, {frame, frame, number}, false);
  }

  void numberEntries(Function &holder) {
    const auto isElsewhere = [&](const BasicBlock *block) { return block->getParent() != &holder; };
    for (BasicBlock &block : holder) {
      if (none_of(predecessors(&block), isElsewhere))
        continue;
      numbers.try_emplace(&block, ConstantInt::get(Type::getInt32Ty(holder.getContext()), numbers.size()));
      for (PHINode &phi : make_early_inc_range(block.phis()))
        DemotePHIToStack(&phi, function.getEntryBlock().begin());
    }
  }

  /// Sends each branch that leaves `holder` to a new block of its own, which `leave` fills.
  void redirectExits(Function &holder, function_ref<void(IRBuilder<> &, ConstantInt *number)> leave) {
    DenseMap<BasicBlock *, BasicBlock *> exits;
    for (BasicBlock &block : holder)
      for (Use &operand : block.getTerminator()->operands()) {
        auto *target = dyn_cast<BasicBlock>(operand);
        if (!target || target->getParent() == &holder)
          continue;
        auto [exit, isNew] = exits.try_emplace(target);
        if (isNew) {
          IRBuilder<> build(exit->second = BasicBlock::Create(holder.getContext(), "leave", &holder));
          leave(build, numbers.lookup(target));
        }
        operand.set(exit->second);
      }
  }

  void switchToEntries(IRBuilder<> &build, Value *number, BasicBlock *otherwise) const {
    SwitchInst *choice = build.CreateSwitch(number, otherwise);
    for (BasicBlock &block : *choice->getFunction())
      if (ConstantInt *entry = numbers.lookup(&block))
        choice->addCase(entry, &block);
  }

  void connect(Function &piece) {
    redirectExits(piece, [](IRBuilder<> &build, ConstantInt *number) { build.CreateRet(number); });
    IRBuilder<> build(BasicBlock::Create(piece.getContext(), "never", &piece));
    BasicBlock *never = build.CreateUnreachable()->getParent();
    build.SetInsertPoint(BasicBlock::Create(piece.getContext(), "entry", &piece, &piece.front()));
    switchToEntries(build, piece.getArg(numberParameter), never);
  }

  GlobalVariable *makePieceTable() const {
    SmallVector<Constant *> owners;
    for (const auto &[block, number] : numbers)
      owners.push_back(block->getParent());
    auto *type = ArrayType::get(function.getType(), owners.size());
    return new GlobalVariable(*function.getParent(), type, /*isConstant=*/true, GlobalValue::PrivateLinkage,
                              ConstantArray::get(type, owners), function.getName() + pieceMark + "Of");
  }

  /// Returns the call of the pieces, which still lacks the frames.
  CallBase &addDispatchLoop() {
    LLVMContext &context = function.getContext();
    BasicBlock *loop = BasicBlock::Create(context, "dispatch");
    IRBuilder<> build(loop);
    PHINode *next = build.CreatePHI(build.getInt32Ty(), 0, "next");
    loop->insertInto(&function);
    BasicBlock *enter = BasicBlock::Create(context, "enter", &function);
    switchToEntries(build, next, enter);

    build.SetInsertPoint(enter);
    build.SetCurrentDebugLocation(
        DILocation::get(context, function.getSubprogram()->getLine(), 0, function.getSubprogram()));
    Value *piece =
        build.CreateLoad(build.getPtrTy(), build.CreateGEP(build.getPtrTy(), makePieceTable(), next));
    Value *frame = PoisonValue::get(build.getPtrTy());
    CallInst *call = build.CreateCall(pieceType(), piece, {frame, frame, next});
    build.CreateBr(loop);
    next->addIncoming(call, enter);
    redirectExits(function, [&](IRBuilder<> &leave, ConstantInt *number) {
      next->addIncoming(number, leave.CreateBr(loop)->getParent());
    });
    if (!pad)
      return *call;
    changeToInvokeAndSplitBasicBlock(call, pad);
    return cast<CallBase>(*enter->getTerminator());
  }

  Function &function;
  const unsigned pieceSize;
  BasicBlock *pad = nullptr;
  std::vector<Function *> pieces;
  unsigned filled = 0; ///< Instructions in the last piece.
  MapVector<BasicBlock *, ConstantInt *> numbers;
};

} // namespace

std::vector<Function *> cutIntoPieces(Function &function, unsigned pieceSize) {
  return Cutter(function, pieceSize).run();
}

} // namespace lowgo::backend
