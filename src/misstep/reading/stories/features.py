"""The factors whose sum is a plan's score.

Each pairs a slot, such as "is a divisor", with the features of one subject: a number, two numbers,
the question, the whole story, or nothing.
"""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from misstep.reading.stories.plans import Plan, indices, value_of
from misstep.reading.stories.subjects import Subject, Subjects, per_one

Factor: TypeAlias = tuple[str, Subject]


class Candidate(NamedTuple):
    """A plan. With an `ending`, it is a division by `size` whose remainder is dealt with."""

    plan: Plan
    ending: str = ""
    size: Plan | None = None
    factors: tuple[Factor, ...] = ()
    """In place of those of its steps."""

    @property
    def used(self) -> set[int]:
        return {*indices(self.plan), *(indices(self.size) if self.size else ())}


class Features(Subjects):
    """A story, and the factors of any plan for it."""

    @cached_property
    def floats(self) -> list[dict[str, float]]:
        return [{form: float(value) for form, value in each.items()} for each in self.forms]

    @cached_property
    def _has_parts(self) -> bool:
        return "fraction" in self.kinds or "decimal" in self.kinds

    def factors(self, candidate: Candidate) -> list[Factor]:
        plan, ending, size, own = candidate
        if own:
            unused = set(range(len(self.mentions))) - set(indices(plan))
            return [*own, *(("unused", (at,)) for at in sorted(unused))]
        whole = ("*", (plan,), (size,)) if size else plan
        found: list[Factor] = []
        leaves = self._within(whole, False, found)
        uses = Counter(at for at, _ in leaves)
        found += [("lowers" if lowers else "raises", (at,)) for at, lowers in leaves]
        found += [("unused", (at,)) for at in range(len(self.mentions)) if at not in uses]
        found += [("reused", (at,)) for at, count in uses.items() for _ in range(count - 1)]
        spare = len(self.spare(set(uses)))
        root = f"{whole[0]}{'-' * bool(whole[2])}"
        found += [(f"root {ending or root}", "question"), (f"shape {_shape(whole)}", "")]
        found += [(f"size {len(leaves)} spare {min(spare, 3)}", ""), (f"size {len(leaves)}", "")]
        found += [("both ways", "")] * (len(set(leaves)) - len(uses))
        found.append((f"size {len(leaves)} of {len(uses)}", ""))
        if 2 < len(leaves) < 6:
            found.append((f"in order {_order(whole)}", ""))
        if not size and not self._has_parts:
            # Authors choose their numbers so that the answer comes out neatly.
            value = value_of(whole, self.floats)
            found.append((f"comes to {_quality(value)} {_quality(value * 100)}", ""))
        head = self.head(whole)
        is_asked = head == self._asked_noun or head in self._asked
        found.append((f"gives {head if head in ('', 'dollar') else is_asked}", "question"))
        if len(leaves) == 2:
            found.append((f"only {root}", "story"))
        return found + [("ends", "story")] * bool(ending)

    def spare(self, used: set[int]) -> list[int]:
        """The amounts that the story states and a plan has no use for."""
        left = (at for at in self._stated if at not in used and not self.counts_others(at))
        return [at for at in left if self.kinds[at] not in ("one", "year", "clock")]

    def doubt(self, answer: Fraction, is_complete: bool, plans: int) -> list[Factor]:
        """The factors of there being no right plan among those found."""
        digits = min(len(str(answer.numerator).rstrip("0")), 4)
        found = [f"digits {digits}", f"length {min(answer.numerator.bit_length(), 12)}"]
        found.append(f"plans {plans.bit_length()}")
        found += ["stated"] * any(mention.value == answer for mention in self.mentions)
        found += ["broken"] * (answer.denominator > 1) + ["cut short"] * (not is_complete)
        return [("none", "story"), *((f"none {name}", "") for name in found)]

    def _within(self, plan: Plan, lowers: bool, found: list[Factor]) -> list[tuple[int, bool]]:
        """Add the factors of a plan's steps. Returns its numbers, and whether each lowers it."""
        op, direct, inverse = plan
        if op == "#":
            return [(direct, lowers != (inverse == "rest"))]
        sides = []
        for is_inverse, part in [(False, p) for p in direct] + [(True, p) for p in inverse]:
            leaves = self._within(part, lowers != is_inverse, found)
            role = f"{op}{'-' if is_inverse else '+' if inverse else ''}"
            if part[0] == "#":
                found.append((f"is {role}", (part[1],)))
                if part[2]:
                    found += [(part[2], (part[1],)), (f"{part[2]} {role}", "")]
                    found.append((f"has {part[2]}", "question"))
            else:
                quality = _quality(value_of(part, self.floats))
                step = f"{part[0]}{'-' * bool(part[2])}"
                found.append((f"step {step} {role} {quality}", ""))
                found.append((f"step {step} {op} told {self._told(leaves)}", ""))
            sides.append((is_inverse, part[0] == "#", leaves))
        found.append((f"has {op}{'-' * bool(inverse)}", "question"))
        heads = [self.head(part) for part in direct + inverse]
        for other in heads[1:]:
            sorts = sorted(
                head if head in ("", "dollar") else "thing" for head in (heads[0], other)
            )
            found.append((f"joins {op}{'-' * bool(inverse)} {sorts} {other == heads[0]}", ""))
        for at, (a_inverse, a_alone, a_leaves) in enumerate(sides):
            for b_inverse, b_alone, b_leaves in sides[at + 1 :]:
                reach = "near" if a_alone and b_alone else "far"
                for i, _ in a_leaves:
                    for j, _ in b_leaves:
                        way = "" if a_inverse == b_inverse else "-" if i <= j else "~"
                        found.append((f"{reach} {op}{way}", (min(i, j), max(i, j))))
        return [leaf for *_, leaves in sides for leaf in leaves]

    def _told(self, leaves: list[tuple[int, bool]]) -> str:
        """Whether a step's numbers are neighbours in the story, and in how many sentences."""
        told = {at for at, _ in leaves if self.mentions[at].origin != "factor"}
        gaps = sum(
            at not in told for at in self._stated if min(told or [0]) < at < max(told or [0])
        )
        return f"{min(gaps, 2)} {min(len({self.settings[at].sentence_at for at in told}), 3)}"

    def head(self, plan: Plan) -> str:
        """What a plan's result counts, as far as the nouns show. A pure number counts nothing."""
        op, direct, inverse = plan
        if op == "#":
            return self._counts[direct][0]
        heads = [head for head in map(self.head, direct) if head]
        if op == "+":
            return heads[0] if heads else ""
        rates = [self._counts[part[1]] for part in direct if part[0] == "#"]
        for part in inverse:
            if (head := self.head(part)) in heads:
                heads.remove(head)
                heads.append((part[0] == "#" and self._counts[part[1]][1]) or "group")
        per = [head for head, each in rates if each and head in heads]
        likeliest = (h for h in ("dollar", *per[::-1], self._asked_noun) if h in heads)
        return next(likeliest, heads[-1] if heads else "")

    @cached_property
    def _counts(self) -> list[tuple[str, str | None]]:
        """What each number counts, and for each one of what."""
        found = []
        for at, (mention, setting) in enumerate(zip(self.mentions, self.settings, strict=True)):
            is_pure = self.compares(at) == "*" or self.kinds[at] in ("%", "fraction")
            is_pure = is_pure or not mention.is_stated
            found.append(("" if is_pure else self.nouns[at] or "thing", per_one(setting)))
        return found


def _quality(value: float) -> str:
    if value < 1 + 1e-9:
        return "one" if value > 1 - 1e-9 else "small"
    return "broken" if abs(value - round(value)) > 1e-6 else "whole"


def _order(plan: Plan) -> str:
    """Its shape, with each step's parts in the order that the story tells them."""
    op, direct, inverse = plan
    if op == "#":
        return op
    parts = sorted((indices(part)[0], "-" * (part in inverse), part) for part in direct + inverse)
    return f"{op}({''.join(sign + _order(part) for _, sign, part in parts)})"


def _shape(plan: Plan, depth: int = 2) -> str:
    op, direct, inverse = plan
    if op == "#" or not depth:
        return op
    sides = ("".join(sorted(_shape(p, depth - 1) for p in side)) for side in (direct, inverse))
    return f"{op}({'|'.join(sides)})"
