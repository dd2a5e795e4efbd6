#include "ir/Summaries.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/EndianStream.h>
#include <llvm/Support/LEB128.h>
#include <llvm/Support/raw_ostream.h>

namespace lowgo::ir {

namespace {

void write(llvm::raw_ostream &out, const MethodUse &methods) {
  llvm::support::endian::Writer words(out, llvm::endianness::little);
  out.write(methods.reflectsMethods ? 1 : 0);
  words.write<std::uint32_t>(methods.called.size());
  for (const std::uint64_t method : methods.called)
    words.write(method);
  words.write<std::uint32_t>(methods.aliases.size());
  for (const MethodUse::Alias &alias : methods.aliases) {
    words.write(llvm::ArrayRef{alias.name, alias.method});
    out.write(alias.isExported ? 1 : 0);
  }
}

MethodUse readMethodUse(const llvm::DataExtractor &data, llvm::DataExtractor::Cursor &cursor) {
  MethodUse methods;
  methods.reflectsMethods = data.getU8(cursor) != 0;
  for (std::uint32_t left = data.getU32(cursor); left > 0 && cursor; --left)
    methods.called.insert(data.getU64(cursor));
  for (std::uint32_t left = data.getU32(cursor); left > 0 && cursor; --left)
    methods.aliases.push_back({data.getU64(cursor), data.getU64(cursor), data.getU8(cursor) != 0});
  return methods;
}

} // namespace

std::string Summaries::serialize() const {
  auto symbols = llvm::to_vector(functions.keys());
  llvm::sort(symbols);
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  out.write(usesMaps ? 1 : 0);
  write(out, methods);
  for (llvm::StringRef symbol : symbols) {
    const FunctionSummary &summary = functions.at(symbol);
    out << symbol << '\0';
    out.write(summary.inlineCost).write(summary.mayRecover ? 1 : 0);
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
  summaries.methods = readMethodUse(data, cursor);
  while (cursor && !data.eof(cursor)) {
    FunctionSummary &summary = summaries.functions[data.getCStrRef(cursor)];
    summary.inlineCost = data.getU8(cursor);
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
