"""Values as text, in bounded time and without running any of the program's code.

Only the methods of built-in types are called, and types are told apart by identity, since a metaclass may define
`__hash__`. The text holds no addresses, so that it compares between runs.
"""

from __future__ import annotations

import builtins
from _operator import add, is_
from _weakref import ref
from binascii import crc32
from itertools import chain, compress, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

globals()["__builtins__"] = dict(vars(builtins))

SHOWN_CHARACTERS = 400
# So many items are seen at the start and at the end of a collection.
HEAD, TAIL = 48, 16
# So many collections and objects are opened in one value, and only so deep.
OPENED, DEPTH = 24, 4
# So much is digested at each end of a long text.
DIGESTED = 1 << 15
LARGE = 10**200

ATOMS = {id(t) for t in (int, str, float, bool, type(None), bytes, complex, range)}
# Their objects hold the machinery of a run, and none of its data. `os.environ` would show every secret.
MACHINERY = {"os", "unittest", "_pytest", "logging", "threading", "asyncio", "concurrent"}

mro_of, name_of, members_of, flags_of, module_of = (
    vars(type)[name].__get__ for name in ("__mro__", "__name__", "__dict__", "__flags__", "__module__")
)
attribute = object.__getattribute__
Slot, Accessor = type(vars(slice)["start"]), type(vars(type)["__dict__"])
HEAP_TYPE = 1 << 9


class Plan:
    """How to show the objects of one class. It does not keep a class of the program alive."""

    def __init__(self, kind: type) -> None:
        key = id(kind)
        self.watcher = ref(kind, lambda _: plans.pop(key, None))
        self.name: str = name_of(kind).replace("\n", " ")
        self.is_atom, self.closed = key in ATOMS, f"{self.name}(…)"
        # The names of the fields that an object last had, and what is written before each.
        self.labels: tuple[tuple[str, ...], list[str]] = (), []
        self.base: Any = None
        self.show: Callable[[Rendering, Any, Any], str] | None = None
        self.slots: list[str] = []
        members: dict[str, object] = {}
        # A few built-in types have none until they are first used.
        bases = mro_of(kind) or ()
        for base in reversed(bases):
            members.update(members_of(base))
            known = SHOWN.get(origin_of(base))
            if known:
                self.base, self.show = base, known
        packages = {origin_of(base).partition(".")[0] for base in bases}
        self.is_bare = self.base is kind or self.show is Rendering.code
        is_open = not self.is_bare and not packages & MACHINERY
        self.has_dict = is_open and type(members.get("__dict__")) is Accessor
        if is_open and not self.show:
            self.slots = [n for n, member in members.items() if type(member) is Slot]
        if "pathlib" in packages:
            # The rest are caches.
            self.slots = [n for n in self.slots if n in ("_parts", "_raw_paths")]
        self.is_enum = "enum" in packages and self.has_dict
        is_native = not flags_of(kind) & HEAP_TYPE or "_io" in packages
        if is_native and not self.show:
            self.slots, self.has_dict = [], False

    def fields(self, value: object) -> dict[Any, Any]:
        found: dict[Any, Any] = attribute(value, "__dict__") if self.has_dict else {}
        if self.slots:
            found = dict.copy(found)
            for name in self.slots:
                try:
                    found[name] = attribute(value, name)
                except AttributeError:
                    pass
        return found


plans: dict[int, Plan] = {}


def plan_of(value: object) -> Plan:
    kind = type(value)
    return plans.get(id(kind)) or plans.setdefault(id(kind), Plan(kind))


def origin_of(kind: type) -> str:
    """The module and the name of a class. One that is written in Python cannot pass for a built-in one."""
    try:
        module = module_of(kind)
    except AttributeError:
        return ""
    is_written = any(type(it) is type(plan_of) for it in members_of(kind).values())
    return f"{module}.{name_of(kind)}{'*' * is_written}" if type(module) is str else ""


