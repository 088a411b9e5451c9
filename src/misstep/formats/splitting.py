"""The paper's seeded 80:20 split."""

from collections import defaultdict
from hashlib import sha256

from misstep.core.errors import InputError
from misstep.core.records import Bank
from misstep.maths import option_key


def split(bank: Bank, seed: int = 0, test_share: float = 0.2) -> tuple[Bank, Bank]:
    """Training and test questions, in the bank's order, with every repeat on one side."""
    if not 0 < test_share < 1:
        raise InputError(f"The test share must lie between 0 and 1, not {test_share}.")
    repeats = defaultdict(list)
    for index, mcq in enumerate(bank):
        repeats[_identity(mcq.question.stem, mcq.question.key)].append(index)
    if len(repeats) < 2:
        raise InputError(f"{bank.source or 'The bank'} needs two different questions to be split.")
    # Ordered by a hash, so that the split depends on neither the rows' order nor Python's version.
    order = sorted(repeats, key=lambda name: sha256(f"{seed} {name}".encode()).digest())
    wanted = max(1, round(len(bank) * test_share))
    test: set[int] = set()
    for name in order:
        if len(test) + len(repeats[name]) <= min(wanted, len(bank) - 1):
            test.update(repeats[name])
    if not test:
        test.update(repeats[min(order, key=lambda name: len(repeats[name]))])
    return (
        Bank((mcq for index, mcq in enumerate(bank) if index not in test), bank.source),
        Bank((mcq for index, mcq in enumerate(bank) if index in test), bank.source),
    )


def _identity(stem: str, key: str) -> str:
    """A stem with numbers is one question, whatever its key. "Which is prime?" heads many."""
    plain = option_key(stem)
    return plain if any(map(str.isdigit, plain)) else f"{plain}\n{option_key(key)}"
