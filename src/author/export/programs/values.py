# Reads and writes typed values as lines. A type is a list, such as ["array", ["int"], None].

import re
from typing import Any

WORD = re.compile(r"[^ \t\n\r\f]+")
CHARACTERS = {"\\s": " ", "\\n": "\n", "\\r": "\r", "\\t": "\t", "\\f": "\f"}


def is_word(kind: Any) -> bool:
    return is_word(kind[1]) if kind[0] == "optional" else kind[0] in ("int", "double", "bool", "char")


class Reader:
    """Raises ValueError for text that is not of the type."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        # Lines that must end before a string can start: the present one, and those of empty rows.
        self.open_lines = 0
        # Empty strings at the end take no text, so their number needs a bound of its own.
        self.unwritten = max(len(text), 65536)

    def word(self) -> str:
        found = WORD.search(self.text, self.at)
        if not found:
            raise ValueError("it ends early")
        self.at, self.open_lines = found.end(), 1
        return found.group()

    def line(self) -> str:
        end = self.text.find("\n", self.at)
        end = len(self.text) if end < 0 else end
        line, self.at = self.text[self.at : end], end + 1
        return line.removesuffix("\r")

    def string(self) -> str:
        if any(self.line().strip() for _ in range(self.open_lines)):
            raise ValueError("a string must be on a line of its own")
        self.open_lines = 0
        return re.sub(r"\\[\\nr]", lambda found: CHARACTERS.get(found.group(), "\\"), self.line())

    def scalar(self, name: str) -> Any:
        word = self.word()
        if name == "char" and len(CHARACTERS.get(word, word)) == 1:
            return CHARACTERS.get(word, word)
        if name == "bool" and word.lower() in ("true", "false"):
            return word.lower() == "true"
        if name in ("int", "double") and word.isascii() and "_" not in word:
            return int(word) if name == "int" else float(word)
        raise ValueError(f"{word[:40]!r} is no {name}")

    def length(self) -> int:
        most, length = len(self.text) - self.at, int(self.scalar("int"))
        if not 0 <= length <= most:
            raise ValueError(f"{length} items do not follow")
        return length

    def value(self, kind: Any) -> Any:
        name = kind[0]
        self.unwritten -= self.at >= len(self.text)
        if self.unwritten < 0:
            raise ValueError("it ends early")
        if name == "string":
            return self.string()
        if name == "optional" and is_word(kind):
            start = self.at
            if self.word() == "null":
                return None
            self.at = start
            return self.value(kind[1])
        if name == "optional":
            return self.value(kind[1]) if ["0", "1"].index(self.word()) else None
        if name == "tuple":
            return tuple(self.value(part) for part in kind[1])
        if name == "tree":
            nodes = self.value(kind[1])
            while nodes and nodes[-1] is None:
                nodes.pop()
            return nodes
        if name not in ("array", "set", "map"):
            return self.scalar(name)
        length = self.length() if name == "map" or kind[2] is None else kind[2]
        self.open_lines += name != "map" and length == 0 and is_word(kind[1])
        items = [self.value(["tuple", kind[1:]] if name == "map" else kind[1]) for _ in range(length)]
        whole = dict(items) if name == "map" else set(items) if name == "set" else items
        if len(whole) < length:
            raise ValueError("an item is there twice")
        return whole


def read(text: str, kinds: Any) -> Any:
    reader = Reader(text)
    values = [reader.value(kind) for kind in kinds]
    if WORD.search(text, reader.at):
        raise ValueError("something follows the last value")
    return values


def write(value: Any, kind: Any) -> str:
    """The text ends with a line break."""
    name = kind[0]
    if name == "optional" and is_word(kind):
        return "null\n" if value is None else write(value, kind[1])
    if name == "optional":
        return "0\n" if value is None else "1\n" + write(value, kind[1])
    if name == "tuple":
        return "".join(map(write, value, kind[1]))
    if name == "map":
        return f"{len(value)}\n" + "".join(write(entry, ["tuple", kind[1:]]) for entry in value.items())
    if name in ("array", "set"):
        start = f"{len(value)}\n" if kind[2] is None else ""
        if is_word(kind[1]):
            return start + " ".join(write(item, kind[1])[:-1] for item in value) + "\n"
        return start + "".join(write(item, kind[1]) for item in value)
    if name == "string":
        return str(value).replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r") + "\n"
    if name == "char":
        return next((word for word in CHARACTERS if CHARACTERS[word] == value), str(value)) + "\n"
    return str(value).lower() + "\n"
