// Type descriptors and itabs, field by field as abi/Descriptors.h declares them.
#include "abi/Descriptors.h"
#include "codegen/ModuleEmitter.h"
#include "diagnostics/Crash.h"
#include "ir/Components.h"
#include "types/Object.h"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Support/LEB128.h>
#include <llvm/Support/xxhash.h>

namespace lowgo::codegen {

using types::Kind;
using types::Type;

namespace {

std::uint32_t hashOf(const Type *type) {
  return static_cast<std::uint32_t>(llvm::xxh3_64bits(types::linkName(type)));
}

/// The declaration of the type, or of the one that it points to.
const types::TypeName *declarationOf(const Type *type) {
  const auto *pointer = llvm::dyn_cast<types::Pointer>(type);
  const auto *named = llvm::dyn_cast<types::Named>(pointer != nullptr ? pointer->element : type);
  return named != nullptr ? named->object : nullptr;
}

void markPointers(std::string &mask, const Type *type, std::uint64_t offset) {
  if (!type->hasPointers())
    return;
  const std::uint64_t word = offset / sizeof(void *);
  if (ir::isScalar(type))
    mask[word / CHAR_BIT] |= static_cast<char>(1 << word % CHAR_BIT);
  if (const auto *array = type->as<types::Array>())
    for (std::uint64_t index = 0; index < array->length; ++index)
      markPointers(mask, array->element, offset + index * array->element->size());
  // An interface's first word never points into the heap.
  for (size_t index = type->isInterface() ? 1 : 0; index < ir::componentCount(type); ++index)
    markPointers(mask, ir::componentOf(type, index).type, offset + ir::componentOf(type, index).offset);
}

/// Only reflect reads it, since the collector is conservative. As in gc, a very large type has none.
std::optional<std::string> pointerMaskOf(const Type *type) {
  constexpr std::uint64_t maxMaskBytes = 2048;
  const std::uint64_t bytes = llvm::divideCeil(type->layout().pointerBytes / sizeof(void *), CHAR_BIT);
  if (bytes > maxMaskBytes)
    return std::nullopt;
  std::string mask(llvm::alignTo(bytes, sizeof(void *)), '\0');
  markPointers(mask, type, 0);
  return mask;
}

std::uint32_t flagsOf(const types::Map &map) {
  // Equal keys may still differ, as 0 and -0 do.
  const auto hasEqualVariants = [](const Type *part) {
    return part->isFloat() || part->isComplex() || part->isString() || part->isInterface();
  };
  return (ir::hasPart(map.key, hasEqualVariants) ? abi::NeedKeyUpdate : 0) |
         (ir::hasPart(map.key, [](const Type *part) { return part->isInterface(); }) ? abi::HashMightPanic
                                                                                     : 0) |
         (map.key->size() > abi::mapMaxInlineBytes ? abi::IndirectKey : 0) |
         (map.element->size() > abi::mapMaxInlineBytes ? abi::IndirectElement : 0);
}

class DescriptorWriter {
public:
  DescriptorWriter(ModuleEmitter &emitter, const Type *type, const ir::TypeCode &code,
                   llvm::GlobalVariable &global)
      : emitter(emitter), type(type), code(code), global(global), data(emitter.context) {}

  void write() {
    const bool isNamed = llvm::isa<types::Named, types::Basic>(type);
    const bool isUncommon = isNamed || !code.methods.empty();
    writeHeader(data, type, types::reflectString(type),
                (isNamed ? abi::Named : 0) | (isUncommon ? abi::HasUncommon : 0));
    uncommonBytes = isUncommon ? sizeof(abi::Uncommon) : 0;
    llvm::TypeSwitch<const Type *>(type->underlying())
        .Case<types::Array, types::Chan, types::Signature, types::Interface, types::Map, types::Struct>(
            [&](const auto *underlying) { writeKindPart(*underlying); })
        .Case<types::Pointer, types::Slice>([&](const auto *underlying) { refer(underlying->element); });
    data.align(sizeof(void *));
    if (isUncommon)
      writeUncommon();
    if (writeList)
      writeList();
    for (const ir::TypeCode::Method &method : code.methods)
      writeMethod(method.name, method.package, method.signature)
          .shortAddress(codeOf(method.viaInterface))
          .shortAddress(codeOf(method.direct));
    global.replaceInitializer(data.finish());
    if (!isNamed && !type->isInterface() && global.hasComdat())
      addTypeLink();
  }

private:
  DataWriter &refer(const Type *other) { return data.pointer(emitter.descriptorOf(other)); }

