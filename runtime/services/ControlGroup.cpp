// The CPU limit of the process's control group, which caps the default GOMAXPROCS as it does in gc.
//
// The hierarchy is looked for where systemd and container runtimes mount it. A container often sees its own
// group as the root, so a group that is not found is looked for ever higher up.
#include "platform/Process.h"
#include "platform/Syscall.h"
#include "services/Services.h"

#include <linux/fcntl.h>

namespace lowgo::services {
namespace {

using Text = std::string_view;

constexpr Int unlimited = INT64_MAX;
/// A lower limit would take all parallelism from the collector.
constexpr Int fewestWorkers = 2;

/// Removes and returns the text up to the first `separator`.
Text takeField(Text &text, char separator) {
  Text field(text.data(), std::min(text.find(separator), text.size()));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

/// The start of the file whose path is made of `parts`. Empty if it cannot be read.
template <Word Size> Text readFile(std::initializer_list<Text> parts, char (&buffer)[Size]) {
  Word length = 0;
  for (Text part : parts) {
    if (length + part.size() >= Size)
      return {};
    copyBytes(buffer + length, part.data(), part.size());
    length += part.size();
  }
  buffer[length] = 0;
  Int file = platform::syscall(__NR_open, &buffer[0], O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return {};
  Int count = platform::syscall(__NR_read, file, &buffer[0], Size);
  platform::syscall(__NR_close, file);
  return {buffer, static_cast<Word>(std::max<Int>(count, 0))};
}

Int processorsFor(Text quotaText, Text periodText) {
  Int quota = platform::parseCount(takeField(quotaText, '\n'), 0);
  Int period = platform::parseCount(takeField(periodText, '\n'), 0);
  return quota > 0 && period > 0 ? (quota + period - 1) / period : unlimited;
}

Int limitInVersion2(Text group) {
  char buffer[512];
  Text text = readFile({"/sys/fs/cgroup", group, "/cpu.max"}, buffer);
  Text quota = takeField(text, ' ');
  return processorsFor(quota, text);
}

Int limitInVersion1(Text group) {
  char quota[512], period[512];
  return processorsFor(readFile({"/sys/fs/cgroup/cpu", group, "/cpu.cfs_quota_us"}, quota),
                       readFile({"/sys/fs/cgroup/cpu", group, "/cpu.cfs_period_us"}, period));
}

Int nearestLimit(Text group, Int (*limitOf)(Text)) {
  for (;; group = {group.data(), group.rfind('/')})
    if (Int limit = limitOf(group); limit != unlimited || group.find('/') == Text::npos)
      return limit;
}

Int groupLimit() {
  char buffer[4096];
  Int limit = unlimited;
  // Each line is ID:CONTROLLER,...:GROUP, with no controllers in version 2.
  for (Text lines = readFile({"/proc/self/cgroup"}, buffer); !lines.empty();) {
    Text group = takeField(lines, '\n');
    takeField(group, ':');
    Text controllers = takeField(group, ':');
    if (controllers.empty())
      limit = std::min(limit, nearestLimit(group, limitInVersion2));
    while (!controllers.empty())
      if (takeField(controllers, ',') == "cpu")
        limit = std::min(limit, nearestLimit(group, limitInVersion1));
  }
  return limit;
}

} // namespace

Int defaultWorkerCount() {
  Int processors = platform::process.processorCount;
  return processors <= fewestWorkers ? processors : std::clamp(groupLimit(), fewestWorkers, processors);
}

} // namespace lowgo::services
