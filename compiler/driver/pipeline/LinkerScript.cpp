#include "driver/pipeline/LinkerScript.h"

#include "abi/FrameTable.h"
#include "abi/Program.h"
#include "driver/pipeline/BuildInfo.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace lowgo::driver {
namespace {

constexpr const char *layout = R"(
SECTIONS {{
  lowgo_image_start = 0x400000;
  . = lowgo_image_start + SIZEOF_HEADERS;
  .rodata : {{ *(.rodata* .data.rel.ro*) }
  {0} : ALIGN(4) {{ lowgo_frame_index_start = .; *({0}) lowgo_frame_index_end = .; }
  {1} : {{ *({1}) }
  {2} : ALIGN(4) {{ lowgo_typelinks_start = .; KEEP(*({2})) lowgo_typelinks_end = .; }
  lowgo_program : ALIGN(8) {{ {5} }
  . = ALIGN(4096);
  .text : {{ lowgo_text_start = .; *(.text*) lowgo_text_end = .; }
  . = ALIGN(4096);
  .data : {{ lowgo_root_data_start = .; *({3}*) . = ALIGN(8); lowgo_root_data_end = .; *(.data*) }
  .got : {{ *(.got*) }
  .bss : ALIGN(8) {{ lowgo_root_zero_start = .; *({4}*) . = ALIGN(8); lowgo_root_zero_end = .; *(.bss*) }
  lowgo_image_end = .;
  /DISCARD/ : {{ *(.eh_frame .note.* .comment) }
}
)";

/// An abi::Checks.
std::string defineChecks(const Checks &checks) {
  return llvm::formatv("lowgo_checks = .; QUAD({0}) QUAD({1}) QUAD({2})\n", checks.seed.value_or(0),
                       checks.events, int{checks.reportsLeaks});
}

/// As bytes, so that no text can be taken for part of the script.
std::string defineText(llvm::StringRef symbol, llvm::StringRef text) {
  std::string script = symbol.str() + " = .; ";
  for (unsigned byte : text.bytes())
    script += "BYTE(" + std::to_string(byte) + ") ";
  return script + "BYTE(0)\n";
}

std::string defineUnusableMethods(const Build &build, llvm::ArrayRef<Package *> order) {
  const auto methodUse = [&](const Package *package) { return &build.summariesOf(*package).methods; };
  std::string script;
  for (const std::string &alias : ir::unusableAliases(llvm::map_to_vector(order, methodUse)))
    script += '"' + alias + "\" = 0;\n";
  return script;
}

} // namespace

std::string linkerScript(const Build &build, const Package &main, llvm::ArrayRef<Package *> order,
                         llvm::StringRef buildInfo) {
  const Session &session = build.session;
  const packages::Workspace &workspace = session.workspace;
  std::string program = "lowgo_initializers_start = .;\n";
  for (const Package *package : order)
    program += "QUAD(\"" + ir::symbolPrefix(package->symbolPath()) + abi::initializerSuffix + "\")\n";
  program += "lowgo_initializers_end = .;\n" + defineChecks(session.request.checks);
  program += defineText("lowgo_default_godebug", defaultDebugSettings(workspace, main));
  program +=
      defineText("lowgo_goroot", session.request.project.trimsPaths ? "" : workspace.distribution.root);
  program += defineText("lowgo_goversion", workspace.distribution.version);
  program += defineText("lowgo_modinfo", buildInfo);
  const std::string sections =
      llvm::formatv(layout, abi::frameIndexSection, abi::frameRecordSection, abi::typeLinksSection,
                    abi::rootDataSection, abi::rootZeroSection, program);
  return sections + defineUnusableMethods(build, order);
}

} // namespace lowgo::driver
