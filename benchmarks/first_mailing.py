"""From an orders file to a list and a PDF, timed: `python -m benchmarks.first_mailing DATA_FOLDER`.

Each step is the real command in a process of its own, on a new workspace.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET_SECONDS = 60


def steps(orders: Path) -> list[list[str]]:
    # The file has no addresses, so the list goes out by id.
    commands = (
        "offer add Reminder --channel other --cost 0.50",
        "plan First --offer Reminder --margin 50%",
        "launch First",
        "export First --out list.csv",
        "report First --out plan.pdf",
    )
    return [["import", str(orders)], *map(shlex.split, commands)]


def timed(step: list[str], folder: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "planner", "--db", "shop.db", *step]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"planner {shlex.join(step)} failed:\n{done.stderr}")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds orders/cdnow.csv.gz")
    orders = parser.parse_args().data.resolve() / "orders" / "cdnow.csv.gz"
    with tempfile.TemporaryDirectory() as name:
        folder, total = Path(name), 0.0
        for step in steps(orders):
            seconds = timed(step, folder)
            total += seconds
            print(f"{step[0]:8}{seconds:6.1f} s")
        contacts = len((folder / "list.csv").read_bytes().splitlines()) - 1
        size = (folder / "plan.pdf").stat().st_size
    print(f"{'total':8}{total:6.1f} s, for {contacts:,} contacts and a PDF of {size // 1000} kB")
    if total >= TARGET_SECONDS:
        sys.exit(f"That misses the target of {TARGET_SECONDS} s.")


if __name__ == "__main__":
    main()
