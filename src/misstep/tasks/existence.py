"""The answer that there is no answer: undefined, does not exist, diverges."""

import re

from misstep.maths import Answer, Words
from misstep.tasks.task import Verdict, Worked

UNDEFINED = Words("Undefined")
MISSING = Words("Does not exist")

_SAYS_SO = re.compile(
    r"(?i)undefined|not (?:defined|possible|invertible|a real)|n[o']t exist|^dne$|diverge|"
    r"impossible|singular|^no (?:\w+ )?(?:sum|limit|inverse|solution|asymptote)|^none$|"
    r"cannot be (?:multiplied|added|subtracted)|^there (?:is|are) no"
)


def verdict_on_existence(option: Answer, solution: Worked | None) -> Verdict | None:
    """For an option that says that there is no such value, or any option if there is none."""
    if solution is None:
        return None
    is_absent = solution.answer in (UNDEFINED, MISSING)
    if not isinstance(option, Words):
        return Verdict("wrong", "there is no such value") if is_absent else None
    if not _SAYS_SO.search(option.text):
        return None
    return Verdict("right", "there is none") if is_absent else Verdict("wrong", "there is one")
