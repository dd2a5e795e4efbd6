#include "packages/TestMain.h"

#include "packages/Examples.h"
#include "syntax/Characters.h"
#include "syntax/Parse.h"
#include "syntax/Print.h"
#include "types/Quote.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;

constexpr diagnostics::Error<StringRef, StringRef> wrongSignature{
    "wrong-test-signature", "wrong signature for {0}, must be: func {0}(*testing.{1})"};

constexpr diagnostics::Error<> secondTestMain{"second-test-main",
                                              "the tests in this folder already have a TestMain"};

/// The path sorts before all others, so this runs before any other importer of testing can ask.
constexpr llvm::StringLiteral markerPath = "-testbinary";
constexpr llvm::StringLiteral markerSource = R"(package testbinary
import (_ "testing"; _ "unsafe")
//go:linkname isTestBinary testing.testBinary
var isTestBinary string
func init() { isTestBinary = "1" }
)";

constexpr const char *mainSource = R"(package main
import ("os"; "reflect"; "testing"; "testing/internal/testdeps")
{0}
func init() {{ testdeps.ImportPath, testdeps.ModulePath = {1}, {2} }
func main() {{
	m := testing.MainStart(testdeps.TestDeps{{},
		[]testing.InternalTest{{{3}}, []testing.InternalBenchmark{{{4}},
		[]testing.InternalFuzzTarget{{{5}}, []testing.InternalExample{{{6}})
	{7}
	os.Exit(int(reflect.ValueOf(m).Elem().FieldByName("exitCode").Int()))
}
)";

using types::quote;

/// TestX and Test_x are tests, and Testify is not.
bool hasPrefix(StringRef name, StringRef prefix) {
  return name.consume_front(prefix) && (name.empty() || !syntax::isLower(syntax::decodeUtf8(name).value));
}

/// Whether the signature is func(*testing.TYPE), however the file names package testing.
bool takes(const syntax::FuncDecl &function, StringRef type) {
  const syntax::FuncType &signature = *function.function.signature;
  if (signature.params.size() != 1 || !signature.results.empty() || !function.typeParams.empty())
    return false;
  std::string text = syntax::toText(*signature.params[0]->typeExpr);
  return text == "*" + type.str() || (text.starts_with("*") && text.ends_with("." + type.str()));
}

/// The elements of the lists in mainSource.
class Collector {
public:
  void addPackage(Package &package, StringRef alias) {
    usesAlias = false;
    for (const SourceFile &file : package.files) {
      diagnostics::Diagnostics foundAgainLater(package.diagnostics().fileSet());
      auto tree =
          file.isTest ? syntax::parseFile(*file.source, syntax::ParseMode::Full, foundAgainLater) : nullptr;
      if (!tree || tree->hasSyntaxErrors)
        continue;
      for (const syntax::Decl *declaration : tree->decls)
        if (const auto *function = llvm::dyn_cast<syntax::FuncDecl>(declaration);
            function && !function->receiver)
          addFunction(package, *file.source, *function, (alias + "." + function->name->text).str());
    }
    imports += llvm::formatv("import {0} {1}\n", usesAlias ? alias : "_", quote(package.path));
  }

  std::string imports = "import _ " + quote(markerPath) + "\n";
  std::string tests, benchmarks, fuzzTargets, examples;
  std::string run = "m.Run()";

private:
  void addFunction(Package &package, const source::File &file, const syntax::FuncDecl &function,
                   StringRef reference) {
    StringRef name = function.name->text;
    auto addTo = [&](std::string &list, StringRef rest) {
      list += llvm::formatv("\n{{{0}, {1}{2}},", quote(name), reference, rest);
      usesAlias = true;
    };
    auto addTaking = [&](std::string &list, StringRef type) {
      if (takes(function, type))
        addTo(list, "");
      else
        package.diagnostics().report(function.name->pos, wrongSignature, name, type);
    };
    if (name == "TestMain" && takes(function, "M")) {
      if (std::exchange(hasTestMain, true))
        package.diagnostics().report(function.name->pos, secondTestMain);
      run = reference.str() + "(m)";
      usesAlias = true;
    } else if (hasPrefix(name, "Test")) {
      addTaking(tests, "T");
    } else if (hasPrefix(name, "Benchmark")) {
      addTaking(benchmarks, "B");
    } else if (hasPrefix(name, "Fuzz")) {
      addTaking(fuzzTargets, "F");
    } else if (auto output = hasPrefix(name, "Example") ? expectedOutput(file, function) : std::nullopt) {
      addTo(examples, ", " + quote(output->text) + (output->isUnordered ? ", true" : ", false"));
    }
  }

  bool usesAlias = false;
  bool hasTestMain = false;
};

} // namespace

llvm::Expected<TestedPackage> TestedPackage::load(Loader &loader, const Target &target) {
  TestedPackage tested;
  if (llvm::Error error = loader.load(target, Selection::WithInternalTests).moveInto(tested.internal))
    return error;
  if (llvm::Error error = loader.load(target, Selection::ExternalTests).moveInto(tested.external))
    return error;
  if (tested.parts().empty()) // This says why, unless the target came from a wildcard.
    if (auto package = loader.load(target); !package)
      return package.takeError();
  return tested;
}

std::vector<Package *> TestedPackage::parts() const {
  std::vector<Package *> present = {internal, external};
  std::erase(present, nullptr);
  return present;
}

bool TestedPackage::hasTestFiles() const {
  return external || (internal && std::ranges::any_of(internal->files, &SourceFile::isTest));
}

llvm::Expected<Package *> loadTestMain(Loader &loader, const Target &target, const TestedPackage &tested) {
  Collector found;
  for (Package *part : tested.parts())
    found.addPackage(*part, part == tested.internal ? "internal" : "external");
  if (auto marker = loader.loadGenerated({markerPath.str(), "", target.languageVersion}, markerSource);
      !marker)
    return marker;
  auto main =
      loader.loadGenerated({target.path + ".test", target.folder, target.languageVersion, target.module},
                           llvm::formatv(mainSource, found.imports, quote(target.path),
                                         quote(target.module ? target.module->path : ""), found.tests,
                                         found.benchmarks, found.fuzzTargets, found.examples, found.run)
                               .str());
  if (main)
    for (const Package *part : tested.parts())
      llvm::append_range((*main)->debugDirectives, part->debugDirectives);
  return main;
}

} // namespace lowgo::packages
