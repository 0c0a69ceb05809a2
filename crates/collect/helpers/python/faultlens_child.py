"""Measures a Python that a test starts. The pytest plugin puts it on that one's path as `sitecustomize`."""

import atexit
import contextlib
import os
import sys

FOLDER = os.path.dirname(__file__)


def start() -> None:
    import json

    from coverage import Coverage

    test = os.environ["PYTEST_CURRENT_TEST"]
    coverage = Coverage(data_file=None, config_file=False)
    with open(os.path.join(FOLDER, "options.json"), encoding="utf-8") as file:
        for name, value in json.load(file).items():
            coverage.set_option(name, value)

    def finish() -> None:
        with contextlib.suppress(Exception):
            coverage.stop()
            data = coverage.get_data()
            files = {path: data.lines(path) for path in data.measured_files()}
            draft = os.path.join(FOLDER, str(os.getpid()))
            with open(draft, "w", encoding="utf-8") as file:
                json.dump({"test": test, "files": files}, file)
            os.replace(draft, draft + ".lines")

    atexit.register(finish)
    coverage.start()


sys.path[:] = [path for path in sys.path if path != FOLDER]
# The test must see no difference, even if this Python lacks coverage.py. The plugin notices that no lines came.
with contextlib.suppress(Exception):
    start()
# The one that this file hides. Python expects the error if there is none.
del sys.modules[__name__]
__import__(__name__)
