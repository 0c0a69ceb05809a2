"""A pytest plugin that writes each test's lines and outcome to the journal.

The events are those of src/hooked/journal.rs. coverage.py does the measuring, with settings
of our own and no data file, so the project's settings and files are not involved.
"""

from __future__ import annotations

import json
import os
import re
import signal
import sys
import tempfile
import threading
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

SCRATCH = Path(__file__).parent
SETTINGS = json.loads((SCRATCH / "settings.json").read_text(encoding="utf-8"))


class Journal:
    """This process's file of events."""

    def __init__(self) -> None:
        self.descriptor, _ = tempfile.mkstemp(
            prefix=f"{os.getpid()}-", dir=SCRATCH / "journal"
        )
        # A test may replace these while it runs.
        self.encode, self.write_bytes = json.JSONEncoder().encode, os.write

    def write(self, event: str, **fields: object) -> None:
        line = self.encode({"event": event, **fields}) + "\n"
        self.write_bytes(self.descriptor, line.encode())


def valid(text: str) -> str:
    """The text without lone surrogates, which are not Unicode."""
    return text.encode(errors="backslashreplace").decode()


def measured_paths(root: Path) -> list[str]:
    """Patterns for the project's code, and for installed copies of its packages."""
    modules = [*root.glob("*/__init__.py"), *root.glob("src/*/__init__.py")]
    packages = {module.parent.name for module in modules} - {"test", "tests"}
    copies = [f"*/site-packages/{name}/*" for name in sorted(packages)]
    # A virtual environment may lie inside the project, or be its very folder.
    installed = [path for path in sys.path if path.endswith("-packages")]
    libraries = {Path(path).resolve() for path in (sys.prefix, *installed)}
    return [*patterns(root, libraries - {root}), *copies]


def patterns(folder: Path, excluded: set[Path]) -> Generator[str, None, None]:
    """Patterns for all that is in the folder and in none of the excluded ones."""
    literal = re.sub(r"[][*?]", "?", str(folder))
    if folder in excluded:
        return
    if not any(folder in path.parents for path in excluded):
        yield f"{literal}/*"
        return
    yield f"{literal}/*.py"
    for inner in filter(Path.is_dir, folder.iterdir()):
        yield from patterns(inner, excluded)


@contextmanager
def time_limit(test: str, journal: Journal) -> Generator[None, None, None]:
    """Fails a test that hangs, so that its traceback shows where."""
    seconds = SETTINGS["timeout"]

    def expire(_number: int, _frame: FrameType | None) -> None:
        __tracebackhide__ = True
        journal.write("late", test=test)
        pytest.fail(f"The test was stopped after {seconds} s.")

    if os.name != "posix" or threading.current_thread() != threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGALRM, expire)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, previous)


def outcome_of(reports: list[pytest.TestReport]) -> str:
    """One outcome for a test's phases, subtests and reruns."""
    outcomes: set[str] = {report.outcome for report in reports}
    if "failed" in outcomes:
        return "fail"
    if "rerun" in outcomes:
        return "flaky"
    calls = [report for report in reports if report.when == "call"]
    return "pass" if calls and calls[-1].passed else "skip"


class Recorder:
    """The hooks of one session."""

    def __init__(self, journal: Journal, coverage: Any) -> None:
        self.journal, self.coverage = journal, coverage
        self.reports: list[pytest.TestReport] = []
        self.pid, self.tracer = os.getpid(), sys.gettrace()

    def write_lines(self) -> None:
        """Writes the lines that ran since the last call."""
        data = self.coverage.get_data()
        # Code that is compiled from a string may give any name as its file's.
        real = [it for it in data.measured_files() if it.endswith(".py") or os.path.exists(it)]
        files = {valid(path): data.lines(path) for path in real}
        data.erase()
        self.journal.write("lines", files=files)

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.option.maxfail = 0
        config.option.tbstyle = "auto"

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        # `--last-failed` still reads the cache, and nothing writes to it.
        cache: Any = getattr(session.config, "cache", None)
        if cache is not None:
            cache.set = lambda _key, _value: None

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.journal.write("unloaded", file=valid(report.nodeid))

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        self.journal.write("plan", tests=len(items))
        done = set(SETTINGS["done"])
        items[:] = [item for item in items if valid(item.nodeid) not in done]

    def pytest_collection_finish(self) -> None:
        self.write_lines()
        # A test may start pytest with a path on which this plugin is not.
        plugins = os.environ.get("PYTEST_PLUGINS", "").split(",")
        os.environ["PYTEST_PLUGINS"] = ",".join(p for p in plugins if p != __name__)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        test, self.reports = valid(item.nodeid), []
        self.journal.write("start", test=test)
        with time_limit(test, self.journal):
            result = yield
        # A test that forks may come back twice.
        if os.getpid() != self.pid:
            return
        self.write_lines()
        # A test of a debugger or profiler may have taken the tracer's place.
        if sys.gettrace() is not self.tracer:
            self.coverage.stop()
            self.coverage.start()
            self.tracer = sys.gettrace()
        # An interrupted test has no outcome.
        if result.excinfo is None:
            failures = [report.longreprtext for report in self.reports if report.failed]
            outcome, message = outcome_of(self.reports), valid("\n".join(failures))
            self.journal.write("end", test=test, outcome=outcome, message=message)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.reports.append(report)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        # A script around pytest must not take the rest of a failed run for a success.
        if SETTINGS["done"]:
            session.exitstatus = 1

    def pytest_unconfigure(self) -> None:
        self.coverage.stop()


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, args: list[str]
) -> Generator[None, Any, None]:
    """Starts measuring before any of the project is imported."""
    # A session inside a test is part of that test.
    if "PYTEST_CURRENT_TEST" not in os.environ:
        start(early_config, args)
    yield


def start(config: pytest.Config, args: list[str]) -> None:
    journal = Journal()
    try:
        from coverage import Coverage
    except ImportError:
        command = f"{sys.executable} -m pip install coverage"
        if "UV" in os.environ:
            command = "uv add --dev coverage"
        journal.write("missing", tool="coverage.py", command=command)
        raise pytest.UsageError("coverage.py is not installed") from None

    # Python has room for one tracer, so pytest-cov stands down.
    options = config.known_args_namespace
    if hasattr(options, "no_cov"):
        options.no_cov, options.cov_source = True, []
        args.insert(0, "--no-cov")

    coverage = Coverage(data_file=None, config_file=False)
    coverage.set_option("run:include", measured_paths(Path(SETTINGS["root"])))
    harmless = ["no-data-collected", "no-ctracer", "trace-changed"]
    coverage.set_option("run:disable_warnings", harmless)
    coverage.start()
    config.pluginmanager.register(Recorder(journal, coverage), "faultlens-recorder")
