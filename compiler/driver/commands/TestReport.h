// Prints the outcome of one package's tests as `go test` does, in text or as JSON events.
#pragma once

#include "driver/request/Request.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/JSON.h"

#include <chrono>

namespace lowgo::driver {

class TestReport {
public:
  TestReport(const Request &request, llvm::StringRef package);

  void begin();
  void addOutput(llvm::StringRef bytes);

  // Exactly one of these ends the report.
  void pass();
  void fail(llvm::StringRef cause);
  void failToBuild();
  void skip();

private:
  void end(llvm::StringRef action, const std::string &summary);
  std::string elapsed() const;
  void convertLine(llvm::StringRef line);
  void printHeldResult();
  void printEvent(llvm::StringRef action, llvm::json::Object details = {}) const;

  std::string package;
  bool isJson;
  /// Otherwise output is held back, and shown only if the tests fail.
  bool showsOutput;
  bool showsCause;
  bool ranNothing = false;
  bool isAtLineStart = true;
  bool hadOutput = false;
  std::string pending;
  std::string currentTest;
  /// A test's action and seconds, which wait for the output that follows its result line.
  std::optional<std::pair<std::string, double>> heldResult;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

} // namespace lowgo::driver
