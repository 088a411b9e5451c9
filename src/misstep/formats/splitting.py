"""The paper's seeded 80:20 split, and folds."""

from collections import defaultdict
from hashlib import sha256

from misstep.core.errors import InputError
from misstep.core.records import Bank
from misstep.maths import option_key

MAX_FOLDS = 100


def split(bank: Bank, seed: int = 0, test_share: float = 0.2) -> tuple[Bank, Bank]:
    """Training and test questions, in the bank's order, with every repeat on one side."""
    if not 0 < test_share < 1:
        raise InputError(f"The test share must lie between 0 and 1, not {test_share}.")
    groups = _shuffled_repeats(bank, seed, 2)
    wanted = max(1, round(len(bank) * test_share))
    test: set[int] = set()
    for group in groups:
        if len(test) + len(group) <= min(wanted, len(bank) - 1):
            test.update(group)
    smallest = min(groups, key=len)
    return _apart(bank, test or set(smallest))


def folds(bank: Bank, count: int, seed: int = 0) -> list[tuple[Bank, Bank]]:
    """`count` splits whose test parts are about equal, and hold each question once between them."""
    if not 2 <= count <= MAX_FOLDS:
        raise InputError(f"The number of folds must be from 2 to {MAX_FOLDS}, not {count}.")
    tests: list[set[int]] = [set() for _ in range(count)]
    for group in sorted(_shuffled_repeats(bank, seed, count), key=len, reverse=True):
        min(tests, key=len).update(group)
    return [_apart(bank, test) for test in tests]


def _shuffled_repeats(bank: Bank, seed: int, fewest: int) -> list[list[int]]:
    """The places of each question and its repeats."""
    repeats = defaultdict(list)
    for index, mcq in enumerate(bank):
        repeats[_identity(mcq.question.stem, mcq.question.key)].append(index)
    if len(repeats) < fewest:
        needed = "two" if fewest == 2 else fewest
        raise InputError(
            f"{bank.source or 'The bank'} needs {needed} different questions to be split."
        )
    # Ordered by a hash, so that the split depends on neither the rows' order nor Python's version.
    order = sorted(repeats, key=lambda name: sha256(f"{seed} {name}".encode()).digest())
    return [repeats[name] for name in order]


def _apart(bank: Bank, test: set[int]) -> tuple[Bank, Bank]:
    return (
        Bank((mcq for index, mcq in enumerate(bank) if index not in test), bank.source),
        Bank((mcq for index, mcq in enumerate(bank) if index in test), bank.source),
    )


def _identity(stem: str, key: str) -> str:
    """A stem with numbers is one question, whatever its key. "Which is prime?" heads many."""
    plain = option_key(stem)
    return plain if any(map(str.isdigit, plain)) else f"{plain}\n{option_key(key)}"
