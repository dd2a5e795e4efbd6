#include "codegen/DataWriter.h"

#include <llvm/Support/Endian.h>

namespace lowgo::codegen {

DataWriter &DataWriter::skipTo(std::uint64_t offset) {
  constexpr std::uint64_t maxSpelledZeros = 256;
  const std::uint64_t gap = offset - written;
  if (gap > maxSpelledZeros)
    return append(llvm::ConstantAggregateZero::get(llvm::ArrayType::get(llvm::Type::getInt8Ty(context), gap)),
                  gap);
  pendingBytes.append(gap, '\0');
  written = offset;
  return *this;
}

DataWriter &DataWriter::align(std::uint64_t alignment) { return skipTo(llvm::alignTo(written, alignment)); }

DataWriter &DataWriter::bytes(llvm::StringRef text) {
  pendingBytes += text;
  written += text.size();
  return *this;
}

DataWriter &DataWriter::integer(std::uint64_t value, size_t width) {
  std::array<char, sizeof(value)> littleEndian{};
  llvm::support::endian::write64le(littleEndian.data(), value);
  return bytes({littleEndian.data(), width});
}

DataWriter &DataWriter::pointer(llvm::Constant *address) {
  return address != nullptr ? align(sizeof(void *)).append(address, sizeof(void *))
                            : number(std::uint64_t{0});
}

DataWriter &DataWriter::shortAddress(llvm::Constant *address) {
  if (address == nullptr)
    return integer(0, sizeof(std::uint32_t));
  return append(llvm::ConstantExpr::getPtrToInt(address, llvm::Type::getInt32Ty(context)),
                sizeof(std::uint32_t));
}

DataWriter &DataWriter::append(llvm::Constant *piece, std::uint64_t width) {
  flushBytes();
  pieces.push_back(piece);
  written += width;
  return *this;
}

void DataWriter::flushBytes() {
  if (!pendingBytes.empty())
    pieces.push_back(
        llvm::ConstantDataArray::getString(context, std::exchange(pendingBytes, {}), /*AddNull=*/false));
}

llvm::Constant *DataWriter::finish() {
  flushBytes();
  return pieces.size() == 1 ? pieces.front()
                            : llvm::ConstantStruct::getAnon(context, pieces, /*Packed=*/true);
}

} // namespace lowgo::codegen
