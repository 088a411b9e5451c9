"""Gather what the readers make of a stem. No key is involved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from inspect import get_annotations

from misstep.engine.guarding import Faults
from misstep.reading import Proposal, Reading, Stem, Trust
from misstep.reading.accounting import leaves_unread
from misstep.reading.readers import Reader, readers


@dataclass(frozen=True)
class Proposed:
    """A stem's readings that can be solved or can judge, most trusted first."""

    stem: Stem
    readings: list[Reading]
    faults: Faults


def propose(stem: str) -> Proposed:
    """The result is shared: do not change it."""
    return _propose(stem, readers().edition)


@lru_cache(maxsize=256)
def _propose(text: str, edition: int) -> Proposed:
    stem, faults = Stem(text), Faults()
    found: list[Reading] = []
    for name, read in readers().readers.items():
        if not sees_the_key(read):
            found += (_checked(stem, r, read) for r in _readings(stem, name, read, faults))
    return Proposed(stem, sorted(found, key=lambda reading: -reading.trust), faults)


def _readings(stem: Stem, name: str, read: Reader, faults: Faults) -> Iterator[Reading]:
    for proposal in faults.collect(name, read, stem):
        yield from refined(stem, as_reading(proposal, name, Trust.FITS), faults)


def _checked(stem: Stem, reading: Reading, read: Reader) -> Reading:
    """The reading, which is no longer sure if it has left part of the stem unread."""
    again = partial(_readings, name=reading.reader, read=read, faults=Faults())
    if reading.trust == Trust.SURE and leaves_unread(stem, reading, again):
        return replace(reading, trust=Trust.FITS)
    return reading


def as_reading(proposal: Proposal, reader: str, trust: Trust) -> Reading:
    if isinstance(proposal, Reading):
        return Reading(proposal.task, proposal.trust, reader)
    return Reading(proposal, trust, reader)


def refined(stem: Stem, reading: Reading, faults: Faults) -> Iterator[Reading]:
    """The reading within whatever else the stem asks for, and then as it was but no longer sure."""
    trust = reading.trust
    for name, refine in readers().refiners.items():
        for proposal in faults.collect(name, refine, stem, reading.task):
            found = as_reading(proposal, name, trust)
            yield Reading(found.task, min(found.trust, trust), reading.reader)
            trust = min(trust, Trust.FITS)
    yield Reading(reading.task, trust, reading.reader)


@lru_cache(maxsize=1024)
def sees_the_key(read: Reader) -> bool:
    """Whether it is a user's reader that takes a whole `Problem`, and not just a `Stem`."""
    return not {Stem, "Stem"} & set(get_annotations(read).values())
