"""Times whole processes on seeded input, beside any peer, and checks the answers that it times."""

import argparse
import filecmp
import importlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from puzzle import WrongAnswer
from work import NoData, Task, Work

HERE = Path(__file__).resolve().parent
NOMINAL_YARDSTICK_SECONDS = 0.51
"""Time targets are set for a machine where the yardstick takes this long on `eight/all`."""
PATIENCE_SECONDS = 10
"""Without `--runs`, a command is not run again once its runs have taken this long."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    remark: str


class Bench:
    """Runs commands in a scratch folder."""

    def __init__(self, folder: Path, cache: Path | None, runs: int | None) -> None:
        self.folder, self.runs = folder, runs
        self.cache = cache or folder / "cache"
        self.input = folder / "input"

    def load(self, task: Task) -> None:
        with self.input.open("w") as file:
            file.writelines(task.lines)

    def run(
        self, command: list[str], output: Path, cold: bool, status: int = 0
    ) -> tuple[float, int]:
        cache = self.folder / "cold" if cold else self.cache
        shutil.rmtree(self.folder / "cold", ignore_errors=True)
        output.unlink(missing_ok=True)
        timer = [sys.executable, "-IS", str(HERE / "timer.py"), str(self.input), str(output)]
        environment = {**os.environ, "TILESLIDE_CACHE": str(cache)}
        done = subprocess.run(timer + command, env=environment, capture_output=True, text=True)
        if done.returncode or not done.stdout.endswith(f" {status}\n"):
            raise WrongAnswer(f"{shlex.join(command)} failed: {done.stderr[-300:].strip()}")
        seconds, peak, _ = done.stdout.split()
        return float(seconds), int(peak)

    def time(self, commands: list[list[str]], work: Work, task: Task) -> list[Timing]:
        """The best run of each command. They take turns, so that a slow spell hits them all."""
        output, checked = self.folder / "output", self.folder / "checked"
        runs: list[list[Timing]] = [[] for _ in commands]
        remark = ""
        for _ in range(self.runs or work.runs):
            for command, timings in zip(commands, runs, strict=True):
                seconds, peak = self.run(command, output, work.cold, work.status)
                filecmp.clear_cache()
                if not (remark and filecmp.cmp(output, checked, shallow=False)):
                    remark = task.check(output)
                timings.append(Timing(seconds, peak, remark))
                output.replace(checked)
            if not self.runs and sum(timing.seconds for timing in runs[0]) > PATIENCE_SECONDS:
                break
        return [min(timings, key=lambda timing: timing.seconds) for timings in runs]


def all_works() -> dict[str, Work]:
    suites = sorted(path.stem for path in (HERE / "suites").glob("*.py"))
    modules = {suite: importlib.import_module(f"suites.{suite}") for suite in suites}
    return {f"{suite}/{w.name}": w for suite, module in modules.items() for w in module.WORKS}


def report(name: str, who: str, timing: Timing, *remarks: str) -> None:
    figures = f"{timing.seconds:10.4f} s {timing.peak_bytes / 1e6:6.0f} MB"
    print(f"{name:26} {who:10} {figures}  {'; '.join([timing.remark, *remarks])}", flush=True)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def measure(name: str, work: Work, bench: Bench, options: argparse.Namespace, scale: float) -> None:
    task = work.task(options.data)
    bench.load(task)
    programs = [options.program, *([options.baseline] if options.baseline else [])]
    for program in programs if work.prepare else []:
        bench.run([program, *shlex.split(work.prepare or "")], bench.folder / "output", False)
    commands = [[program, *shlex.split(work.args)] for program in programs]
    ours, *baseline = bench.time(commands, work, task)
    remarks = []
    if work.target_seconds:
        scaled = ours.seconds / scale
        met = verdict(scaled <= work.target_seconds)
        remarks.append(f"{scaled:.4g} s scaled, target {work.target_seconds} s {met}")
    report(name, "tileslide", ours, *remarks)
    for theirs in baseline:
        report(name, "baseline", theirs, f"{theirs.seconds / ours.seconds:.2f}x ours")
    if work.target_ratio and options.yardstick:
        [theirs] = bench.time([options.yardstick], work, task)
        ratio = theirs.seconds / ours.seconds
        met = verdict(ratio >= work.target_ratio)
        report(name, "yardstick", theirs, f"{ratio:.1f}x ours, target {work.target_ratio}x {met}")
    for peer in options.peer:
        [theirs] = bench.time([peer], work, task)
        report(name, Path(peer[0]).name, theirs, f"{theirs.seconds / ours.seconds:.1f}x ours")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("works", nargs="*", default=["eight"], help="SUITE or SUITE/WORK (default: eight)")
    add("--list", action="store_true", help="print the works and stop")
    add(
        "--peer",
        type=shlex.split,
        action="append",
        default=[],
        metavar="COMMAND",
        help="also time this; it reads boards on standard input and prints a line for each",
    )
    add(
        "--yardstick",
        type=shlex.split,
        metavar="COMMAND",
        help="an HDU 1043 program by which to scale times and judge ratios",
    )
    add("--data", type=Path, metavar="FOLDER", help="published boards, such as korf100.txt")
    add("--cache", type=Path, metavar="FOLDER", help="keep tables here (default: a scratch folder)")
    add("--runs", type=int, metavar="N", help="runs of each command, of which the best counts")
    add("--program", help="the program to time (default: build it)")
    add("--baseline", metavar="PROGRAM", help="another build of it, to time in turn")
    return parser.parse_args()


def main() -> int:
    options, works = arguments(), all_works()
    if options.list:
        print("\n".join(f"{name:26} tileslide {work.args}" for name, work in works.items()))
        return 0
    chosen = []
    for wanted in options.works:
        names = [name for name in works if wanted in (name, name.split("/")[0])]
        chosen += names or sys.exit(f"there is no work {wanted}; see --list")
    if options.program is None:
        target = HERE.parent / "target"
        build = ["cargo", "build", "--release", "--quiet", "--target-dir", str(target)]
        subprocess.run(build, cwd=HERE.parent, check=True)
        options.program = str(target / "release" / "tileslide")
    with tempfile.TemporaryDirectory() as folder:
        bench, scale, failed = Bench(Path(folder), options.cache, options.runs), 1.0, False
        if options.yardstick and any(works[name].target_seconds for name in chosen):
            task = works["eight/all"].task(None)
            bench.load(task)
            [timing] = bench.time([options.yardstick], works["eight/all"], task)
            scale = timing.seconds / NOMINAL_YARDSTICK_SECONDS
            report("eight/all", "yardstick", timing, f"times are divided by {scale:.2f}")
        for name in chosen:
            try:
                measure(name, works[name], bench, options, scale)
            except NoData as cause:
                print(f"{name:26} skipped: {cause}")
            except WrongAnswer as cause:
                print(f"{name:26} WRONG: {cause}")
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
