#include "driver/commands/TestReport.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace lowgo::driver {
namespace {

using llvm::StringRef;

/// Under -test.v=test2json, package testing starts each line of its own with this byte.
constexpr char marker = '\x16';

std::string validText(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

llvm::json::Object outputEvent(StringRef text) { return llvm::json::Object{{"Output", validText(text)}}; }

/// LLVM would write a number with 17 digits, as in 0.0070000000000000001.
void writeMember(llvm::json::OStream &json, StringRef key, const llvm::json::Value &value) {
  json.attributeBegin(key);
  if (const std::optional<double> number = value.getAsNumber())
    json.rawValue([&](llvm::raw_ostream &out) { out << llvm::format("%.15g", *number); });
  else
    json.value(value);
  json.attributeEnd();
}

} // namespace

TestReport::TestReport(const Request &request, StringRef package)
    : package(package), isJson(request.json),
      showsCause(request.inputs.empty() || request.hasArgument("-test.bench=")) {
  showsOutput = showsCause || request.verbose || request.hasArgument("-test.list=");
}

void TestReport::begin() {
  start = std::chrono::steady_clock::now();
  if (isJson)
    printEvent("start");
}

void TestReport::addOutput(StringRef bytes) {
  ranNothing |= bytes.contains("testing: warning: no tests to run\n");
  hadOutput = true;
  isAtLineStart = bytes.ends_with("\n");
  pending += bytes;
  if (isJson) {
    StringRef rest = pending;
    // A marker also ends a line that a test left open.
    for (size_t end = 0; (end = std::min(rest.find('\n'), rest.find(marker, 1))) != StringRef::npos;) {
      end += rest[end] == '\n' ? 1 : 0;
      convertLine(rest.take_front(end));
      rest = rest.drop_front(end);
    }
    pending.erase(0, pending.size() - rest.size());
  } else if (showsOutput) {
    llvm::outs() << std::exchange(pending, "");
  }
  llvm::outs().flush();
}

void TestReport::pass() {
  if (!isJson && !showsOutput) {
    pending.clear();
    isAtLineStart = true;
  }
  end("pass", "ok  \t" + package + "\t" + elapsed() + "s" + (ranNothing ? " [no tests to run]" : ""));
}

void TestReport::fail(StringRef cause) {
  if (showsCause || !hadOutput)
    addOutput((cause + "\n").str());
  end("fail", "FAIL\t" + package + "\t" + elapsed() + "s");
}

void TestReport::failToBuild() {
  begin();
  end("fail", "FAIL\t" + package + " [build failed]");
}

void TestReport::skip() {
  begin();
  end("skip", "?   \t" + package + "\t[no test files]");
}

void TestReport::end(StringRef action, const std::string &summary) {
  if (!isAtLineStart)
    addOutput("\n");
  printHeldResult();
  currentTest.clear();
  showsOutput = true;
  addOutput(summary + "\n");
  if (isJson)
    printEvent(action, llvm::json::Object{{"Elapsed", std::stod(elapsed())}});
}

std::string TestReport::elapsed() const {
  return llvm::formatv("{0:f3}",
                       std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

/// The marked lines are `=== VERB name ...`, `--- RESULT: name (1.00s)`, and PASS or FAIL alone.
void TestReport::convertLine(StringRef line) {
  if (!line.consume_front({&marker, 1})) {
    printEvent("output", outputEvent(line));
    return;
  }
  printHeldResult();
  auto [kind, afterKind] = llvm::getToken(line);
  auto [verb, afterVerb] = llvm::getToken(afterKind);
  auto [name, details] = llvm::getToken(afterVerb);
  std::string action = verb.rtrim(':').lower();
  currentTest = validText(name);
  if (action == "name")
    return;
  if (kind == "===" && action != "pause") {
    auto [key, value] = details.trim().split(' ');
    llvm::json::Object event;
    if (action == "attr")
      event = llvm::json::Object{{"Key", validText(key)}, {"Value", validText(value)}};
    else if (action == "artifacts")
      event = llvm::json::Object{{"Path", validText(details.trim())}};
    printEvent(action, std::move(event));
  }
  printEvent("output", outputEvent(line));
  if (double seconds = 0; kind == "---")
    heldResult = {action, llvm::to_float(details.trim(" (s)\n"), seconds) ? seconds : 0};
  else if (action == "pause")
    printEvent(action);
}

void TestReport::printHeldResult() {
  if (auto result = std::exchange(heldResult, std::nullopt))
    printEvent(result->first, llvm::json::Object{{"Elapsed", result->second}});
}

void TestReport::printEvent(StringRef action, llvm::json::Object details) const {
  std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
  auto seconds = std::chrono::floor<std::chrono::seconds>(now);
  llvm::json::OStream json(llvm::outs());
  json.object([&] {
    json.attribute("Time",
                   llvm::formatv("{0:%Y-%m-%dT%H:%M:%S}.{1:d9}Z",
                                 llvm::sys::UtcTime<std::chrono::seconds>(seconds), (now - seconds).count())
                       .str());
    json.attribute("Action", action);
    json.attribute("Package", package);
    if (!currentTest.empty())
      json.attribute("Test", currentTest);
    for (const auto &[key, value] : details)
      writeMember(json, key, value);
  });
  llvm::outs() << "\n";
}

} // namespace lowgo::driver
