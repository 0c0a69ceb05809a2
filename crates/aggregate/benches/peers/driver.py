"""Prints the least seconds that a peer takes to fuse some lists: driver.py LIBRARY METHOD FILE."""

import csv
import sys
import time
from collections.abc import Callable
from importlib import import_module


def ranx(method: str, path: str) -> Callable[[], float]:
    """Times `fuse` alone. Reading the lists and compiling the kernels are left out."""
    library = import_module("ranx")
    lists: dict[str, dict[str, float]] = {}
    with open(path, newline="", encoding="utf-8") as file:
        for _, voter, item, _, score, _ in csv.reader(file):
            lists.setdefault(voter, {})[item] = float(score)
    runs = [library.Run({"q": scores}) for scores in lists.values()]
    name, norm = {
        "borda": ("bordafuse", None),
        "rrf": ("rrf", None),
        "combsum": ("sum", "min-max"),
        "combmnz": ("mnz", "min-max"),
    }[method]

    def fuse() -> float:
        start = time.perf_counter()
        library.fuse(runs, norm=norm, method=name)
        return time.perf_counter() - start

    fuse()
    return fuse


def pyflagr(method: str, path: str) -> Callable[[], float]:
    """Times `aggregate`, which always goes through files."""
    module, name, options = {
        "borda": ("Linear", "BordaCount", {}),
        "combsum": ("Linear", "CombSUM", {"norm": "score"}),
        "combmnz": ("Linear", "CombMNZ", {"norm": "score"}),
        "copeland": ("Majoritarian", "CopelandWinners", {}),
        "mc4": ("MarkovChains", "MC4", {}),
        "rra": ("RRA", "RRA", {}),
    }[method]
    aggregator = getattr(import_module(f"pyflagr.{module}"), name)(
        eval_pts=1, **options
    )

    def aggregate() -> float:
        start = time.perf_counter()
        ranking, _ = aggregator.aggregate(input_file=path)
        if ranking.empty:
            sys.exit("pyflagr gave no ranking")
        return time.perf_counter() - start

    return aggregate


def main() -> None:
    """Repeats the work for two seconds."""
    library, method, path = sys.argv[1:]
    work = {"ranx": ranx, "pyflagr": pyflagr}[library](method, path)
    times = [work()]
    while sum(times) < 2:
        times.append(work())
    print(min(times))


if __name__ == "__main__":
    main()
