#!/usr/bin/env python3
"""run_pages.py CLONE [PAGE...]: holds the manual against the product, in a clone that it may spoil.

Each page starts from a clean clone, with gridlab built and in PATH.

- Each command of an `sh` block, or of the man page's examples, is run. It must exit with 0, or as a
  comment "exits with N" says. SHORTER and shorten_suites make the long ones short, and one
  that is a line of .ci/run is left to that.
- The examples in `--help` are run in the same way, as one more page of that name.
- A `text` block is output: the page's commands must print each line that has no measured figure.
- A `mermaid` block is a diagram.
- Any other block is a quotation: each line must be in one of the project's files.
- A whole command may not stand in the prose alone. Options in the prose must be in `--help`.
- Links must lead to a file, and to a heading in it.
"""
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pages import Block, Page, read_manual, read_page

PROGRAMS = ["gridlab", "gridlab-gbench", "gridlab-solve"]
GRIDLAB = r"(?:\./lab|\bgridlab)"
SHORTER = [
    (rf"{GRIDLAB} diff", r"\g<0> --max-seconds 0.1"),
    (rf"{GRIDLAB} bench(?!.*( -r |--problem|--suite))", r"\g<0> --rounds 1"),
    (rf"{GRIDLAB} grade", r"\g<0> --cases 10"),
    (r"--(seconds|only-run) \d+", r"--\1 1"),
    (r"-o race\.csv", r"\g<0> --rounds 1"),
    (r"init my-problem",
     r"\g<0> && echo -e '[suite]\\nrounds = 1' >> my-problem/problem.suite"),
    (r"--tries \d+", "--tries 100"),
    (r"--suite (questions|targets|judge|scaling)", r"\g<0> --shard 1/100 --rounds 1"),
]
STATUS = re.compile(r"#.*(?:exits with|종료 코드) (\d+)")
EXAMPLE = re.compile(r"^Example:\n((?:  .*\n)+)", re.MULTILINE)
BEFORE_EXAMPLES = """
cp submissions/b.cpp solution.cpp && rm submissions/a.cpp
cp results/reference-questions.csv quick.csv
cp examples/solvers/firestorm.c solver.c && git add solver.c && git commit -qm solver
echo '/* edited */' >> solver.c
"""
MEASURED = re.compile(r"\d(×|%| [nµm]?s\b| [KMG]iB)")


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def add_readers_files() -> None:
    """What the pages take their reader to have."""
    for name in "old.c", "new.c":
        shutil.copy("examples/dust/variants/plain.c", name)
    shutil.copy("examples/dust/data/one-heap.in", "big.txt")
    shutil.copy("tests/programs/tanks.c", "solution.c")
    shutil.copy("tests/programs/numbers.h", ".")
    wrong = Path("examples/trees.cpp").read_text()
    right = wrong.replace("trees[y][x]", "trees[x][y]")
    sources = {"풀이.cpp": wrong, "제출폴더/a.cpp": right,
               "submissions/a.cpp": wrong, "submissions/b.cpp": right}
    for name, source in sources.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(source)


def shorten_suites() -> None:
    """The build's copy of `quick` keeps every workload, but narrows no interval for long."""
    suite = Path("data/suites/quick.suite").read_text()
    suite = re.sub(r"^max_seconds = .*", "max_seconds = 0.1", suite, flags=re.MULTILINE)
    Path("build/share/gridlab/suites/quick.suite").write_text(suite)


def start_afresh() -> None:
    output_of("git", "checkout", "--quiet", ".")
    output_of("git", "clean", "--quiet", "-ffdx", "--exclude=/build/")
    output_of("./lab", "--version")
    add_readers_files()
    shorten_suites()


def script_of(commands: list[str]) -> str:
    """`set -e` would miss a failure before `&&` or `|`, so each status is tested."""
    run_by_ci = Path(".ci/run").read_text().splitlines()
    script = "set -o pipefail\n"
    for command in commands:
        if command.split("#")[0].strip() in run_by_ci:
            continue
        stated = STATUS.search(command)
        expected = stated[1] if stated else "0"
        for pattern, shorter in SHORTER:
            command = re.sub(pattern, shorter, command)
        script += (f'echo "[$SECONDS s]" {shlex.quote(command)}\n{command}\n'
                   f'status=$?; [ $status = {expected} ] ||'
                   f' {{ echo "exit status $status, not {expected}"; exit 1; }}\n')
    return script


