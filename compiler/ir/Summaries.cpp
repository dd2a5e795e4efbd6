#include "ir/Summaries.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/LEB128.h>
#include <llvm/Support/raw_ostream.h>

#include <cstring>

namespace lowgo::ir {

std::string Summaries::serialize() const {
  auto symbols = llvm::to_vector(functions.keys());
  llvm::sort(symbols);
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  out.write(usesMaps ? 1 : 0);
  for (llvm::StringRef symbol : symbols) {
    const FunctionSummary &summary = functions.at(symbol);
    out << symbol << '\0';
    out.write(summary.isInlinable ? 1 : 0).write(summary.mayRecover ? 1 : 0);
    llvm::encodeULEB128(summary.leaks.size(), out);
    out.write(reinterpret_cast<const char *>(summary.leaks.data()), summary.leaks.size_in_bytes());
  }
  return bytes;
}

std::optional<Summaries> Summaries::deserialize(llvm::StringRef bytes) {
  llvm::DataExtractor data(bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(0);
  Summaries summaries;
  summaries.usesMaps = data.getU8(cursor) != 0;
  while (cursor && !data.eof(cursor)) {
    FunctionSummary &summary = summaries.functions[data.getCStrRef(cursor)];
    summary.isInlinable = data.getU8(cursor) != 0;
    summary.mayRecover = data.getU8(cursor) != 0;
    const llvm::StringRef leaks = data.getBytes(cursor, data.getULEB128(cursor) * sizeof(Leaks));
    summary.leaks.resize(leaks.size() / sizeof(Leaks));
    llvm::copy(leaks, reinterpret_cast<char *>(summary.leaks.data()));
  }
  if (llvm::errorToBool(cursor.takeError()))
    return std::nullopt;
  return summaries;
}

} // namespace lowgo::ir