  llvm::Constant *codeOf(const ir::TypeCode::Entry &entry) {
    llvm::Function *function = emitter.functionFor(*entry.function);
    if (entry.alias == 0)
      return function;
    return llvm::GlobalAlias::create(llvm::GlobalValue::WeakAnyLinkage, ir::aliasSymbol(entry.alias),
                                     function);
  }

  llvm::Constant *pathOf(const types::Package *package) {
    return package != nullptr ? emitter.encodedName(package->path) : nullptr;
  }

  const types::Package *declaringPackage() const {
    if (type->kind() == Kind::UnsafePointer)
      return &type->context().unsafePackage();
    const types::TypeName *declaration = declarationOf(type);
    return declaration != nullptr ? declaration->package : nullptr;
  }

  void writeHeader(DataWriter &out, const Type *subject, llvm::StringRef name, std::uint8_t flags) {
    const bool isOwn = subject == type;
    const types::TypeName *declaration = declarationOf(subject);
    const std::optional<std::string> mask = pointerMaskOf(subject);
    flags |= (ir::isRegularMemory(subject) ? abi::RegularMemory : 0) | (mask ? 0 : abi::MaskOnDemand) |
             (ir::isDirectInInterface(subject) ? abi::DirectInterface : 0);
    out.number(subject->size()).number(subject->layout().pointerBytes).number(hashOf(subject)).number(flags);
    out.integer(subject->align(), 1).integer(subject->align(), 1).number(subject->underlyingKind());
    out.pointer(isOwn ? emitter.staticClosure(code.equal) : nullptr)
        .pointer(emitter.stringData(mask.value_or("")));
    out.shortAddress(emitter.encodedName(
        name, declaration != nullptr && types::isExported(declaration->name) ? abi::Exported : 0));
    out.shortAddress(isOwn && code.linksPointer ? emitter.descriptorOf(subject->context().pointerTo(subject))
                                                : nullptr);
  }

  /// Writes a slice of the list that comes after the uncommon part.
  void referToList(size_t count, size_t elementBytes) {
    listBytes = count * elementBytes;
    const std::uint64_t offset = data.size() + sizeof(abi::SliceOf<char>) + uncommonBytes;
    llvm::Constant *list = llvm::ConstantExpr::getGetElementPtr(
        llvm::Type::getInt8Ty(emitter.context), &global,
        llvm::ConstantInt::get(llvm::Type::getInt64Ty(emitter.context), offset));
    data.pointer(count != 0 ? list : nullptr).number(count).number(count);
  }

  DataWriter &writeMethod(llvm::StringRef name, const types::Package *package, const Type *signature) {
    return data
        .shortAddress(emitter.encodedName(name, package == nullptr ? abi::Exported : 0, {},
                                          package != declaringPackage() ? package : nullptr))
        .shortAddress(emitter.descriptorOf(signature));
  }

  void writeKindPart(const types::Array &array) {
    refer(array.element);
    refer(type->context().sliceOf(array.element)).number(array.length);
  }

  void writeKindPart(const types::Chan &channel) {
    refer(channel.element).number(static_cast<abi::Int>(channel.direction));
  }

  void writeKindPart(const types::Signature &signature) {
    constexpr std::uint16_t variadicBit = 1 << 15;
    data.integer(signature.params.size(), 2)
        .integer(signature.results.size() | (signature.variadic ? variadicBit : 0), 2);
    listBytes = (signature.params.size() + signature.results.size()) * sizeof(void *);
    writeList = [&] {
      for (const Type *part : llvm::concat<const Type *const>(signature.params, signature.results))
        refer(part);
    };
  }

  void writeKindPart(const types::Interface &interface) {
    data.pointer(pathOf(declaringPackage()));
    referToList(interface.methods.size(), sizeof(abi::InterfaceMethod));
    writeList = [&] {
      for (const types::Method &method : interface.methods)
        writeMethod(method.name, method.package, method.signature);
    };
  }

  void writeKindPart(const types::Struct &record) {
    const auto *hidden =
        llvm::find_if(record.fields, [](const types::Field &field) { return field.package != nullptr; });
    data.pointer(hidden != record.fields.end() ? pathOf(hidden->package) : nullptr);
    referToList(record.fields.size(), sizeof(abi::StructField));
    writeList = [&] {
      for (const auto [index, field] : llvm::enumerate(record.fields)) {
        const std::uint8_t flags =
            (field.package == nullptr ? abi::Exported : 0) | (field.embedded ? abi::Embedded : 0);
        data.pointer(emitter.encodedName(field.name, flags, field.tag));
        refer(field.type).number(record.offsetOf(index));
      }
    };
  }

