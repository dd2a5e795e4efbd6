"""check_quotes.py DOC...: checks the code blocks of Markdown files, from a folder that holds examples/.

A `go` block must be part of an example. A `console` block holds commands, each after `$ `, and their output.
There a line of `...` stands for any lines, and durations may differ.
"""

import re
import subprocess
import sys
from pathlib import Path

DURATION = re.compile(r"\b\d+(\.\d)?(ns|µs|ms|s)\b")


def lines_of(text):
    return [DURATION.sub("TIME", line) for line in text.strip("\n").split("\n")]


def problems_in(doc):
    examples = [path.read_text() for path in Path("examples").glob("*.go")]
    blocks = re.findall(r"^```(go|console)\n(.*?)^```", doc.read_text(), re.M | re.S)
    assert blocks
    for language, block in blocks:
        if language == "go":
            if not any(block in example for example in examples):
                yield f"no example has this:\n{block}"
            continue
        for command, quoted in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            output = subprocess.run(
                command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600
            ).stdout
            pattern = "".join(
                "(?:.*\n)*?" if line.strip() == "..." else re.escape(line + "\n") for line in lines_of(quoted)
            )
            if not re.fullmatch(pattern, "\n".join(lines_of(output)) + "\n"):
                yield f"`{command}` now prints:\n{output}"


problems = [f"{name}: {problem}" for name in sys.argv[1:] for problem in problems_in(Path(name))]
sys.exit("\n".join(problems) or None)
