// Static data: the initial values of globals, strings, and func values that capture nothing.
#include "codegen/ModuleEmitter.h"
#include "ir/Components.h"

#include <bit>

namespace lowgo::codegen {

using ir::Expr;
using ir::Op;

llvm::Constant *ModuleEmitter::readOnly(DataWriter &data, llvm::StringRef name, std::uint64_t alignment) {
  llvm::Constant *value = data.finish();
  auto *global = new llvm::GlobalVariable(module, value->getType(), /*isConstant=*/true,
                                          llvm::GlobalValue::PrivateLinkage, value, name);
  global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  global->setAlignment(llvm::Align(alignment));
  return global;
}

llvm::Constant *ModuleEmitter::stringData(llvm::StringRef text) {
  if (text.empty())
    return llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(context));
  auto &entry = *strings.try_emplace(text).first;
  llvm::Constant *&address = entry.second;
  if (address == nullptr)
    address = pools.tryToAdd(Storage::ReadOnly, text.size(), 1,
                             [&entry](DataWriter &data) { data.bytes(entry.first()); });
  if (address == nullptr)
    address = readOnly(DataWriter(context).bytes(text), "string", 1);
  return address;
}

llvm::Constant *ModuleEmitter::staticClosure(const ir::Function *function) {
  if (function == nullptr)
    return nullptr;
  llvm::Constant *&closure = staticClosures[function];
  if (closure == nullptr)
    closure = readOnly(DataWriter(context).pointer(functionFor(*function)), "closure");
  return closure;
}

llvm::Constant *ModuleEmitter::pointerConstant(const Expr &expr) {
  const auto plus = [&](std::uint64_t offset) {
    return llvm::ConstantExpr::getGetElementPtr(
        llvm::Type::getInt8Ty(context), pointerConstant(*expr.operand()),
        llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), offset));
  };
  switch (expr.op) {
  case Op::FunctionValue: return staticClosure(expr.function);
  case Op::Code: return functionFor(*expr.function);
  case Op::Descriptor: return descriptorOf(expr.subject);
  case Op::Itab: return itabOf(*expr.itab);
  case Op::AddressOf: return pointerConstant(*expr.operand());
  // These are the places below an AddressOf.
  case Op::Variable: return addressOf(*expr.variable);
  case Op::Field: return plus(ir::componentOf(expr.operand()->type, expr.integer).offset);
  case Op::Index: return plus(expr.operand(1)->integer * expr.type->size());
  default: llvm_unreachable("not a static address");
  }
}

void ModuleEmitter::write(DataWriter &data, const Expr *value, const ir::Type *type) {
  const std::uint64_t start = data.size();
  switch (value != nullptr ? value->op : Op::Zero) {
  case Op::Zero: break;
  case Op::Integer: data.integer(value->integer, type->size()); break;
  case Op::Float:
    data.integer(type->size() == sizeof(float) ? std::bit_cast<std::uint32_t>(static_cast<float>(value->real))
                                               : std::bit_cast<std::uint64_t>(value->real),
                 type->size());
    break;
  case Op::String:
    if (type->isString())
      data.pointer(stringData(value->text)).number(value->text.size());
    else
      data.bytes(value->text);
    break;
  case Op::Composite:
    for (const auto [index, part] : llvm::enumerate(value->operands)) {
      if (part->op == Op::Element) {
        write(data.skipTo(start + (part->integer * part->type->size())), part->operand(), part->type);
      } else {
        const ir::Component component = ir::componentOf(value->type, index);
        write(data.skipTo(start + component.offset), part, part->type);
      }
    }
    break;
  default: data.pointer(pointerConstant(*value));
  }
  data.skipTo(start + type->size());
}

} // namespace lowgo::codegen
