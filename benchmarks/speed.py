"""claimgraph against stock Material and Hugo with Pagefind, on the same pages in one run.

    python -m benchmarks.speed [--pages 1000 10000] [--repeat 5] [--alone]

Each round runs every tool once, so that a change in the machine's speed affects them alike.
Needs git, Linux or macOS, and an otherwise idle machine.
"""

import argparse
import contextlib
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

MATERIAL, COLD = "Stock Material", "`build`, cold"
EDITED = "notes/n10"
SAVES = 3  # in each round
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
    """Old output is moved aside, since a file system can be slow for a while after many files are deleted."""
    for made in (folder / name for name in ("site", "public", ".claimgraph")):
        if made.exists():
            shutil.move(made, tempfile.mkdtemp(dir=folder.parent))
    return measure(folder, *commands)


def generate(writer: str, folder: Path, pages: int) -> Path:
    """In a process of its own, since a child's peak memory starts from its parent's."""
    code = f"import sys, pathlib, benchmarks.corpus as c; c.{writer}(pathlib.Path(sys.argv[1]), {pages})"
    subprocess.run([sys.executable, "-c", code, str(folder)], check=True)
    return folder


def add_sentence(base: Path) -> str:
    word = f"edit{time.time_ns()}"
    with (base / f"{EDITED}.md").open("a", encoding="utf-8") as file:
        file.write(f"\nOne more sentence, {word}.\n")
    return word


def write_retitled(base: Path, id_: str) -> None:
    """Write the edited note with a title that moves it to the start of every list, under this id."""
    text = (base / f"{EDITED}.md").read_text(encoding="utf-8")
    title = f"title: A title {2**63 - time.time_ns()}"
    (base / f"{id_}.md").write_text(re.sub("(?m)^title: .*", title, text), encoding="utf-8")


def commit(base: Path) -> None:
    git = ["git", "-C", str(base), "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
    for arguments in (
        ["add", "-A"],
        ["-c", "gc.auto=0", "-c", "maintenance.auto=false", "commit", "-qm", "Edit"],
    ):
        subprocess.run([*git, *arguments], check=True)


EDITS = {
    "editing prose": add_sentence,
    "a new title": lambda base: write_retitled(base, EDITED),
    "a new note": lambda base: write_retitled(base, f"notes/new{time.time_ns()}"),
    "a commit": commit,
}


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def serving(base: Path) -> Iterator[tuple[str, int]]:
    """The address of a running `serve`, and its process id."""
    command = python("claimgraph", "serve", "--port", 0)
    with subprocess.Popen(command, cwd=base, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield server.stdout.readline().decode().split()[2], server.pid
        finally:
            server.terminate()


def save_to_page(base: Path) -> Cost:
    """From saving a note until `serve` sends its page with the new text."""
    fetch, times = urllib.request.build_opener(urllib.request.ProxyHandler({})).open, []
    with serving(base) as (site, _):
        fetch(f"{site}{EDITED}/", timeout=600).read()  # as a writer has the page open
        for _ in range(SAVES):
            time.sleep(1)
            started, word = time.perf_counter(), add_sentence(base)
            while word.encode() not in fetch(f"{site}{EDITED}/", timeout=600).read():
                if time.perf_counter() - started > 600:
                    sys.exit("The edit never showed.")
                time.sleep(0.02)
            times.append(time.perf_counter() - started)
    return Cost(statistics.median(times))


def idle_load(base: Path) -> str:
    with contextlib.suppress(FileNotFoundError), serving(base) as (_, pid):  # There may be no /proc.
        time.sleep(1)
        before = cpu_seconds(pid)
        time.sleep(IDLE_SECONDS)
        return f"{(cpu_seconds(pid) - before) / IDLE_SECONDS:.1%} of a core"
    return "not measured"


def one_round(folder: Path, alone: bool) -> Iterator[tuple[str, Cost]]:
    base = folder / "base"
    if not alone:
        yield (
            "Hugo and Pagefind",
            cold(folder / "hugo", python("hugo"), python("pagefind", "--site", "public")),
        )
        yield MATERIAL, cold(folder / "material", python("mkdocs", "build"))
    yield "`check`, cold", cold(base, python("claimgraph", "check"))
    yield (
        "`build`, keeping no cache",
        cold(base, ["env", "CLAIMGRAPH_NO_CACHE=1", *python("claimgraph", "build")]),
    )
    yield COLD, cold(base, python("claimgraph", "build"))
    for name, edit in EDITS.items():
        edit(base)
        yield f"`build` after {name}", measure(base, python("claimgraph", "build"))
    yield "Save to page under `serve`", save_to_page(base)


def report(rounds: list[dict[str, Cost]]) -> None:
    print("| | Wall, s | CPU, s | Peak, MB | Times faster than Material | Slowest and fastest round |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in rounds[0]:
        costs = [each[name] for each in rounds]
        wall = statistics.median(cost.wall for cost in costs)
        usage = " | "
        if costs[0].cpu:
            usage = f"{statistics.median(c.cpu for c in costs):.1f} | {max(c.megabytes for c in costs):,.0f}"
        ratios = [each[MATERIAL].wall / each[name].wall for each in rounds if MATERIAL in each]
        times = (
            f"{statistics.median(ratios):.2f} | {min(ratios):.1f} to {max(ratios):.1f}" if ratios else " | "
        )
        print(f"| {name} | {wall:.2f} | {usage} | {times} |")


def file_sizes(site: Path) -> dict[Path, int]:
    return {path: path.stat().st_size for path in site.rglob("*") if path.is_file()}


def run_size(folder: Path, pages: int, repeat: int, alone: bool) -> None:
    for name in ("base",) if alone else ("base", "material", "hugo"):
        generate(f"write_{name}", folder / name, pages)
    base = folder / "base"
    (base / ".gitignore").write_text("/site/\n", encoding="utf-8")
    with (base / "mkdocs.yml").open("a", encoding="utf-8") as config:
        config.write("      history: true\n")
    subprocess.run(["git", "init", "-q", str(base)], check=True)
    commit(base)
    print(f"\n{pages:,} pages\n", flush=True)
    report([dict(one_round(folder, alone)) for _ in range(repeat)])
    sites = {"claimgraph": base / "site", MATERIAL: folder / "material/site", "Hugo": folder / "hugo/public"}
    each = (
        f"{name} {sum(file_sizes(site).values()) / pages / 1000:.1f} kB"
        for name, site in sites.items()
        if site.exists()
    )
    print(f"\nSize of the site, for each page: {', '.join(each)}.")
    size, largest = max(
        (size, path) for path, size in file_sizes(base / "site").items() if path.suffix == ".html"
    )
    print(f"Largest page: {largest.relative_to(base)}, {size / 1000:.0f} kB.")
    print(f"Idle `serve`: {idle_load(base)}.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--repeat", type=int, default=5, help="rounds, of which the median is shown")
    parser.add_argument("--alone", action="store_true", help="measure only claimgraph")
    options = parser.parse_args()
    print(
        f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"
    )
    with tempfile.TemporaryDirectory(prefix="claimgraph-bench-") as folder:  # deleted last: see `cold`
        for pages in options.pages:
            run_size(Path(folder, str(pages)), pages, options.repeat, options.alone)


if __name__ == "__main__":
    main()
