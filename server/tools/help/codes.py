"""Every code that a model can meet: of errors, findings, causes of failure and advisories.

codes.txt has one to a line, as `code | what it means | what to do`, under headings that begin with `#`.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class Code(NamedTuple):
    subject: str
    means: str
    next: str


@cache
def all_codes() -> dict[str, Code]:
    codes, subject = {}, ""
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            subject = line.lstrip("# ")
        elif line:
            code, means, next_step = line.split(" | ")
            codes[code] = Code(subject, means, next_step)
    return codes