  /// The map's code reads only the layout of a group, so its descriptor lists no fields.
  void writeKindPart(const types::Map &map) {
    const types::Struct *group = ir::groupOf(map);
    const auto *slot = llvm::cast<types::Struct>(ir::elementOf(group->fields.back().type));
    DataWriter groupData(emitter.context);
    writeHeader(groupData, group, "map.group" + types::reflectString(&map).substr(std::strlen("map")), 0);

    refer(map.key);
    refer(map.element).pointer(emitter.readOnly(groupData.skipTo(sizeof(abi::StructType)), "group"));
    data.pointer(emitter.staticClosure(code.hashKey));
    data.number(group->size()).number(slot->size()).number(slot->offsetOf(1)).number(flagsOf(map));
  }

  void writeUncommon() {
    const auto exported =
        llvm::count_if(code.methods, [](const auto &method) { return method.package == nullptr; });
    data.shortAddress(pathOf(declaringPackage())).integer(code.methods.size(), 2).integer(exported, 2);
    data.integer(sizeof(abi::Uncommon) + listBytes, 4).integer(0, 4);
  }

  /// Lets reflect find the type before it makes another like it. The link lives and dies with the descriptor.
  void addTypeLink() {
    llvm::Constant *address = DataWriter(emitter.context).shortAddress(&global).finish();
    auto *link = new llvm::GlobalVariable(emitter.module, address->getType(), /*isConstant=*/true,
                                          global.getLinkage(), address, "link:" + global.getName());
    link->setComdat(global.getComdat());
    link->setSection(abi::typeLinksSection);
    link->setAlignment(llvm::Align(sizeof(abi::Offset)));
    link->setMetadata(llvm::LLVMContext::MD_associated,
                      llvm::MDNode::get(emitter.context, llvm::ValueAsMetadata::get(&global)));
  }

  ModuleEmitter &emitter;
  const Type *type;
  const ir::TypeCode &code;
  llvm::GlobalVariable &global;
  DataWriter data;
  std::uint64_t uncommonBytes = 0;
  std::uint64_t listBytes = 0;
  std::function<void()> writeList; ///< The fields, methods or parameters, which follow the uncommon part.
};

} // namespace

llvm::Constant *ModuleEmitter::encodedName(llvm::StringRef name, std::uint8_t flags, llvm::StringRef tag,
                                           const types::Package *package) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  out.write(flags | (tag.empty() ? 0 : abi::HasTag) | (package != nullptr ? abi::HasPackagePath : 0));
  llvm::encodeULEB128(name.size(), out);
  out << name;
  if (!tag.empty()) {
    llvm::encodeULEB128(tag.size(), out);
    out << tag;
  }
  llvm::Constant *&encoded = names[package != nullptr ? bytes + package->path : bytes];
  if (encoded != nullptr)
    return encoded;
  DataWriter data(context);
  data.bytes(bytes);
  if (package != nullptr)
    data.shortAddress(encodedName(package->path));
  return encoded = readOnly(data, "name", 1);
}

llvm::Constant *ModuleEmitter::descriptorOf(const Type *type) {
  if (llvm::Constant *known = symbols.lookup(type))
    return known;
  const types::Package *home = ir::Module::homeOf(type);
  ir::Linkage linkage = ir::Linkage::Shared;
  if (home != nullptr)
    linkage = home == &source.package ? ir::Linkage::Exported : ir::Linkage::Imported;
  // Tested here and not when it is written, so that the report names the function that asked.
  if (linkage != ir::Linkage::Imported && !source.typeCode.contains(type))
    llvm::reportFatalInternalError("lowering did not prepare the descriptor of " +
                                   llvm::Twine(types::linkName(type)));
  llvm::GlobalVariable *global =
      globalNamed("type:" + types::linkName(type), linkage, sizeof(abi::Type),
                  [this, type](llvm::GlobalVariable &target) {
                    const diagnostics::Activity activity("writing", target.getName(), "descriptor");
                    DescriptorWriter(*this, type, source.typeCode.find(type)->second, target).write();
                  });
  global->setConstant(true);
  return symbols[type] = global;
}

llvm::Constant *ModuleEmitter::itabOf(const ir::ItabKey &key) {
  const auto [concrete, interface] = key;
  const std::string symbol = "go:itab." + types::linkName(concrete) + "," + types::linkName(interface);
  llvm::GlobalVariable *global =
      globalNamed(symbol, ir::Linkage::Shared, sizeof(abi::Itab), [=, this](llvm::GlobalVariable &target) {
        DataWriter data(context);
        data.pointer(descriptorOf(interface)).pointer(descriptorOf(concrete)).number(hashOf(concrete));
        for (const ir::Function *method : source.itabs.at(key))
          data.pointer(functionFor(*method));
        target.replaceInitializer(data.finish());
      });
  global->setConstant(true);
  return global;
}

} // namespace lowgo::codegen
