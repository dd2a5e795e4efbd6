// Lays out a global's initial value, from its first byte to its last.
#pragma once

#include <llvm/IR/Constants.h>

namespace lowgo::codegen {

class DataWriter {
public:
  explicit DataWriter(llvm::LLVMContext &context) : context(context) {}

  [[nodiscard]] std::uint64_t size() const { return written; }
  /// Fills with zeros up to `offset`.
  DataWriter &skipTo(std::uint64_t offset);
  DataWriter &align(std::uint64_t alignment);
  DataWriter &bytes(llvm::StringRef text);
  DataWriter &integer(std::uint64_t value, size_t width);
  /// These align themselves, as fields of a struct do. Null is written as zero.
  template <class T> DataWriter &number(T value) {
    return align(sizeof(T)).integer(static_cast<std::uint64_t>(value), sizeof(T));
  }
  DataWriter &pointer(llvm::Constant *address);
  /// An unaligned address in 32 bits, which is enough in an executable that is not position-independent.
  DataWriter &shortAddress(llvm::Constant *address);

  llvm::Constant *finish();

private:
  DataWriter &append(llvm::Constant *piece, std::uint64_t width);
  void flushBytes();

  llvm::LLVMContext &context;
  std::vector<llvm::Constant *> pieces;
  std::string pendingBytes;
  std::uint64_t written = 0;
};

} // namespace lowgo::codegen
