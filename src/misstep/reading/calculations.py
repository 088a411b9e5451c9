"""Find the calculation in a stem."""

from collections.abc import Iterator

from misstep.maths import Quantity, is_literal, variables
from misstep.reading import Proposal, Stem, reader, sure
from misstep.tasks import Calculation


@reader
def shown(stem: Stem) -> Iterator[Proposal]:
    is_all = next(stem.find(r"^(?:calculate|what is)?:? ?# ?[=?.]?$"), None)
    for found in stem.maths:
        match found.answer:
            case Quantity(expr) if not is_literal(expr) and not variables(expr):
                yield sure(Calculation(expr), is_all)
