"""Reads the manual: each page's blocks, commands, code spans, links and headings."""
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
MAN_EXAMPLE = re.compile(r"^\.EX\n(.*?)^\.EE$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    kind: str
    text: str


@dataclass
class Page:
    path: Path
    blocks: list[Block]
    prose: str

    def commands(self) -> list[str]:
        return [command for block in self.blocks if block.kind == "sh"
                for command in split_commands(block.text)]

    def code_spans(self) -> list[str]:
        return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", self.prose)]

    def links(self) -> list[str]:
        targets = re.findall(r'(?:\]\(|src=")([^)"]+)', self.prose)
        return [target for target in targets if "://" not in target]

    def anchors(self) -> list[str]:
        """The headings, as GitHub names them in a link."""
        headings = re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def is_whole(command: str) -> bool:
    """The shell complains of an open loop, quote or here-document."""
    parsed = subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True)
    return not parsed.stderr and not command.endswith("\\\n")


def split_commands(text: str) -> list[str]:
    commands = []
    command = ""
    for line in text.splitlines(keepends=True):
        if not command and re.match(r"\s*(#|$)", line):
            continue
        command += line
        if is_whole(command):
            commands.append(command.rstrip())
            command = ""
    if command:
        raise SystemExit(f"this command does not end: {command}")
    return commands


def read_page(path: Path) -> Page:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".1":
        examples = MAN_EXAMPLE.findall(text.replace("\\-", "-"))
        return Page(path, [Block("sh", example) for example in examples], "")
    blocks = [Block(kind, body) for kind, body in FENCED.findall(text)]
    return Page(path, blocks, FENCED.sub("", text))


def read_manual(root: Path) -> list[Page]:
    paths = sorted([*root.glob("*.md"), *root.glob("docs/**/*.*"), *root.glob("data/**/*.md")])
    return [read_page(path) for path in paths]
