"""The Go types that programs use. `str` of one is its spelling."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    spelling: str

    def __str__(self) -> str:
        return self.spelling

    def is_comparable(self) -> bool:
        """Whether == is allowed and cannot panic."""
        return True


@dataclass(frozen=True)
class Integer(Type):
    """A type parameter for any integer type has the range that they all share."""

    low: int
    high: int


@dataclass(frozen=True)
class Float(Type):
    edges: tuple[str, ...]


@dataclass(frozen=True)
class Complex(Type):
    part: Float


@dataclass(frozen=True)
class Incomparable(Type):
    def is_comparable(self) -> bool:
        return False


class Opaque(Incomparable):
    """A type parameter for any type."""


@dataclass(frozen=True)
class Pointer(Type):
    element: Type

    def is_comparable(self) -> bool:
        return not isinstance(self.element, Array | Struct | Opaque)  # These may have no size.


@dataclass(frozen=True)
class Array(Type):
    element: Type
    length: int

    def is_comparable(self) -> bool:
        return self.element.is_comparable()


@dataclass(frozen=True)
class Struct(Type):
    """A field that is named as its type is embedded, and lends the struct its method `change`."""

    fields: tuple[tuple[str, Type], ...]
    has_pointer_receiver: bool

    def is_comparable(self) -> bool:
        return all(kind.is_comparable() for _, kind in self.fields)

    def named_fields(self) -> list[tuple[str, Type]]:
        return [field for field in self.fields if field[0] != "_"]


@dataclass(frozen=True)
class Slice(Incomparable):
    element: Type


@dataclass(frozen=True)
class Map(Incomparable):
    key: Type
    element: Type


@dataclass(frozen=True)
class Func(Incomparable):
    result: Type


class Interface(Incomparable):
    """The program's own interface, which pointers to its structs implement, and some of the structs too."""


def pointer_to(element: Type) -> Pointer:
    return Pointer(f"*{element}", element)


def slice_of(element: Type) -> Slice:
    return Slice(f"[]{element}", element)


def array_of(element: Type, length: int) -> Array:
    return Array(f"[{length}]{element}", element, length)


def map_of(key: Type, element: Type) -> Map:
    return Map(f"map[{key}]{element}", key, element)


def func_of(result: Type) -> Func:
    return Func(f"func() {result}", result)


def signed(name: str, bits: int) -> Integer:
    return Integer(name, -(1 << bits - 1), (1 << bits - 1) - 1)


def unsigned(name: str, bits: int) -> Integer:
    return Integer(name, 0, (1 << bits) - 1)


BOOL = Type("bool")
STRING = Type("string")
INT = signed("int", 64)
UINT = unsigned("uint", 64)
INTEGERS = [
    INT,
    UINT,
    unsigned("uintptr", 64),
    *(signed(f"int{bits}", bits) for bits in (8, 16, 32, 64)),
    *(unsigned(f"uint{bits}", bits) for bits in (8, 16, 32, 64)),
]
FLOAT32 = Float("float32", ("0x1p-149", "0x1p-126", "0x1.fffffep127", "16777216", "2147483648"))
FLOAT64 = Float("float64", ("0x1p-1074", "0x1p-1022", "0x1.fffffffffffffp1023", "0x1p53", "0x1p63", "1e39"))
FLOATS = [FLOAT32, FLOAT64]
COMPLEXES = [Complex("complex64", FLOAT32), Complex("complex128", FLOAT64)]