def run_commands(page: Page) -> list[str]:
    commands = page.commands()
    printed = ""
    if commands:
        start_afresh()
        ran = subprocess.run(["bash", "-c", script_of(commands)], text=True, errors="replace",
                             stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT)
        if ran.returncode != 0:
            return [f"a command failed:\n{ran.stdout}"]
        printed = ran.stdout
    lines = [line.split() for line in printed.splitlines()]
    return [f"no command printed: {line}" for block in page.blocks if block.kind == "text"
            for line in block.text.splitlines()
            if line.strip() and not MEASURED.search(line) and line.split() not in lines]


def check_quotations(page: Page) -> list[str]:
    faults = []
    for block in page.blocks:
        if block.kind in ("sh", "text", "mermaid"):
            continue
        for line in block.text.splitlines():
            code = line.split("/*")[0].strip()
            search = ["git", "grep", "-qF", "-e", code, "HEAD", "--", ":!*.md", ":!docs"]
            if subprocess.run(search).returncode != 0:
                faults.append(f"neither run nor quoted from a file: {line}")
    return faults


def check_prose(page: Page, helps: dict[str, str]) -> list[str]:
    faults = [f"a block without a fence: {line}"
              for line in re.findall(r"\n\n(?: {4}|\t|~~~)(.*)", page.prose)]
    for span in page.code_spans():
        words = re.sub(rf"^{GRIDLAB} ", "", span).split()
        has_placeholder = re.search(r"\b[A-Z]{2,}\b", span)
        if re.match(rf"{GRIDLAB} \S+ ", span) and not has_placeholder:
            faults.append(f"a command outside a block: {span}")
        if words[0] in helps:
            known = helps[words[0]]
        elif span.startswith("--") and page.path.name != "CHANGELOG.md":
            known = "".join(helps.values())
        else:
            continue
        for option in re.findall(r"--[a-z-]+", re.sub("'.*'", "", span)):
            if not re.search(rf"{option}(?![a-z-])", known):
                faults.append(f"--help has no {option}: {span}")
    return faults


def check_links(page: Page) -> list[str]:
    faults = []
    for link in page.links():
        name, _, anchor = link.partition("#")
        target = page.path.parent / name if name else page.path
        if not target.exists() or (anchor and anchor not in read_page(target).anchors()):
            faults.append(f"a link to nothing: {link}")
    return faults


def read_helps() -> dict[str, str]:
    commands = re.findall(r"^  ([a-z]+)  ", output_of("./lab", "--help"), re.MULTILINE)
    return {command: output_of("gridlab", command, "--help") for command in commands}


def page_of_examples(helps: dict[str, str]) -> Page:
    programs = [output_of(program, "--help") for program in PROGRAMS]
    examples = [EXAMPLE.findall(text)[0] for text in [*programs, *helps.values()]]
    examples.sort(key=lambda text: "gridlab init" not in text)  # others use its folder
    return Page(Path("--help"), [Block("sh", text) for text in [BEFORE_EXAMPLES, *examples]], "")


def main(home: str) -> int:
    os.chdir(sys.argv[1])
    os.environ.update(HOME=home, PATH=f"{Path.cwd()}/build/bin:{os.environ['PATH']}")
    Path(home, ".gitconfig").write_text("[user]\nname = me\nemail = me@example.org\n")
    # .ci/run has built the tests already, and each edit of a page's would link them all again.
    output_of("cmake", "-B", "build", "-G", "Ninja", "-DGRIDLAB_TESTS=OFF")
    helps = read_helps()
    pages = [page for page in [*read_manual(Path()), page_of_examples(helps)]
             if not sys.argv[2:] or str(page.path) in sys.argv[2:]]
    failed = 0
    for page in pages:
        started = time.monotonic()
        faults = check_links(page) + check_prose(page, helps) + check_quotations(page)
        faults += run_commands(page)
        print(f"{page.path}: {len(page.commands())} commands, {time.monotonic() - started:.0f} s",
              *faults, sep="\n  FAILED: ", flush=True)
        failed += bool(faults)
    print(f"pages: {len(pages) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(folder))
