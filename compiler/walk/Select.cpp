#include "walk/Select.h"

#include "walk/Rewrites.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::walk {

namespace {

enum class SelectShape : std::uint8_t { Empty, DefaultOnly, OneCase, OneCaseOrDefault, ManyCases };

SelectShape shapeOf(const Select &select) {
  if (select.cases.empty())
    return select.defaultBody ? SelectShape::DefaultOnly : SelectShape::Empty;
  if (select.cases.size() == 1)
    return select.defaultBody ? SelectShape::OneCaseOrDefault : SelectShape::OneCase;
  return SelectShape::ManyCases;
}

Expr *elementAddress(Builder &build, const SelectCase &selected) {
  return selected.element != nullptr ? build.addressOf(selected.element) : build.null();
}

template <class Entry> Expr *communicate(Builder &build, const Entry &entry, const SelectCase &only) {
  return build.call(entry, only.channel, elementAddress(build, only), elementSizeOf(build, *only.channel));
}

void runCase(Builder &build, const SelectCase &chosen, Expr *recvOK) {
  if (chosen.ok != nullptr)
    build.assign(chosen.ok, recvOK);
  build.append(chosen.body);
}

SelectLowering blockForever(Builder &build) {
  build.run(rt::block);
  return {rt::block.name, {"it has no cases, so the goroutine parks for ever"}};
}

SelectLowering runDefault(Builder &build, const ir::Block &body) {
  build.append(body);
  return {"none", {"it has only a default, so it is just that body"}};
}

SelectLowering waitFor(Builder &build, const SelectCase &only) {
  Expr *call = only.isSend          ? communicate(build, rt::chansend1, only)
               : only.ok != nullptr ? communicate(build, rt::chanrecv2, only)
                                    : communicate(build, rt::chanrecv1, only);
  if (only.ok == nullptr)
    build.evaluate(call);
  runCase(build, only, call);
  return {call->entry->name,
          {llvm::formatv("it has one case and no default, so it is a plain blocking {0}",
                         only.isSend ? "send" : "receive")}};
}

SelectLowering tryOnce(Builder &build, const SelectCase &only, const ir::Block &defaultBody) {
  Expr *call =
      only.isSend ? communicate(build, rt::selectnbsend, only) : communicate(build, rt::selectnbrecv, only);
  const Values outcome = only.isSend ? Values{call} : build.temporaries(call, {"selected", "recvOK"});
  build.ifThen(
      outcome.front(), [&] { runCase(build, only, outcome.back()); }, [&] { build.append(defaultBody); });
  return {call->entry->name,
          {llvm::formatv("it has one case and a default, so it tries the {0} once without waiting",
                         only.isSend ? "send" : "receive")}};
}

llvm::SmallVector<const SelectCase *> sendsFirst(const Select &select) {
  llvm::SmallVector<const SelectCase *> ordered;
  for (const bool sends : {true, false})
    for (const SelectCase &candidate : select.cases)
      if (candidate.isSend == sends)
        ordered.push_back(&candidate);
  return ordered;
}

size_t sendsIn(const Select &select) { return std::ranges::count_if(select.cases, &SelectCase::isSend); }

/// Fills the scase array, and calls `entry` with any `leading` arguments and then those of selectgo.
Expr *callWithCases(Builder &build, const Select &select, const auto &entry, auto... leading) {
  static_assert(sizeof(abi::SelectCase) == 2 * sizeof(void *));
  const size_t count = select.cases.size();
  const size_t sends = sendsIn(select);
  const Type *scase =
      build.runtimeStruct("scase", {{"channel", build.rawPointer()}, {"element", build.rawPointer()}});
  Expr *cases = build.reserve("cases", build.types.arrayOf(scase, count));
  for (const auto [index, candidate] : llvm::enumerate(sendsFirst(select))) {
    const llvm::SaveAndRestore position(build.at.pos, candidate->pos);
    build.assign(build.index(cases, build.integer(index), /*checked=*/false),
                 build.make(Op::Composite, scase, {candidate->channel, elementAddress(build, *candidate)}));
  }
  Expr *order = build.reserve("order", build.types.arrayOf(build.basic(types::Kind::Uint16), 2 * count));
  return build.call(entry, leading..., build.addressOf(cases), build.addressOf(order), build.integer(sends),
                    build.integer(count - sends), build.boolean(!select.defaultBody));
}

void runChosenCase(Builder &build, const Select &select, Expr *choice) {
  const Values outcome = build.temporaries(choice, {"chosen", "recvOK"});
  build.into(build.emit(Action::Switch, outcome[0])->body, [&] {
    for (const auto [index, candidate] : llvm::enumerate(sendsFirst(select))) {
      build.at.pos = candidate->pos;
      build.into(build.emit(Action::Case, nullptr, build.integer(index))->body,
                 [&] { runCase(build, *candidate, outcome[1]); });
    }
    build.at.pos = select.defaultPos;
    if (select.defaultBody)
      build.emit(Action::Case, nullptr, build.integer(-1))->body = *select.defaultBody;
  });
}

constexpr const char *adviceForPolling =
    "if the cases need not be equally likely, try them one by one, each in a select with a default: "
    "those take no lock on a channel that is not ready";
constexpr const char *adviceForWaiting =
    "each case costs a look at its channel, and a lock and a waiter when it parks; if one is mostly ready "
    "and may come first, try it beforehand in a select with a default";

SelectLowering letRuntimeChoose(Builder &build, const Select &select) {
  runChosenCase(build, select, callWithCases(build, select, rt::selectgo));
  const size_t count = select.cases.size();
  const size_t sends = sendsIn(select);
  return {
      rt::selectgo.name,
      {.reason = llvm::formatv("it has {0} cases ({1} to send, {2} to receive){3}, so the runtime chooses",
                               count, sends, count - sends, select.defaultBody ? " and a default" : ""),
       .advice = select.defaultBody ? adviceForPolling : adviceForWaiting,
       .cases = slotsOf(select)}};
}

} // namespace

SelectLowering walkSelectCases(Builder &build, const Select &select) {
  switch (shapeOf(select)) {
  case SelectShape::Empty: return blockForever(build);
  case SelectShape::DefaultOnly: return runDefault(build, select.defaultBody.value_or(ir::Block()));
  case SelectShape::OneCase: return waitFor(build, select.cases.front());
  case SelectShape::OneCaseOrDefault:
    return tryOnce(build, select.cases.front(), select.defaultBody.value_or(ir::Block()));
  case SelectShape::ManyCases: return letRuntimeChoose(build, select);
  }
  llvm_unreachable("every select has a shape");
}

std::vector<ir::CaseSlot> slotsOf(const Select &select) {
  std::vector<ir::CaseSlot> slots;
  for (const SelectCase *candidate : sendsFirst(select))
    slots.push_back({candidate->pos, candidate->isSend});
  return slots;
}

void walkCountedSelect(Builder &build, const Select &select, Expr *site) {
  runChosenCase(build, select, callWithCases(build, select, rt::selectcounted, site));
}

} // namespace lowgo::walk
