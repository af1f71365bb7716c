"""claimgraph against stock Material and Hugo with Pagefind, on the same pages in one run.

    python -m benchmarks.speed [--pages 1000 10000] [--repeat 3] [--alone]

Needs Linux or macOS, and an otherwise idle machine.
"""

import argparse
import contextlib
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

MATERIAL, HUGO = "Stock Material", "Hugo and Pagefind"
EDITED = "notes/n10"
IDLE_SECONDS = 10


class Cost(NamedTuple):
    wall: float
    cpu: float | None = None  # with workers
    megabytes: float | None = None  # peak of the largest process


def python(*arguments: object) -> list[str]:
    return [sys.executable, "-m", *map(str, arguments)]


def measure(folder: Path, *commands: list[str]) -> Cost:
    os.sync()  # so that one run does not pay for the writes of the last
    started, cpu, peak = time.perf_counter(), 0.0, 0
    for command in commands:
        with tempfile.TemporaryFile() as log:
            process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                log.seek(0)
                sys.exit(f"{' '.join(command)} failed:\n{log.read().decode()[-2000:]}")
        cpu, peak = cpu + usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss)
    return Cost(time.perf_counter() - started, cpu, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def cold(folder: Path, *commands: list[str]) -> Cost:
    for made in ("site", "public", ".claimgraph"):
        shutil.rmtree(folder / made, ignore_errors=True)
    return measure(folder, *commands)


def generate(writer: str, folder: Path, pages: int) -> Path:
    """In a process of its own, since a child's peak memory starts from its parent's."""
    code = f"import sys, pathlib, benchmarks.corpus as c; c.{writer}(pathlib.Path(sys.argv[1]), {pages})"
    subprocess.run([sys.executable, "-c", code, str(folder)], check=True)
    return folder


def edit(base: Path) -> str:
    word = f"edit{time.time_ns()}"
    with (base / f"{EDITED}.md").open("a", encoding="utf-8") as file:
        file.write(f"\nOne more sentence, {word}.\n")
    return word


def rebuild(base: Path) -> Cost:
    edit(base)
    return measure(base, python("claimgraph", "build"))


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def save_to_page(base: Path, repeat: int) -> tuple[Cost, str]:
    """From saving a note until `serve` sends its page with the new text; and the server's idle load."""
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    command = python("claimgraph", "serve", "--port", 0)
    with subprocess.Popen(command, cwd=base, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            url = f"{server.stdout.readline().decode().split()[2]}{EDITED}/"
            times = []
            for _ in range(repeat):
                time.sleep(1)
                started, word = time.perf_counter(), edit(base)
                while word.encode() not in fetch(url, timeout=600).read():
                    if time.perf_counter() - started > 600:
                        sys.exit("The edit never showed.")
                    time.sleep(0.05)
                times.append(time.perf_counter() - started)
            idle = "not measured"
            with contextlib.suppress(FileNotFoundError):  # no /proc
                time.sleep(1)
                before = cpu_seconds(server.pid)
                time.sleep(IDLE_SECONDS)
                idle = f"{(cpu_seconds(server.pid) - before) / IDLE_SECONDS:.1%} of a core"
        finally:
            server.terminate()
    return Cost(statistics.median(times)), idle


def run_size(folder: Path, pages: int, repeat: int, alone: bool) -> dict[str, Cost]:
    def median(run: Callable[[], Cost]) -> Cost:
        return sorted(run() for _ in range(repeat))[repeat // 2]

    costs = {}
    if not alone:
        material, hugo = (generate(f"write_{name}", folder / name, pages) for name in ("material", "hugo"))
        costs[MATERIAL] = median(lambda: cold(material, python("mkdocs", "build")))
        costs[HUGO] = median(lambda: cold(hugo, python("hugo"), python("pagefind", "--site", "public")))
    base = generate("write_base", folder / "base", pages)
    costs["`check`, cold"] = median(lambda: cold(base, python("claimgraph", "check")))
    costs["`build`, cold"] = median(lambda: cold(base, python("claimgraph", "build")))
    costs["`build` after one edit"] = median(lambda: rebuild(base))
    costs["Save to page under `serve`"], idle = save_to_page(base, repeat)

    print(f"\n{pages:,} pages\n\n| | Wall, s | CPU, s | Peak, MB | Times faster than Material |")
    print("|---|--:|--:|--:|--:|")
    for name, (wall, cpu, megabytes) in costs.items():
        usage = f"{cpu:.1f} | {megabytes:.0f}" if cpu else " | "
        ratio = "" if alone else f"{costs[MATERIAL].wall / wall:.1f}"
        print(f"| {name} | {wall:.2f} | {usage} | {ratio} |")
    largest = max((base / "site").rglob("index.html"), key=lambda path: path.stat().st_size)
    print(f"\nIdle `serve`: {idle}.")
    print(f"Largest page: {largest.relative_to(base)}, {largest.stat().st_size / 1000:.0f} kB.", flush=True)
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, nargs="+", default=[1000, 2000, 10_000])
    parser.add_argument("--repeat", type=int, default=3, help="runs of each, of which the median is shown")
    parser.add_argument("--alone", action="store_true", help="measure only claimgraph")
    options = parser.parse_args()
    print(
        f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"
    )
    builds = {}
    for pages in options.pages:
        with tempfile.TemporaryDirectory(prefix="claimgraph-bench-") as folder:
            builds[pages] = run_size(Path(folder), pages, options.repeat, options.alone)["`build`, cold"]
    fewest, most = min(builds), max(builds)
    if fewest != most:
        wall, memory = (
            builds[most].wall / builds[fewest].wall,
            builds[most].megabytes / builds[fewest].megabytes,
        )
        print(
            f"\nCold, {most:,} pages take {wall:.1f} times the time and {memory:.1f} times the memory of {fewest:,}."
        )


if __name__ == "__main__":
    main()
