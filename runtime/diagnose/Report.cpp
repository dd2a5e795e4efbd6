// The goroutines in a crash report. An entry is gc's, so that its tools can read it, and ours follows.
#include "diagnose/Report.h"

#include "panic/Traceback.h"
#include "platform/Memory.h"
#include "platform/Print.h"
#include "scheduler/Scheduler.h"
#include "scheduler/Worker.h"
#include "scheduler/World.h"
#include "values/Hash.h"

namespace lowgo::diagnose {
namespace {

using platform::print;

constexpr Word mostIdRanges = 10;

struct Member {
  Word group; ///< First a hash of what makes goroutines alike, and then the group's lowest id.
  Word id;
  Goroutine *goroutine;

  auto operator<=>(const Member &) const = default;
};

bool isDeadlocked;

/// By line and not by address, since the optimiser copies code.
Word hashLine(panic::FrameId id) {
  panic::FrameDescription frame = panic::describeFrame(id);
  return values::hashBytes(frame.file.data(), frame.line, frame.file.size());
}

Word hashLikeness(Goroutine *goroutine, panic::Recent<Word, 64> &lines) {
  Word hash = static_cast<Word>(goroutine->waitReason);
  auto add = [&](Word first, Word second = 0) { hash = values::absorb(first, second, hash); };
  add(goroutine->createdAt ? lines.get(goroutine->createdAt - 1, hashLine) : 0);
  panic::walkFrames(goroutine, [&](panic::FrameId id) {
    add(lines.get(id, hashLine));
    return true;
  });
  forEachWait(goroutine, [&](const Wait &wait) {
    add(wait.kind);
    if (const abi::Channel *channel = wait.channel()) {
      const abi::ChannelSite &site = channel->site();
      add(values::hashBytes(site.type.data, 0, site.type.length), lines.get(site.madeAt - 1, hashLine));
      add(channel->visibleLength(), channel->visibleCapacity());
    }
  });
  return hash;
}

bool waitOnTheSame(std::span<Member> group) {
  auto hashObjects = [](const Member &member) {
    Word hash = 0;
    forEachWait(member.goroutine,
                [&](const Wait &wait) { hash = values::absorb(addressOf(wait.object), 0, hash); });
    return hash;
  };
  return std::ranges::adjacent_find(group, std::ranges::not_equal_to(), hashObjects) == group.end();
}

/// Visits the runs of neighbours that `belongTogether`.
template <class Test>
void forEachRun(std::span<Member> members, Test belongTogether, FunctionRef<void(std::span<Member>)> visit) {
  while (!members.empty()) {
    Word count = 1;
    while (count < members.size() && belongTogether(members[count - 1], members[count]))
      ++count;
    visit(members.first(count));
    members = members.subspan(count);
  }
}

void forEachGroup(std::span<Member> members, FunctionRef<void(std::span<Member>)> visit) {
  std::ranges::sort(members);
  forEachRun(members, [](const Member &a, const Member &b) { return a.group == b.group; }, visit);
}

void printIds(std::span<Member> members) {
  Word ranges = 0;
  auto areAdjacent = [](const Member &a, const Member &b) { return a.id + 1 == b.id; };
  forEachRun(members, areAdjacent, [&](std::span<Member> range) {
    if (++ranges > mostIdRanges)
      return;
    print(ranges > 1 ? ", " : "", range.front().id);
    if (range.size() > 1)
      print("-", range.back().id);
  });
  print(ranges > mostIdRanges ? ", ...\n" : "\n");
}

void printEntry(Goroutine *goroutine) {
  print("\n");
  panic::printGoroutine(goroutine, [&](panic::FrameVisitor visit) { panic::walkFrames(goroutine, visit); });
  // A crash can find a goroutine on its way into a wait.
  if (goroutine->context)
    printWaits(goroutine);
}

} // namespace

void printGrouped(std::span<Goroutine *> goroutines) {
  platform::MappedVector<Member> members;
  panic::Recent<Word, 64> lines;
  for (Goroutine *goroutine : goroutines)
    members.push({hashLikeness(goroutine, lines), goroutine->id, goroutine});
  forEachGroup(members, [](std::span<Member> group) {
    for (Member &member : group)
      member.group = group.front().id;
  });
  forEachGroup(members, [](std::span<Member> group) {
    printEntry(group.front().goroutine);
    if (group.size() > 1) {
      print("and ", group.size() - 1, " more like it",
            waitOnTheSame(group) ? ": " : ", not all on the same channel or lock: ");
      printIds(group.subspan(1));
    }
  });
}

} // namespace lowgo::diagnose

void lowgo::panic::reportOtherGoroutines() {
  std::span others = listOtherGoroutines();
  if (diagnose::isDeadlocked)
    diagnose::printGrouped(others);
  else
    std::ranges::for_each(others, diagnose::printEntry);
}

void lowgo::scheduler::reportDeadlock() {
  bool isAnyLeft = false;
  forEachGoroutine([&](Goroutine *goroutine) { isAnyLeft |= !goroutine->isSystem; });
  setCurrent(nullptr);
  diagnose::isDeadlocked = true;
  fatal(isAnyLeft ? "all goroutines are asleep - deadlock!"
                  : "no goroutines (main called runtime.Goexit) - deadlock!");
}
