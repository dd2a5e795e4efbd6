// Type descriptors, laid out as Go's internal/abi expects. There is one for each type in the program.
//
// Executables are not position-independent, so the 32-bit name, type and text "offsets" hold absolute
// addresses. Zero means none, and negative values are handed out at run time for reflect's own types.
#pragma once

#include "abi/Values.h"

namespace lowgo::abi {

using Offset = std::int32_t;

enum class Kind : std::uint8_t {
  Invalid,
  Bool,
  Int,
  Int8,
  Int16,
  Int32,
  Int64,
  Uint,
  Uint8,
  Uint16,
  Uint32,
  Uint64,
  Uintptr,
  Float32,
  Float64,
  Complex64,
  Complex128,
  Array,
  Chan,
  Func,
  Interface,
  Map,
  Pointer,
  Slice,
  String,
  Struct,
  UnsafePointer,
};

enum TypeFlag : std::uint8_t {
  HasUncommon = 1,
  ExtraStar = 2,
  Named = 4,
  RegularMemory = 8, ///< Equality and hashing may treat the value as plain bytes.
  MaskOnDemand = 16, ///< There is no pointer bitmap.
  DirectInterface = 32,
};

/// The first byte of a name. A varint length and the text follow, then the tag and package path if flagged.
enum NameFlag : std::uint8_t { Exported = 1, HasTag = 2, HasPackagePath = 4, Embedded = 8 };

enum MapFlag : std::uint8_t { NeedKeyUpdate = 1, HashMightPanic = 2, IndirectKey = 4, IndirectElement = 8 };

constexpr Int mapGroupSlots = 8;
/// Larger keys and elements are stored by pointer.
constexpr Int mapMaxInlineBytes = 128;
/// The size of maps.Map.
constexpr Int mapHeaderBytes = 48;
/// The word of maps.Map that points at a small map's only group.
constexpr Int mapDirectoryWord = 2;

template <class Element> struct SliceOf {
  Element *data;
  Int length;
  Int capacity;
};

struct Type {
  Word size;
  Word pointerBytes;
  std::uint32_t hash;
  std::uint8_t flags;
  std::uint8_t alignment;
  std::uint8_t fieldAlignment;
  Kind kind;
  Closure *equal; ///< func(left, right unsafe.Pointer) bool, or null if the type is not comparable.
  const std::uint8_t *pointerMask;
  Offset name;
  Offset pointerToThis;
};

struct ArrayType : Type {
  const Type *element;
  const Type *slice;
  Word length;
};

struct ChanType : Type {
  const Type *element;
  Int direction;
};

/// The parameter and result types follow, after the Uncommon part if there is one.
struct FuncType : Type {
  std::uint16_t parameters;
  std::uint16_t results; ///< The top bit marks a variadic function.
};

struct InterfaceMethod {
  Offset name;
  Offset type;
};

struct InterfaceType : Type {
  const std::uint8_t *packagePath;
  SliceOf<const InterfaceMethod> methods;
};

struct MapType : Type {
  const Type *key;
  const Type *element;
  const Type *group;
  Closure *hasher;
  Word groupSize;
  Word slotSize;
  Word elementOffset;
  std::uint32_t mapFlags;
};

/// A pointer or slice type.
struct ElementType : Type {
  const Type *element;
};

struct StructField {
  const std::uint8_t *name;
  const Type *type;
  Word offset;
};

struct StructType : Type {
  const std::uint8_t *packagePath;
  SliceOf<const StructField> fields;
};

/// Follows the part for the kind in a type that has a name or methods.
struct Uncommon {
  Offset packagePath;
  std::uint16_t methodCount;
  std::uint16_t exportedCount;
  std::uint32_t methodsOffset; ///< From this struct to the Method array.
  std::uint32_t unused;
};

struct Method {
  Offset name;
  Offset type;
  Offset interfaceCode; ///< Takes an interface's data word as the receiver.
  Offset code;
};

/// One code pointer for each method of the interface follows.
struct Itab {
  const InterfaceType *interface;
  const Type *type;
  std::uint32_t hash;
};

} // namespace lowgo::abi
