#!/usr/bin/env python3
"""Runs the fuzzers that the fuzz preset built, one after another, and fails if one finds a fault.

What each has learnt stays in build/fuzz/NAME/corpus, and the input of a fault in build/fuzz/NAME.
To see a fault again, give its file to build/fuzz/fuzz-NAME. With CI set, the seed is fixed.
"""
import argparse
import json
import os
import re
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/fuzz"
INPUTS = ROOT / "tests/fuzz/inputs"
SHARED = ROOT / os.environ.get("GREBE_SHARED", "../shared")
LONGEST_INPUT = {"spirv": 8192, "schema": 2048, "wgsl": 6144}


def write_spirv_starts(folder: Path) -> None:
    for text in (INPUTS / "spirv").glob("*.spvasm"):
        subprocess.run(["spirv-as", "--target-env", "vulkan1.3", text, "-o", folder / text.stem],
                       check=True)
    for source in (ROOT / "tests/gpu/shaders").iterdir():
        if source.suffix in (".comp", ".vert", ".frag") and not (folder / source.name).exists():
            subprocess.run(["glslang", "--quiet", "--target-env", "vulkan1.3", f"-I{ROOT}/include",
                            source, "-o", folder / source.name], check=True)


def write_compiled_starts(folder: Path) -> None:
    """Grebe's own modules have conventions that no other compiler's do."""
    subprocess.run([BUILD / "fuzz-wgsl", *(INPUTS / "wgsl").iterdir()], capture_output=True,
                   env={**os.environ, "GREBE_FUZZ_MODULES": str(folder)}, check=False)


def schema_lines(name: str, struct: Any) -> list[str]:
    lines = [f"struct {name} {struct.get('byteSize') or 0}"]
    for field in struct["fields"]:
        flags = field.get("padding", 0) + 2 * field.get("opaque", 0)
        lines.append(f"{field['name']} {field['offset']} {field['size'] or 0} {flags} "
                     f"{field.get('stride', 0)} {field['type']}")
    return lines


def write_schema_starts(folder: Path) -> None:
    cases = SHARED / "check-cases.json"
    for name, case in json.loads(cases.read_bytes()).items() if cases.exists() else ():
        lines = [case["wgsl"], "%%"]
        for struct in [*case["schema"].get("structs", {}).items(), ("Host", case["schema"])]:
            lines += schema_lines(*struct)
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def write_dictionary(path: Path) -> None:
    """Takes WGSL's words from the front end's own tables."""
    tables = [*(ROOT / "src/wgsl").glob("*.def"), ROOT / "src/wgsl/types/predeclared.c",
              ROOT / "src/wgsl/parse/directive.c"]
    text = "".join(table.read_text(encoding="utf-8") for table in tables)
    path.write_text("\n".join(sorted(set(re.findall(r'"[^\s"\\]+"', text)))) + "\n")


def prepare(name: str, work: Path) -> list[str]:
    """Returns the target's dictionary and its folders of inputs, as arguments."""
    corpus, starts = work / "corpus", work / "starts"
    corpus.mkdir(parents=True, exist_ok=True)
    starts.mkdir(exist_ok=True)
    if name == "spirv":
        write_spirv_starts(starts)
        write_compiled_starts(starts)
        return [str(folder) for folder in (corpus, starts, SHARED / "spirv") if folder.exists()]
    if name == "schema":
        write_schema_starts(starts)
    write_dictionary(work / "words")
    public = SHARED / ("wgsl/traps" if name == "schema" else "wgsl/corpus")
    return [f"-dict={work}/words",
            *(str(folder) for folder in (corpus, starts, INPUTS / name, public) if folder.exists())]


def fuzz(name: str, seconds: int) -> bool:
    work = BUILD / name
    command = [f"{BUILD}/fuzz-{name}", f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT[name]}",
               "-timeout=10", "-rss_limit_mb=2048", "-print_final_stats=1",
               f"-artifact_prefix={work}/", *prepare(name, work)]
    if os.environ.get("CI"):
        command.append("-seed=1")
    started, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    with open(work / "log", "wb") as file:
        status = subprocess.run(command, stderr=file, check=False).returncode
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    log = (work / "log").read_text(errors="replace")
    if status != 0:
        print(*log.splitlines()[-80:], sep="\n", file=sys.stderr)
    runs = re.search(r"number_of_executed_units: (\d+)", log)
    print(f"{name}: {runs[1] if runs else 'no'} inputs in {time.monotonic() - started:.0f} s "
          f"({processor:.0f} s of CPU), {'a fault' if status else 'no fault'}", flush=True)
    return status == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int, help="for each target; 0 is until a fault")
    parser.add_argument("targets", nargs="*", default=list(LONGEST_INPUT))
    arguments = parser.parse_args()
    passed = [fuzz(name, arguments.seconds) for name in arguments.targets]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