class Rendering:
    """One value while it is turned into text."""

    __slots__ = ("depth", "n_opened")

    def __init__(self) -> None:
        self.depth = self.n_opened = 0

    def any(self, value: Any) -> str:
        plan = plans.get(id(type(value))) or plan_of(value)
        show = plan.show
        if plan.is_atom and show:
            return show(self, plan.base, value)
        if self.depth >= DEPTH or self.n_opened >= OPENED:
            return plan.closed
        self.depth += 1
        self.n_opened += 1
        text = show(self, plan.base, value) if show else ""
        if not plan.is_bare:
            text = self.instance(plan, value, text)
        self.depth -= 1
        return text

    def instance(self, plan: Plan, value: object, inner: str) -> str:
        fields = plan.fields(value)
        if plan.is_enum and type(dict.get(fields, "_name_")) is str:
            return f"{plan.name}.{dict.get(fields, '_name_')!r}".replace("'", "")
        pairs = [*islice(dict.items(fields), HEAD)]
        if not pairs:
            return f"{plan.name}({inner})" if inner or plan.has_dict or plan.show else f"<{plan.name}>"
        names, values = zip(*pairs)
        texts = self.each(values)
        # Most objects of a class have the same fields.
        known, labels = plan.labels
        if len(names) != len(known) or not all(map(is_, names, known)):
            shown = [type(name) is str and name.isidentifier() for name in names]
            labels = [f"{name}=" for name in compress(names, shown)]
            texts = [*compress(texts, shown)]
            if all(shown):
                plan.labels = names, labels
        text = ", ".join(map(add, labels, texts))
        return f"{plan.name}({inner}, {text})" if inner and text else f"{plan.name}({inner or text})"

    def each(self, items: Iterable[Any]) -> list[str]:
        """Most time is spent here, so the commonest values need no call."""
        is_full = self.depth >= DEPTH or self.n_opened >= OPENED
        texts = []
        for item in [*items]:
            kind = type(item)
            if (kind is str and len(item) <= SHOWN_CHARACTERS) or kind is bool or item is None:
                texts.append(f"{item!r}")
            elif kind is int and -LARGE < item < LARGE:
                texts.append(f"{item}")
            elif is_full and (plan := plans.get(id(kind))) and not plan.is_atom:
                texts.append(plan.closed)
            else:
                texts.append(self.any(item))
        return texts

    def plain(self, base: Any, value: Any) -> str:
        text: str = base.__repr__(value)
        return text

    def integer(self, _base: Any, value: int) -> str:
        if int.bit_length(value) < 2000:
            return int.__repr__(value)
        return f"…{int.__mod__(value, 10**20)} ({int.bit_length(value)} bits)"

    def text(self, base: Any, value: Any) -> str:
        size = base.__len__(value)
        start = repr(base.__getitem__(value, slice(SHOWN_CHARACTERS)))
        if size <= SHOWN_CHARACTERS:
            return start
        ends = base.__getitem__(value, slice(DIGESTED))
        ends += base.__getitem__(value, slice(max(DIGESTED, size - DIGESTED), None))
        data = ends.encode(errors="replace") if base is str else ends
        return f"{start}… {size} {crc32(data)}"

    def sequence(self, base: Any, value: Any) -> str:
        size = base.__len__(value)
        texts = self.each(islice(base.__iter__(value), HEAD)) if size else []
        if size > HEAD:
            n_last = min(TAIL, size - HEAD)
            if base is tuple:
                last: Any = base.__getitem__(value, slice(-n_last, None))
            else:
                last = list(islice(base.__reversed__(value), n_last))[::-1]
            texts += gap(size - HEAD - n_last) + self.each(last)
        inner = ", ".join(texts)
        return f"({inner}{',' * (size == 1)})" if base is tuple else f"[{inner}]"

    def members(self, base: Any, value: Any) -> str:
        texts = sorted(self.each(islice(base.__iter__(value), HEAD + TAIL)))
        texts += gap(base.__len__(value) - len(texts))
        return "{" + ", ".join(texts) + "}" if texts else "set()"

    def mapping(self, _base: Any, value: Any) -> str:
        size, items = dict.__len__(value), dict.items(value)
        pairs = list(islice(items, HEAD))
        if size > HEAD:
            pairs += list(islice(reversed(items), min(TAIL, size - HEAD)))[::-1]
        flat = iter(self.each(chain.from_iterable(pairs)))
        texts = [*map(": ".join, zip(flat, flat))]
        texts[HEAD:HEAD] = gap(size - len(texts))
        return "{" + ", ".join(texts) + "}"

    def code(self, base: Any, value: Any) -> str:
        if base is type:
            return f"<class {name_of(value)!r}>"
        name = dict.get(attribute(value, "__dict__"), "__name__")
        return f"<{name_of(base)} {self.any(value.__name__ if base is Function else name)}>"

    def error(self, base: Any, value: Any) -> str:
        return ", ".join(self.each(vars(base)["args"].__get__(value)[:HEAD]))

    def moment(self, base: Any, value: Any) -> str:
        # A zone is the program's code.
        has_zone = vars(base)["tzinfo"].__get__(value) is not None
        names = ("year", "month", "day", "hour", "minute", "second", "microsecond")
        parts = [str(getattr(base, n).__get__(value)) for n in names if hasattr(base, n)]
        return f"{name_of(base)}({', '.join(parts + ['tzinfo=…'] * has_zone)})"

    def pattern(self, _base: Any, value: Any) -> str:
        return f"re.compile({self.any(value.pattern)}, {value.flags})"

    def match(self, _base: Any, value: Any) -> str:
        found = ", ".join(self.each([value.group(), *value.groups()][:HEAD]))
        return f"Match({value.span()}, {found})"


