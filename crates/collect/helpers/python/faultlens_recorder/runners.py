"""Hears from pytest, unittest and Python itself which exception was the failure."""

from __future__ import annotations

import _thread
import builtins
import sys

from . import hooks, journal
from .tables import do, is_hook
from .values import name_of, render

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from types import CodeType, TracebackType
    from typing import Any

    Compiler = Callable[[str, Callable[[ast.Module, bytes], None], str], "CodeType | None"]
else:
    import _ast as ast

globals()["__builtins__"] = dict(vars(builtins))

# The main script's code, which runs above frames of ours.
script: CodeType | None = None
attached: set[str] = set()
has_failed = False


def has_recorded_frame(error: BaseException) -> bool:
    entry = error.__traceback__
    return bool(entry and (hooks.is_recorded(entry.tb_frame) or hooks.next_recorded(entry)))


def fail(test: str, error: BaseException) -> None:
    global has_failed
    if not hooks.is_recording:
        return
    has_failed = True
    # A runner wraps the error of a file that cannot be imported.
    cause = error.__cause__ or error.__context__
    if cause is not None and not has_recorded_frame(error):
        error = cause
    name, arguments = name_of(type(error)), vars(BaseException)["args"].__get__(error)
    text = arguments[0] if len(arguments) == 1 and type(arguments[0]) is str else render(arguments)[1:-1]
    # Runners add lines that only make sense in columns, and advice.
    lines = [it for it in text[:2000].splitlines() if not it.lstrip().startswith(("? ", "Use -v"))]
    message = f"{name}: {' '.join(' '.join(lines).split())}".removesuffix(": ").removesuffix(",")
    kind = "assertion" if issubclass(type(error), AssertionError) or name == "Failed" else "exception"
    if issubclass(type(error), KeyboardInterrupt):
        kind, message = "stopped", "The run was interrupted."
    exception = id(error) if has_recorded_frame(error) else None
    journal.record("X", kind=kind, test=test, message=message, exception=exception)


def tidy_tracebacks() -> None:
    """Has an exception that ends the program shown without frames of ours."""
    usual = sys.excepthook

    def show(kind: type[BaseException], error: BaseException, entry: TracebackType | None) -> None:
        start = entry
        while start and start.tb_frame.f_code is not script:
            start = start.tb_next
        if start:
            entry = error.__traceback__ = start
        last = entry
        while last:
            hooks.drop_own_frames(last)
            last = last.tb_next
        usual(kind, error, entry)

    sys.excepthook = show


def note_end() -> None:
    """Python keeps the exception that ended the program, whichever hook has shown it. So does pytest, for others."""
    error = getattr(sys, "last_value", None)
    entry = getattr(error, "__traceback__", None)
    if error is not None and entry and entry.tb_frame.f_globals.get("__name__") in ("__main__", "runpy"):
        fail("", error)


def note_exit(error: BaseException | None) -> None:
    """A runner's exit only sums up the failures that it has reported."""
    if error is not None and issubclass(type(error), SystemExit) and not has_failed:
        code = vars(SystemExit)["code"].__get__(error)
        if code is not None and (not issubclass(type(code), int) or int.__bool__(code)):
            fail("", error)


def listen_to_threads() -> None:
    """`threading` takes its usual hook from `_thread` when it is imported."""
    usual = vars(_thread)["_excepthook"]

    def show(ending: Any) -> None:
        error = ending.exc_value
        if error is not None and not issubclass(type(error), SystemExit) and has_recorded_frame(error):
            fail("", error)
        usual(ending)

    vars(_thread)["_excepthook"] = show
    threading = getattr(sys.modules.get("threading"), "__dict__", {})
    threading.update({name: show for name in ("excepthook", "__excepthook__") if threading.get(name) is usual})


def attach(compiled: Compiler) -> None:
    """Attaches to the runners that have been imported by now."""
    for name, member, attach_to in RUNNERS:
        if name not in attached and hasattr(sys.modules.get(name), member):
            attached.add(name)
            attach_to(sys.modules[name], compiled)


def attach_unittest(module: Any, _compiled: Compiler) -> None:
    def listen(name: str) -> None:
        usual = getattr(module.TestResult, name)

        def add(result: Any, test: Any, *rest: Any) -> Any:
            if rest and rest[-1] is not None:
                method = vars(test).get("_testMethodName", "")
                fail(f"{name_of(type(test))}.{method}".strip("."), rest[-1][1])
            return usual(result, test, *rest)

        setattr(module.TestResult, name, add)

    for name in ("addError", "addFailure", "addSubTest"):
        listen(name)


class Plugin:
    """pytest's hooks."""

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        fail(node.nodeid, call.excinfo.value)

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        if excinfo.type is KeyboardInterrupt:
            fail("", excinfo.value)

    def pytest_cmdline_main(self, config: Any) -> Any:
        # Only this process is recorded, so pytest-xdist stands down.
        if getattr(config.option, "numprocesses", None):
            config.option.numprocesses = 0
        yield


vars(Plugin.pytest_cmdline_main)["pytest_impl"] = {"hookwrapper": True}


def attach_pytest(module: Any, _compiled: Compiler) -> None:
    usual = module.PytestPluginManager.consider_env

    def start(manager: Any) -> None:
        usual(manager)
        # A session inside a test is part of that test.
        if "PYTEST_CURRENT_TEST" not in sys.modules["os"].environ:
            manager.register(Plugin(), "faultlens-trace")

    module.PytestPluginManager.consider_env = start


def attach_rewriter(module: Any, compiled: Compiler) -> None:
    """pytest rewrites asserts after us, and explains them as if our hooks were not there."""
    usual_read, usual_visit = module._read_pyc, module.AssertionRewriter.visit_Call
    usual_exec = module.AssertionRewritingHook.exec_module

    def read_cache(path: Any, *rest: Any) -> Any:
        frame = sys._getframe(1)
        config = frame.f_locals["self"].config if frame.f_code is usual_exec.__code__ else None

        def finish(tree: ast.Module, data: bytes) -> None:
            module.rewrite_asserts(tree, data, str(path), config)

        variant = f"{module.PYTEST_TAG} {config and config.getini('enable_assertion_pass_hook')}"
        return compiled(str(path), finish, variant) or usual_read(path, *rest)

    def visit_call(rewriter: Any, node: ast.Call) -> Any:
        if not is_hook(node):
            return usual_visit(rewriter, node)
        node.args[-1], explanation = rewriter.visit(node.args[-1])
        rewriter.statements.append(do(node))
        return node.args[-1], explanation

    module._read_pyc, module.AssertionRewriter.visit_Call = read_cache, visit_call


RUNNERS = [
    ("unittest.result", "TestResult", attach_unittest),
    ("_pytest.config", "create_terminal_writer", attach_pytest),
    ("_pytest.assertion.rewrite", "get_cache_dir", attach_rewriter),
]
