"""Makes gdb print Go's slices, maps and interfaces by their contents."""

from __future__ import annotations

from collections.abc import Iterator

import gdb  # type: ignore[import-not-found, import-untyped, unused-ignore]

Children = Iterator[tuple[str, gdb.Value]]

SLOTS_PER_GROUP = 8
EMPTY_BIT = 0x80
# Offsets in internal/runtime/maps.table, and in the structs of abi/Descriptors.h.
TABLE_GROUPS, TABLE_GROUP_MASK = 16, 24
ITAB_TYPE = 8
TYPE_POINTER_BYTES, TYPE_FLAGS, TYPE_NAME = 8, 20, 40
EXTRA_STAR_FLAG = 2
WORD = 8


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def read_number(address: int, size: int = WORD) -> int:
    return int.from_bytes(read(address, size), "little")


def name_of(descriptor: int) -> str:
    """A name is a byte of flags, its length as a varint, and its text."""
    cursor = read_number(descriptor + TYPE_NAME, 4) + 1
    length, shift, byte = 0, 0, 0x80
    while byte & 0x80:
        byte = read_number(cursor, 1)
        length |= (byte & 0x7F) << shift
        cursor, shift = cursor + 1, shift + 7
    name = read(cursor, length).decode()
    return name[1:] if read_number(descriptor + TYPE_FLAGS, 1) & EXTRA_STAR_FLAG else name


def type_named(name: str) -> gdb.Type:
    if name.startswith("*"):
        return type_named(name[1:]).pointer()
    try:
        return gdb.lookup_type("struct " + name)
    except gdb.error:
        return gdb.lookup_type(name)


class Slice:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def display_hint(self) -> str:
        return "array"

    def to_string(self) -> str:
        return f"{self.value.type.name} len {self.value['len']} cap {self.value['cap']}"

    def children(self) -> Children:
        for index in range(int(self.value["len"])):
            yield f"[{index}]", self.value["array"][index]


class Map:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def display_hint(self) -> str:
        return "map"

    def to_string(self) -> str:
        size = f"len {self.value['used']}" if int(self.value) else "nil"
        return f"{self.value.type.strip_typedefs().target().name} {size}"

    def groups(self) -> Iterator[gdb.Value]:
        if not int(self.value) or not int(self.value["used"]):
            return
        directory, length = self.value["dirPtr"], int(self.value["dirLen"])
        if length == 0:
            yield directory.dereference()
        tables = dict.fromkeys(read_number(int(directory) + WORD * index) for index in range(length))
        for table in tables:
            first = gdb.Value(read_number(table + TABLE_GROUPS)).cast(directory.type)
            for index in range(read_number(table + TABLE_GROUP_MASK) + 1):
                yield first[index]

    def children(self) -> Children:
        for group in self.groups():
            for index in range(SLOTS_PER_GROUP):
                if not (int(group["Control"]) >> (8 * index)) & EMPTY_BIT:
                    yield "key", group["Slots"][index]["Key"]
                    yield "element", group["Slots"][index]["Element"]


class Interface:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def to_string(self) -> str:
        head = self.value.type.strip_typedefs().fields()[0].name
        descriptor, data = int(self.value[head]), self.value["data"]
        if descriptor == 0:
            return "nil"
        if head == "tab":
            descriptor = read_number(descriptor + ITAB_TYPE)
        name = name_of(descriptor)
        try:
            held = type_named(name)
        except gdb.error:  # No variable of the program has this type.
            return f"({name}) {int(data):#x}"
        is_direct = held.sizeof == WORD and read_number(descriptor + TYPE_POINTER_BYTES) != 0
        contents = gdb.Value(int(data).to_bytes(WORD, "little"), held) if is_direct else None
        return f"({name}) {data.cast(held.pointer()).dereference() if contents is None else contents}"


def field_names(described: gdb.Type) -> list[str | None]:
    return [field.name for field in described.fields()] if described.code == gdb.TYPE_CODE_STRUCT else []


def choose_printer(value: gdb.Value) -> Slice | Map | Interface | None:
    described = value.type.strip_typedefs()
    if described.code == gdb.TYPE_CODE_PTR:
        return Map(value) if field_names(described.target()) == ["used", "dirPtr", "dirLen"] else None
    if field_names(described) == ["array", "len", "cap"]:
        return Slice(value)
    return Interface(value) if field_names(described) in (["tab", "data"], ["_type", "data"]) else None


(gdb.current_objfile() or gdb).pretty_printers.append(choose_printer)