def gap(n_unseen: int) -> list[str]:
    return [f"… {n_unseen} more"] if n_unseen > 0 else []


Function: Any = type(gap)
SHOWN: dict[str, Callable[[Rendering, Any, Any], str]] = {
    name if "." in name else f"builtins.{name}": show
    for show, names in {
        Rendering.plain: "float bool NoneType complex range ellipsis NotImplementedType "
        "decimal.Decimal datetime.date datetime.timedelta",
        Rendering.integer: "int",
        Rendering.text: "str bytes bytearray",
        Rendering.sequence: "list tuple collections.deque dict_keys dict_values dict_items",
        Rendering.members: "set frozenset",
        Rendering.mapping: "dict",
        Rendering.code: "type function module",
        Rendering.error: "BaseException",
        Rendering.moment: "datetime.datetime datetime.time",
        Rendering.pattern: "re.Pattern",
        Rendering.match: "re.Match",
    }.items()
    for name in names.split()
}


def render(value: object) -> str:
    try:
        return Rendering().any(value)
    except (RuntimeError, TypeError, ValueError, AttributeError):
        # Another thread has changed it meanwhile, or it is not set up yet.
        return "<unknown>"


def describe(value: Any) -> str:
    """The fields of an event: the object's address or 0, a digest if the text is cut, and the text."""
    kind = type(value)
    if (kind is int and -LARGE < value < LARGE) or value is None or kind is bool:
        return f"0 - {value}"
    text = repr(value) if kind is str and len(value) < 200 else render(value)
    address = 0 if id(kind) in ATOMS else id(value)
    if len(text) <= SHOWN_CHARACTERS:
        return f"{address} - {text}"
    return f"{address} {crc32(text.encode())} {text[:SHOWN_CHARACTERS]}…"


def identify(value: object) -> str:
    """Like `describe`, but an object's contents are not looked at."""
    if id(type(value)) in ATOMS:
        return describe(value)
    return f"{id(value)} ? <{plan_of(value).name}>"


def peek(holder: Any, key: Any, is_attribute: bool) -> str:
    """Describes an attribute or an element, if it can be read without the program's help."""
    missing = found = plans
    parts = key if type(key) is tuple else (key,)
    if is_attribute:
        found = dict.get(plan_of(holder).fields(holder), key, missing)
    elif type(holder) is list and type(key) is int and -len(holder) <= key < len(holder):
        found = holder[key]
    elif plan_of(holder).base is dict and all(id(type(it)) in ATOMS for it in parts):
        found = dict.get(holder, key, missing)
    return "0 ? <unknown>" if found is missing else describe(found)
