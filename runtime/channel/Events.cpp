// A ring of events. Keeping them must not change the run: so it is outside the heap, keeps no channel alive,
// and is written on the system stack.
#include "channel/Events.h"

#include "abi/Checks.h"
#include "panic/Traceback.h"
#include "platform/Memory.h"
#include "platform/Print.h"
#include "platform/Process.h"
#include "scheduler/Seeded.h"

#include <span>

namespace lowgo::channel {
namespace {

using platform::print;

struct Identity {
  Word address; ///< Zero for no channel.
  const abi::ChannelSite *site;
  Word capacity;

  bool operator==(const Identity &) const = default;
};

struct Happening {
  Word goroutine;
  panic::FrameId place;
  Identity channel;
  Event event;
  bool isInSelect;

  bool operator==(const Happening &) const = default;
};

struct Entry {
  Happening what;
  platform::Nanoseconds time;
  Word repeats;
};

/// In the order of Event. A channel follows all but the last two.
constexpr const char *phrases[] = {"sent to",
                                   "received from",
                                   "panics sending to closed",
                                   "received from closed",
                                   "waits to send to",
                                   "waits to receive from",
                                   "closed",
                                   "panics closing closed",
                                   "took the default",
                                   "waits"};

std::span<Entry> ring;
Word recorded;
platform::Nanoseconds startTime;

bool isInLibrary(const panic::FrameDescription &frame) {
  return !frame.distribution.empty() || frame.function.starts_with("runtime.") ||
         frame.function.starts_with("reflect.");
}

/// The innermost frame of the program's own, or else the innermost of all. Zero for the library's
/// initialisers and package testing's work.
panic::FrameId findPlace() {
  panic::FrameId place = 0;
  panic::walkFrames([&](panic::FrameId id) {
    panic::FrameDescription frame = panic::describeFrame(id);
    if (frame.function.starts_with("testing.") || frame.function == "runtime.main") {
      place = 0;
      return false;
    }
    if (!place || !isInLibrary(frame))
      place = id;
    return isInLibrary(frame);
  });
  return place;
}

void append(const Happening &what) {
  if (Entry &last = ring[(recorded - 1) % ring.size()]; recorded > 0 && last.what == what)
    ++last.repeats;
  else
    ring[recorded++ % ring.size()] = {what, platform::now() - startTime, 1};
}

/// Numbers channels from one, in the order in which they are first asked for.
class ChannelNumbers {
public:
  Word numberOf(const Identity &channel) {
    Word index = std::ranges::find(known, channel) - known.begin();
    if (index == known.size())
      known.push(channel);
    return index + 1;
  }

  void printLegend() const {
    for (Word number = 1; const Identity &channel : known) {
      print("  #", number++, " is ", channel.site->type, " (cap ", channel.capacity, ") made at ");
      panic::printLine(panic::describeFrame(channel.site->madeAt - 1));
      print("\n");
    }
  }

private:
  platform::MappedVector<Identity> known;
};

void printMilliseconds(platform::Nanoseconds time) {
  Int microseconds = time / platform::microsecond;
  print(microseconds / 1000, ".", microseconds / 100 % 10, microseconds / 10 % 10, microseconds % 10, "ms");
}

void printEntry(const Entry &entry, ChannelNumbers &numbers) {
  const Happening &what = entry.what;
  print("  ");
  printMilliseconds(entry.time);
  print(" goroutine ", what.goroutine, what.isInSelect ? " select " : " ",
        phrases[static_cast<Word>(what.event)]);
  if (what.channel.address)
    print(" #", numbers.numberOf(what.channel));
  else if (what.event < Event::TookDefault)
    print(" a nil channel");
  if (entry.repeats > 1)
    print(" ", entry.repeats, " times");
  print(" at ");
  panic::printLine(panic::describeFrame(what.place));
  print("\n");
}

void printEvents() {
  Word count = std::min(recorded, ring.size());
  ChannelNumbers numbers;
  print("\nlowgo: the last ", count, " channel events of seed ", scheduler::seeded::seed(), ":\n");
  for (Word index = recorded - count; index < recorded; ++index)
    printEntry(ring[index % ring.size()], numbers);
  numbers.printLegend();
}

} // namespace

LOWGO_NOINLINE void recordEvent(Event event, const Channel *channel, bool isInSelect) {
  platform::onSystemStack([&] {
    panic::FrameId place = ring.empty() ? 0 : findPlace();
    if (!place)
      return;
    Identity identity{};
    if (channel)
      identity = {addressOf(channel), &channel->site(), channel->visibleCapacity()};
    append({scheduler::current()->id, place, identity, event, isInSelect});
  });
}

void initializeEvents() {
  Word count = abi::lowgo_checks.events;
  if (count == 0)
    return;
  ring = {static_cast<Entry *>(platform::mapMemory(count * sizeof(Entry))), count};
  startTime = platform::now();
  platform::beforeExit = printEvents;
}

} // namespace lowgo::channel
