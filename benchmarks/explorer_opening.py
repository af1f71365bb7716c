"""How long the explorer takes to draw its opening view, on this repository's base and on a large one.

python -m benchmarks.explorer_opening [--pages 10000]
"""

import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.corpus import write_base
from benchmarks.search_latency import run, serving

DRAWN = "window.claimgraph?.explorer?.shown && !document.querySelector('.cg-explorer[aria-busy]') && performance.now()"
OPENINGS = 7


def seconds_to_open(browser: Browser, origin: str) -> float:
    with browser.new_context() as context:  # so that nothing is cached
        page = context.new_page()
        page.goto(f"{origin}graph/", wait_until="commit")
        return page.wait_for_function(DRAWN).json_value() / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=10_000)
    pages = parser.parse_args().pages
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        bases = {
            "This base": Path(__file__).parents[1],
            f"{pages:,} pages": write_base(Path(scratch, "base"), pages),
        }
        for name, base in bases.items():
            site = Path(scratch, "site")
            run(base, "claimgraph", "build", "--site-dir", str(site))
            with serving(site) as origin:
                print(f"{name}: {median(seconds_to_open(browser, origin) for _ in range(OPENINGS)):.2f} s")


if __name__ == "__main__":
    main()
