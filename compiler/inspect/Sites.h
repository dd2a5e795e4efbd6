// The statements that `lowgo explain` reports on, and how a user narrows them down.
#pragma once

#include "ir/Journal.h"
#include "ir/Module.h"

namespace lowgo::inspect {

constexpr llvm::StringLiteral allocationStatement = "allocation";

/// Among the lowerings of one kind of statement.
enum class Cost : std::uint8_t { Low, Middle, High };

struct Lowering {
  llvm::StringRef statement;
  llvm::StringRef name;
  Cost cost;
  llvm::StringRef meaning;
};

/// Every lowering that a decision may name, by statement and then from the cheapest.
llvm::ArrayRef<Lowering> lowerings();

struct Site {
  const ir::Module *module;
  const ir::Decision *decision;
};

/// An empty member lets everything through, but allocations come only where some member asks for them.
struct Filter {
  std::vector<std::string> statements;
  std::vector<std::string> lowerings;
  std::string function;
  bool withAllocations = false;

  [[nodiscard]] bool accepts(const ir::Decision &decision) const;
};

/// Whether a --func names one instance of a generic function, as `List[int].Push` does.
bool namesInstance(llvm::StringRef function);

/// The sites in the modules' own packages, each in source order, or those of an instance that one of them
/// makes and that the filter names. The modules have journals.
std::vector<Site> findSites(llvm::ArrayRef<const ir::Module *> modules, const Filter &filter);

/// A line for each kind of statement, such as "3 defers: 2 open-coded, 1 deferproc".
std::vector<std::string> summarize(llvm::ArrayRef<Site> sites);

} // namespace lowgo::inspect
