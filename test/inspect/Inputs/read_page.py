"""read_page.py PAGE TEXT: checks the markup, and prints what goes with the source line that holds TEXT."""

import json
import re
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text(encoding="utf-8")
template = (Path(__file__).parents[3] / "compiler/inspect/page/page.html").read_text(encoding="utf-8")

# With no `<` in the data, and the same tags around it as in the template, no text has become markup.
DATA = re.compile(r'<script type="application/json">([^<]*)</script>\n')
index, *codes = map(json.loads, DATA.findall(page))
markup = re.sub(r"<(script|style)>.*?</\1>", "", DATA.sub("", page), count=2, flags=re.S)
assert re.findall(r"</?\w+", markup) == re.findall(r"</?\w+", template)

for function, code in zip(index["functions"], codes, strict=True):
    for row, source in enumerate(code["source"]):
        if sys.argv[2] not in source:
            continue
        print("source:", source)
        for site in function["sites"]:
            if site["row"] == row:
                print("site:", site["lowering"])
        for stage in ("lowered", "generated", "optimized", "assembly"):
            print(f"{stage}:", " | ".join(text.strip() for at, text in code[stage] if at == row))
