"""variant.py FILE [TAG[=COUNT]]... prints a test with its comments ";TAG: " turned into code.

The cases of a test share one function in this way, so that only the lines in question differ.
A line with a count is repeated. In its nth copy {n} is n and {previous} is n - 1, and in later
lines {last} is the count.
"""

import re
import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text()
for argument in sys.argv[2:]:
    tag, _, number = argument.partition("=")
    count = int(number or 1)
    text, found = re.subn(
        rf"( *);{tag}: (.*\n)",
        lambda line: "".join(
            line[1] + line[2].format(n=n, previous=n - 1, last="{last}")
            for n in range(1, count + 1)
        ),
        text,
    )
    if not found:
        sys.exit(f"no line has the tag {tag}")
    if number:
        text = text.replace("{last}", number)
print(text)
