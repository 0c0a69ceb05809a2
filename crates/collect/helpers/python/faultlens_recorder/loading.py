"""Compiles the project's files with hooks, as they are imported or run. Python's own bytecode is left alone."""

from __future__ import annotations

import _warnings
import atexit
import builtins
import gc
import os
import sys
from binascii import crc32
from io import BytesIO, FileIO, TextIOWrapper
from os.path import basename, dirname, join, normcase, realpath
from tokenize import detect_encoding

from . import depth, hooks, journal, runners
from .cache import Entry
from .statements import rewrite
from .tables import PLACEHOLDER, File
from .values import Function

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any

    Finish = Callable[[ast.Module, bytes], None]
else:
    import _ast as ast

globals()["__builtins__"] = dict(vars(builtins))

SCRATCH = journal.SCRATCH
machinery = sys.modules["_frozen_importlib_external"]
usual_code = machinery.SourceFileLoader.get_code


def read(path: str) -> bytes:
    with FileIO(path) as file:
        return file.readall()


# The step limit, the cache folder, the project's folder, and paths to record (+) or to take for libraries (-).
N_STEPS, CACHE, ROOT, *CHOICES = os.fsdecode(read(join(SCRATCH, "settings"))).split("\0")
INSTALLED = {realpath(it) for it in (sys.prefix, sys.base_prefix, dirname(sys.executable))}
source_numbers: dict[int, object] = {}
# The main script, if it is recorded from outside the project.
script = ""
has_claimed = False


def is_below(path: str, folder: str) -> bool:
    return normcase(join(path, "")).startswith(normcase(join(folder, "")))


def name_of(path: str) -> str | None:
    """A file's name in the trace, if it is recorded."""
    path = realpath(path)
    chosen = max((it for it in CHOICES if is_below(path, it[1:])), key=len, default="")
    is_installed = any(is_below(path, it) and not is_below(ROOT, it) for it in INSTALLED)
    if chosen.startswith("-"):
        return None
    if is_below(path, ROOT) and not is_installed:
        name = path[len(join(ROOT, "")) :].replace(os.sep, "/")
        if "-packages/" not in name:
            return name
    if chosen:
        return path[len(join(dirname(chosen[1:]), "")) :].replace(os.sep, "/")
    return basename(path) if path == script and not is_installed else None


def is_test(name: str) -> bool:
    *folders, stem = name.removesuffix(".py").split("/")
    is_named_so = stem.startswith("test_") or stem.endswith("_test") or stem == "conftest"
    return is_named_so or "tests" in folders or folders[:1] == ["test"]


def claim() -> bool:
    """The first process to run the project's code is the one that is recorded."""
    global has_claimed
    if not has_claimed:
        has_claimed = True
        folders = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        if folders == [SCRATCH]:
            del os.environ["PYTHONPATH"]
        elif SCRATCH in folders:
            os.environ["PYTHONPATH"] = os.pathsep.join(it for it in folders if it != SCRATCH)
        if journal.claim():
            hooks.is_recording, hooks.n_steps_left = True, int(N_STEPS)
            depth.widen(depth.SPARE)
            atexit.register(runners.note_end)
            if hasattr(os, "register_at_fork"):
                os.register_at_fork(after_in_child=hooks.mute)
    return hooks.is_recording


def bound(code: CodeType) -> CodeType:
    """The code with the hooks in place of what stood for them."""
    constants = [
        bound(it) if type(it) is type(code) else hooks.MODULE if type(it) is str and it == PLACEHOLDER else it
        for it in code.co_consts
    ]
    return code.replace(co_consts=tuple(constants))


def number_of(path: str) -> int:
    """A file's number in the trace. Its code holds the number, so it is the same in each run where that can be."""
    number = crc32(ascii(path).encode())
    marker = object()
    while source_numbers.setdefault(number, marker) is not marker:
        number += 1
    return number


def rewritten(path: str, data: bytes, file_number: int, name: str, finish: Finish | None) -> tuple[Any, ...] | None:
    """A file's code without its hooks bound, its text and its functions' tables. `None` if Python will refuse it."""
    try:
        module = compile(data, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return None
    assert isinstance(module, ast.Module)
    text = TextIOWrapper(BytesIO(data), detect_encoding(BytesIO(data).readline)[0]).read()
    file = File(module, text, file_number, is_test(name))
    file.is_for_pytest = finish is not None
    rewrite(module, file)
    if finish:
        finish(module, data)
    return compile(module, path, "exec", dont_inherit=True), text, file.functions


def compiled(path: str, finish: Finish | None = None, variant: str = "") -> CodeType | None:
    """A file's code with hooks, or `None` to leave the file to Python.

    `finish` is pytest's own rewriting, and `variant` names all that this depends on.
    """
    name = name_of(path)
    if name is None or not claim():
        return None
    try:
        data = read(path)
    except OSError:
        return None
    number = number_of(path)
    entry = Entry(CACHE, path, data, (number, name, variant))
    # The collector would go over the growing tree again and again.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        parts = entry.load()
        if parts is None:
            parts = rewritten(path, data, number, name, finish)
            if parts is None:
                return None
            entry.save(parts)
        code, text, functions = bound(parts[0]), parts[1], parts[2]
    except Exception as error:  # noqa: BLE001 (the program must run whatever goes wrong here)
        journal.record("N", message=f"{name} is taken for a library, as it cannot be rewritten: {error!r}.")
        return None
    finally:
        if was_collecting:
            gc.enable()
    journal.record("S", id=number, path=name, text=text)
    hooks.unwritten.update(functions)
    hooks.files.add(path)
    return code


def get_code(loader: Any, name: str) -> Any:
    runners.attach(compiled)
    is_usual = type(loader).source_to_code is machinery.SourceFileLoader.source_to_code
    code = compiled(loader.get_filename(name)) if is_usual else None
    return code or usual_code(loader, name)


def run_script(frame: FrameType, event: str, _argument: object) -> None:
    """Python compiles a script where no loader sees it. So ours runs when that one is about to, and in its stead."""
    if event != "call" or frame.f_back or frame.f_globals.get("__name__") != "__main__":
        return
    sys.setprofile(None)
    # Python has given the compiler's warnings already.
    filters = vars(sys.modules.get("warnings", _warnings))["filters"]
    filters.insert(0, ("ignore", None, Warning, None, 0))
    code = compiled(frame.f_code.co_filename)
    del filters[0]
    if code is None:
        return
    limit = depth.get_limit() + depth.added
    depth.widen(limit - sys.call_tracing(depth.room, ()))
    runners.script = code
    try:
        sys.call_tracing(Function(code, frame.f_globals), ())
    finally:
        runners.tidy_tracebacks()
    raise SystemExit


def install() -> None:
    global script
    # Python leaves frames of that file out of a failed import's traceback.
    get_code.__code__ = get_code.__code__.replace(co_filename=usual_code.__code__.co_filename)
    machinery.SourceFileLoader.get_code = get_code
    hooks.exit_listeners.append(runners.note_exit)
    runners.listen_to_threads()
    if sys.argv[0].endswith(".py"):
        script = realpath(sys.argv[0])
    if os.path.isfile(sys.argv[0]) and name_of(sys.argv[0]):
        sys.setprofile(run_script)
