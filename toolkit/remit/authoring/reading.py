"""YAML and JSON text to I-JSON values that know their lines."""

import io
import math
import re
from collections.abc import Callable
from pathlib import Path

import yaml

from remit_runner.ijson import MAX_SAFE_INTEGER, Json

from .problems import Map, Mark, Mistake, Place, Problems, Seq

MAX_FILE_BYTES = 16 << 20
MAX_NESTING = 48
MAX_ALIASED_VALUES = 1_000_000

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
# The YAML 1.2 core schema's numbers.
_NUMBER = re.compile(
    r"(?P<based>0o[0-7]+|0x[0-9a-fA-F]+)|(?P<integer>[-+]?[0-9]+)"
    r"|(?P<float>[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)"
    r"|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
)
# JSON writes characters beyond the BMP as two escapes, which YAML parsers refuse.
_JSON_ESCAPE = re.compile(r"\\\\|\\u(d[89ab]..)\\u(d[c-f]..)", re.IGNORECASE)


def resolve_plain(text: str) -> Json:
    """What an unquoted scalar means. Raises ValueError for a number that I-JSON lacks."""
    if text in _WORDS:
        return _WORDS[text]
    found = _NUMBER.fullmatch(text)
    if found is None:
        return text
    if found.lastgroup == "float" and math.isfinite(number := float(text)):
        return int(number) if number % 1 == 0 and abs(number) <= MAX_SAFE_INTEGER else number
    if found.lastgroup not in ("based", "integer"):
        raise ValueError(f"{text:.40} is not a finite number; quote it if it is text")
    if len(text) > 100 or abs(whole := int(text, 0 if found["based"] else 10)) > MAX_SAFE_INTEGER:
        raise ValueError(f"{text:.40} is beyond 2^53-1; quote it if it is text")
    return whole


def read_text(path: Path) -> str:
    """Raises Mistake."""
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise Mistake(Place(str(path)), f"the file is larger than {MAX_FILE_BYTES >> 20} MiB")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise Mistake(Place(str(path)), f"cannot read the file: {error.strerror}") from None
    except UnicodeDecodeError as error:
        place = Place(str(path), error.object.count(b"\n", 0, error.start))
        raise Mistake(place, "the file is not UTF-8; save it as UTF-8") from None


def read_document(path: Path) -> Json:
    """One file's value, for readers outside a family. Raises Invalid."""
    problems = Problems(Place(str(path)))
    value = None
    try:
        value = parse(read_text(path), str(path), problems)
    except Mistake as mistake:
        problems.add(mistake.mark, str(mistake))
    problems.raise_if_any()
    return value


def parse(text: str, name: str, problems: Problems) -> Json:
    """Adds the errors that it can read past to `problems`, and raises Mistake for the rest."""
    if name.endswith(".json"):
        text = _JSON_ESCAPE.sub(_joined_escape, text)
    stream = io.StringIO(text)
    stream.name = name
    try:
        return _Builder(yaml.CSafeLoader(stream), problems).document()
    except yaml.MarkedYAMLError as error:
        where = f" ({error.context})" if error.context else ""
        mark = error.problem_mark
        if mark and text[mark.index : mark.index + 1] == "\t":
            where += "; YAML is indented with spaces, not tabs"
        raise Mistake(mark, f"{error.problem}{where}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position)
        raise Mistake(Place(name, line), str(error.reason)) from None


def _joined_escape(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[0]
    return f"\\U{ord(bytes.fromhex(found[1] + found[2]).decode('utf-16-be')):08x}"


class _Builder:
    """Builds from parser events, which skips PyYAML's 1.1 resolver and its node tree."""

    def __init__(self, parser: Json, problems: Problems) -> None:
        self._next: Callable[[], Json] = parser.get_event
        self._problems = problems
        self._anchors: dict[str, tuple[Json, int, int]] = {}  # value, size, height
        self._aliased = 0
        self._scalars: dict[str, Json] = {}

    def document(self) -> Json:
        start = self._next()
        if type(self._next()) is yaml.StreamEndEvent:
            raise Mistake(start.start_mark, "the file is empty")
        value = self._value(self._next(), 1)
        self._next()
        while type(event := self._next()) is not yaml.StreamEndEvent:
            if getattr(self._next(), "value", None) != "":  # a closing `---` is harmless
                raise Mistake(event.start_mark, "a second document; put the cases in one list")
            self._next()
        return value

    def _value(self, event: Json, depth: int) -> Json:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event, depth)
        if event.tag is not None:
            self._problems.add(event.start_mark, f"tags are not allowed: {event.tag}")
        if kind is yaml.ScalarEvent:
            value = event.value
            if not event.style:
                value = self._scalars[value] if value in self._scalars else self._plain(event)
        elif depth > MAX_NESTING:
            raise Mistake(event.start_mark, f"nested deeper than {MAX_NESTING} levels")
        elif kind is yaml.MappingStartEvent:
            value = self._mapping(event.start_mark, depth + 1)
        else:
            value = Seq()
            value.mark, value.marks = event.start_mark, []
            while type(item := self._next()) is not yaml.SequenceEndEvent:
                value.append(self._value(item, depth + 1))
                value.marks.append(item.start_mark)
        if event.anchor is not None:
            self._anchors[event.anchor] = (value, *measure(value))
        return value

    def _plain(self, event: Json) -> Json:
        try:
            value = self._scalars[event.value] = resolve_plain(event.value)
            return value
        except ValueError as error:
            self._problems.add(event.start_mark, str(error))
            return 0

    def _mapping(self, mark: Mark, depth: int) -> Map:
        members, next_event = Map(), self._next
        members.mark = mark
        marks = members.marks = {}
        while (kind := type(key := next_event())) is not yaml.MappingEndEvent:
            if kind is not yaml.ScalarEvent or key.tag is not None:
                raise Mistake(key.start_mark, "a key has to be plain text")
            name, item = key.value, next_event()
            value = self._value(item, depth)
            if name in members:
                first = marks[name][0].line + 1
                self._problems.add(key.start_mark, f"duplicate key {name!r}, first on line {first}")
            elif name == "<<" and not key.style:
                self._problems.add(key.start_mark, "merge keys are not YAML 1.2; use $merge")
            else:
                members[name] = value
                marks[name] = (key.start_mark, item.start_mark)
        return members

    def _alias(self, event: Json, depth: int) -> Json:
        if event.anchor not in self._anchors:
            raise Mistake(
                event.start_mark, f"no complete anchor named {event.anchor!r} before this"
            )
        value, size, height = self._anchors[event.anchor]
        self._aliased += size
        if self._aliased > MAX_ALIASED_VALUES:
            message = f"aliases expand to more than {MAX_ALIASED_VALUES:,} values"
            raise Mistake(event.start_mark, message)
        if depth + height - 1 > MAX_NESTING:
            raise Mistake(event.start_mark, f"nested deeper than {MAX_NESTING} levels")
        return value


def measure(value: Json) -> tuple[int, int]:
    """How many values are in it (long strings count as several), and how deep it nests."""
    size, height, level = 0, 0, [value]
    while level:
        size += len(level) + sum(len(one) >> 5 for one in level if type(one) is str)
        containers = [one for one in level if isinstance(one, dict | list)]
        height += bool(containers)
        level = [x for one in containers for x in (one.values() if isinstance(one, dict) else one)]
    return size, height
