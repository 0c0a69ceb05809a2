"""A pytest plugin that writes each test's lines and outcome to the journal.

The events are those of src/hooked/journal.rs. coverage.py does the measuring, with settings
of our own and no data file, so the project's settings and files are not involved.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any

import pytest

SCRATCH = Path(__file__).parent
SETTINGS = json.loads((SCRATCH / "settings.json").read_text(encoding="utf-8"))

if TYPE_CHECKING:
    Lines = dict[str, set[int]]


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


def merge(into: Lines, more: Lines) -> None:
    for path, lines in more.items():
        into.setdefault(path, set()).update(lines)


class Children:
    """The processes that tests start. faultlens_child.py measures those that are Python."""

    def __init__(self, coverage: Any) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        self.n_unmeasured = 0
        # A test may replace this while it runs.
        self.list = os.listdir
        names = ("run:include", "run:disable_warnings")
        options = json.dumps({name: coverage.get_option(name) for name in names})
        (self.folder / "options.json").write_text(options, encoding="utf-8")
        shutil.copy(SCRATCH / "faultlens_child.py", self.folder / "sitecustomize.py")
        paths = [str(self.folder), os.environ.get("PYTHONPATH", "")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        sys.addaudithook(self.hear)

    def hear(self, event: str, _arguments: object) -> None:
        if event in {"subprocess.Popen", "os.system", "os.fork"}:
            self.n_unmeasured += 1

    def take_lines(self, test: str) -> Lines:
        """The lines of this test's processes that have ended."""
        lines: Lines = {}
        for name in [it for it in self.list(self.folder) if it.endswith(".lines")]:
            record = json.loads((self.folder / name).read_bytes())
            (self.folder / name).unlink()
            if record["test"].rpartition(" ")[0] == test:
                self.n_unmeasured -= 1
                merge(lines, record["files"])
        return lines


class Recorder:
    """The hooks of one session."""

    def __init__(self, journal: Journal, coverage: Any) -> None:
        self.journal, self.coverage = journal, coverage
        self.reports: list[pytest.TestReport] = []
        self.pid, self.tracer = os.getpid(), sys.gettrace()
        self.test = ""
        self.children: Children | None = None
        self.at_import: Lines = {}
        # What each fixture ran that outlives a test, and those of them that are being set up.
        self.shared: dict[pytest.FixtureDef[Any], Lines] = {}
        self.open: list[Lines] = []
        self.unwritten: Lines = {}

    def gather(self) -> None:
        """Takes in the lines that ran since the last call."""
        data = self.coverage.get_data()
        lines = {path: set(data.lines(path)) for path in data.measured_files()}
        data.erase()
        if self.children:
            # A child imports the project anew, and that belongs to no test.
            for path, ran in self.children.take_lines(self.test).items():
                merge(lines, {path: ran - self.at_import.get(path, set())})
        for into in (self.unwritten, *self.open):
            merge(into, lines)

    def write_lines(self) -> Lines:
        self.gather()
        lines, self.unwritten = self.unwritten, {}
        # Code that is compiled from a string may give any name as its file's.
        real = [it for it in lines if it.endswith(".py") or os.path.exists(it)]
        self.journal.write("lines", files={valid(it): list(lines[it]) for it in real})
        return lines

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[Any]
    ) -> Generator[None, Any, None]:
        if fixturedef.scope == "function":
            yield
            return
        self.gather()
        self.open.append({})
        yield
        self.gather()
        self.shared[fixturedef] = self.open.pop()

    def pytest_fixture_post_finalizer(self, fixturedef: pytest.FixtureDef[Any]) -> None:
        self.shared.pop(fixturedef, None)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> Generator[None, Any, None]:
        """A shared fixture runs once, and counts for every test that uses it."""
        # Only the request knows of those that the test asked for as it ran.
        names = getattr(getattr(item, "_request", None), "fixturenames", ())
        for fixture, lines in self.shared.items():
            if fixture.argname in names and item.nodeid.startswith(fixture.baseid):
                merge(self.unwritten, lines)
        yield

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
        self.at_import = self.write_lines()
        self.children = self.children or Children(self.coverage)
        # A test may start pytest with a path on which this plugin is not.
        plugins = os.environ.get("PYTEST_PLUGINS", "").split(",")
        os.environ["PYTEST_PLUGINS"] = ",".join(p for p in plugins if p != __name__)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        test, self.reports = valid(item.nodeid), []
        self.test = item.nodeid
        if self.children:
            self.children.n_unmeasured = 0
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
            if outcome == "fail" and self.children and self.children.n_unmeasured > 0:
                self.journal.write("spawned", test=test)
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
