"""What the model sees of a story: its single words, and how its numbers stand to one another.

A plan is scored as a sum of factors. Each pairs a slot, such as "is a divisor", with the features
of one subject: a number, two numbers, the question, or nothing.
"""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from misstep.maths import Num
from misstep.reading.stories.plans import Plan, value_of
from misstep.reading.stories.quantities import Mention, Setting, Telling
from misstep.tasks.story import MONEY

Subject: TypeAlias = tuple[int, ...] | str
Factor: TypeAlias = tuple[str, Subject]

_IDLE = frozenset(
    """# $ £ % a an the is are was were be been of in on at to for from with and or but if he she it
    they his her their its him them has have had do doe did will would can could how many much what
    there that this than more less fewer each every per s as by then all total time now i you we
    some also only other another number""".split()  # noqa: SIM905
)
_CUES = {
    "each": "each every per apiece",
    "more": "more longer taller older heavier farther further higher extra additional greater",
    "less": "less fewer shorter younger lighter smaller cheaper lower",
    "than": "than",
    "times": "time twice thrice double triple",
    "total": "total altogether together combined all sum both",
    "left": "left remain remaining rest leftover still remained",
    "loss": "gave give lost lose ate eat spent spend sold sell used use broke threw away off "
    "removed took take donated discount",
    "gain": "got get found find received receive bought buy added add earned earn won picked "
    "joined collected another increase",
    "share": "equally evenly equal split share shared divided divide among same average into",
    "start": "start started begin beginning originally initially first before original",
    "end": "now end after finally",
    "need": "need needed want must required",
    "cost": "cost pay paid price charge worth",
    "not": "not t no without",
}
_CUE_OF = {word: cue for cue, listed in _CUES.items() for word in listed.split()}
_COMPANY = re.compile(r"\b(?:and|with) (?:\w+ )?$")
_GAPS = re.compile(r"\bcuts\b|posts|between|apart|inclu")


class Candidate(NamedTuple):
    """A plan. With an `ending`, it is a division by `size` whose remainder is dealt with."""

    plan: Plan
    ending: str = ""
    size: Plan | None = None


class Features:
    """One story's subjects, each described at most once."""

    def __init__(self, telling: Telling) -> None:
        self.telling, self.mentions, self.settings = telling, telling.mentions, telling.settings
        self._described: dict[Subject, list[str]] = {"": [""]}
        self._asked = set(telling.question) - _IDLE
        self._asked_noun = _noun(telling.question[1:5])
        self._asked_cues = _cues(telling.question)
        self._near = [set(s.before + s.after) - _IDLE for s in self.settings]
        self.nouns = [_counted(m, s) for m, s in zip(self.mentions, self.settings, strict=True)]
        self._stated = [at for at, mention in enumerate(self.mentions) if mention.is_stated]

    @cached_property
    def forms(self) -> list[dict[str, Fraction]]:
        """The values that each number can stand for. 20% off leaves the `rest`, 1 - 20%."""
        found = []
        for at, mention in enumerate(self.mentions):
            value, after, forms = mention.value, self.settings[at].after, {"": mention.value}
            is_part = value < 1 and not isinstance(mention.expr, Num)
            is_times = mention.origin in ("twice", "thrice") or after[:1] == ("time",)
            is_company = {"friend", "other", "brother", "sister", "classmate"} & set(after[:3])
            if is_part:
                forms["rest"] = 1 - value
            if is_part or is_times or mention.unit == "%":
                forms["both"] = 1 + value
            elif is_company and _COMPANY.search(self.telling.lower[: mention.start][-16:]):
                forms["self"] = value + 1
            elif value > 2 and len(self._stated) < 4 and _GAPS.search(self.telling.lower):
                forms["gaps"] = value - 1
            found.append(forms)
        return found

    @cached_property
    def floats(self) -> list[dict[str, float]]:
        return [{form: float(value) for form, value in each.items()} for each in self.forms]

    def of(self, subject: Subject) -> list[str]:
        if subject not in self._described:
            if isinstance(subject, str):
                found = self._question() if subject == "question" else self._story()
            else:
                found = self._number(*subject) if len(subject) == 1 else self._pair(*subject)
            self._described[subject] = ["", *dict.fromkeys(found)]
        return self._described[subject]

    def factors(self, candidate: Candidate) -> list[Factor]:
        plan, ending, size = candidate
        whole = ("*", (plan,), (size,)) if size else plan
        found: list[Factor] = []
        leaves = self._within(whole, False, found)
        uses = Counter(at for at, _ in leaves)
        found += [("lowers" if lowers else "raises", (at,)) for at, lowers in leaves]
        found += [("unused", (at,)) for at in range(len(self.mentions)) if at not in uses]
        found += [("reused", (at,)) for at, count in uses.items() for _ in range(count - 1)]
        spare = sum(at not in uses and self.mentions[at].value != 1 for at in self._stated)
        root = f"{whole[0]}{'-' * bool(whole[2])}"
        found += [(f"root {ending or root}", "question"), (f"shape {_shape(whole)}", "")]
        found += [(f"size {len(leaves)} spare {min(spare, 3)}", ""), (f"size {len(leaves)}", "")]
        if len(leaves) == 2:
            found.append((f"only {root}", "story"))
        return found + [("ends", "story")] * bool(ending)

    def doubt(self, answer: Fraction | None, is_complete: bool) -> list[Factor]:
        """The factors of there being no right plan among those found."""
        if answer is None:
            return [("several steps", "story"), ("several steps?", "question")]
        digits = min(len(str(answer.numerator).rstrip("0")), 4)
        found = [f"digits {digits}", f"length {min(answer.numerator.bit_length(), 12)}"]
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
                value = value_of(part, self.floats)
                quality = "one" if abs(value - 1) < 1e-9 else "small" if value < 1 else "whole"
                quality = "broken" if value > 1 and abs(value - round(value)) > 1e-9 else quality
                found.append((f"step {part[0]}{'-' * bool(part[2])} {role} {quality}", ""))
            sides.append((is_inverse, part[0] == "#", leaves))
        found.append((f"has {op}{'-' * bool(inverse)}", "question"))
        for at, (a_inverse, a_alone, a_leaves) in enumerate(sides):
            for b_inverse, b_alone, b_leaves in sides[at + 1 :]:
                reach = "near" if a_alone and b_alone else "far"
                for i, _ in a_leaves:
                    for j, _ in b_leaves:
                        way = "" if a_inverse == b_inverse else "-" if i <= j else "~"
                        found.append((f"{reach} {op}{way}", (min(i, j), max(i, j))))
        return [leaf for *_, leaves in sides for leaf in leaves]

    @cached_property
    def kinds(self) -> list[str]:
        return [_kind(mention) for mention in self.mentions]

    @cached_property
    def _marks(self) -> list[list[str]]:
        """The cues before and after each number."""
        return [
            [f"<{c}" for c in _cues(s.before[-6:])] + [f">{c}" for c in _cues(s.after[:6])]
            for s in self.settings
        ]

    @cached_property
    def _named(self) -> list[int]:
        """How many words that belong to each number alone, or nearly, the question has too."""
        counts = Counter(word for at in self._stated for word in self._near[at])
        start, most = self.telling.asked_at[0], max(1, len(self._stated) // 2)
        told = {s.sentence_at for s in self.settings}
        wanted = self._asked | set(self.telling.prose(told)) - _IDLE
        return [
            sum(counts[word] <= most for word in near & wanted) if mention.start < start else -1
            for mention, near in zip(self.mentions, self._near, strict=True)
        ]

    def _number(self, at: int) -> Iterator[str]:
        mention, setting, kind = self.mentions[at], self.settings[at], self.kinds[at]
        many = min(len(self._stated), 6)
        yield from (f"kind {kind}", f"origin {mention.origin}", f"{kind} of {many}")
        twins = [other for other, m in enumerate(self.mentions) if m.value == mention.value]
        if len(twins) > 1:
            alike = any(self.nouns[o] == self.nouns[at] for o in twins if o != at)
            yield f"twin {twins[0] == at} {alike} {mention.origin}"
        if mention.origin == "factor":
            units = self.telling.factors[int(mention.value)]
            measured = {m.unit.partition("/")[0] for m in self.mentions}
            state = [(u in measured, self.telling.asks_in(u)) for u in units]
            yield from (f"factor {units}", f"factor {state}", f"factor {units} {state}")
            return
        place = "first" if at == 0 else "last" if [at] == self._stated[-1:] else "middle"
        yield from (place, f"{place} of {many}", *self._marks[at])
        yield from (f"{place} ?{cue}" for cue in self._asked_cues)
        yield from (f"{mark} ?{cue}" for mark in self._marks[at] for cue in self._asked_cues)
        yield from (f"{mark} {kind}" for mark in self._marks[at])
        yield from (f"-{n} {word}" for n, word in enumerate(setting.before[:-3:-1]))
        yield from (f"+{n} {word}" for n, word in enumerate(setting.after[:3]))
        yield from (f"< {word}" for word in setting.before[-6:])
        yield from (f"> {word}" for word in setting.after[:7])
        yield from (f"in {cue}" for cue in _cues(setting.sentence))
        noun, named = self.nouns[at], min(self._named[at], 2)
        is_asked = noun == self._asked_noun or (kind == "money" and "much" in self.telling.question)
        others = [other for other in self._stated if other != at]
        rivals = min(sum(self._named[other] > 0 for other in others), 2)
        kin = min(sum(self.nouns[other] == noun for other in others), 2)
        asked_kin = min(sum(self.nouns[other] == self._asked_noun for other in others), 2)
        yield f"asked {is_asked} {noun in self._asked} {asked_kin}"
        yield from (
            f"named {named} {rivals}",
            f"named {named} {rivals} {many}",
            f"kin {kin} {many}",
        )
        yield from (f"asked {is_asked} {mark}" for mark in self._marks[at])
        yield f"per asked {_per(setting) in self._asked} {_per(setting) == self._asked_noun}"
        yield f"largest {all(mention.value >= self.mentions[o].value for o in others)} {is_asked}"

    def _pair(self, i: int, j: int) -> Iterator[str]:
        if i == j:
            yield f"itself {self.kinds[i]}"
            return
        a, b, x, y = self.mentions[i], self.mentions[j], self.settings[i], self.settings[j]
        kinds = f"{self.kinds[i]} {self.kinds[j]}"
        yield kinds
        if b.origin == "factor":
            units = self.telling.factors[int(b.value)]
            yield f"converts {[a.unit.partition('/')[0] == unit for unit in units]}"
            yield f"converts near {[self.telling.names(x.after, unit) for unit in units]}"
            return
        alike = "alike" if self.nouns[i] == self.nouns[j] else "unlike"
        alike = alike if self.nouns[i] and self.nouns[j] else "unnamed"
        apart = "sentence" if x.sentence_at == y.sentence_at else "apart"
        apart = ("clause" if x.clause_at == y.clause_at else apart) + f" {min(j - i, 3)}"
        links = f"{self.nouns[i] in self._near[j]} {self.nouns[j] in self._near[i]}"
        rates = f"{_per(x) == self.nouns[j]} {_per(y) == self.nouns[i]}"
        yield from (alike, apart, f"{alike} {apart}", f"{kinds} {apart[:-2]}", f"{kinds} {alike}")
        yield from (f"links {links} {alike}", f"rates {rates}", f"rates {rates} {alike}")
        yield f"shared {min(len(self._near[i] & self._near[j]), 3)} {alike}"
        yield f"same words {x.before[-1:] == y.before[-1:]} {x.after[1:2] == y.after[1:2]}"
        yield f"greater {a.value > b.value} {alike}"
        yield f"divides {not max(a.value, b.value) % min(a.value, b.value)}"
        asked = f"{self.nouns[i] == self._asked_noun} {self.nouns[j] == self._asked_noun}"
        yield from (f"asked {asked}", f"asked {asked} {rates}")
        yield from (f"1{mark} {alike}" for mark in self._marks[i])
        yield from (f"2{mark} {alike}" for mark in self._marks[j])
        yield from (f"{p} {q}" for p in self._marks[i] or [""] for q in self._marks[j] or [""])
        yield from (f"?{cue} {alike}" for cue in self._asked_cues)
        if j - i == 1 and x.sentence_at == y.sentence_at:
            yield from (f"between {word}" for word in self.telling.between(a, b)[:5])
        if "than" in y.after or "as" in y.after:
            # Whether the other number belongs to what this one is compared with.
            base = set(y.after[y.after.index("than" if "than" in y.after else "as") :]) - _IDLE
            whose = f"{bool(base & self._near[i])} {bool(base & self._asked - {self._asked_noun})}"
            yield from (f"base {whose} {mark}" for mark in self._marks[j])
        if "than" in x.after or "as" in x.after:
            base = set(x.after[x.after.index("than" if "than" in x.after else "as") :]) - _IDLE
            whose = f"{bool(base & self._near[j])} {bool(base & self._asked - {self._asked_noun})}"
            yield from (f"based {whose} {mark}" for mark in self._marks[i])

    def _question(self) -> Iterator[str]:
        question = self.telling.question
        yield from question[:25]
        yield from (f"?{cue}" for cue in self._asked_cues)
        yield " ".join(question[:2])

    def _story(self) -> Iterator[str]:
        told = [self.kinds[at] for at in range(len(self.mentions))]
        yield f"stated {min(len(self._stated), 7)}"
        yield f"stated {min(sum(self.kinds[at] != 'one' for at in self._stated), 7)} besides one"
        yield f"words {min(len(self.telling.all_words) // 10, 8)}"
        yield from (f"kind {kind}" for kind in told)
        yield from (f"?{cue}" for cue in self._asked_cues)
        yield from (f"cue {cue}" for cue in _cues(self.telling.all_words))
        yield from self.telling.all_words


def _cues(words: tuple[str, ...]) -> list[str]:
    return sorted({_CUE_OF[word] for word in words if word in _CUE_OF})


def _noun(words: tuple[str, ...]) -> str:
    return next((word for word in words if word not in _IDLE and word not in _CUE_OF), "")


def _counted(mention: Mention, setting: Setting) -> str:
    return "dollar" if _kind(mention) == "money" else _noun(setting.after[:3])


def _per(setting: Setting) -> str | None:
    """What a rate is for each one of."""
    for words, cues in (setting.after[:5], "each every per a an"), (setting.before, "each every a"):
        for at, word in enumerate(words):
            if word in cues.split() and (noun := _noun(words[at + 1 : at + 4])):
                return noun
    return None


def _kind(mention: Mention) -> str:
    value = mention.value
    if not mention.is_stated:
        return mention.origin
    if mention.unit in ("%", "clock"):
        return mention.unit
    if mention.unit.partition("/")[0] in MONEY:
        return "money"
    if value.denominator > 1:
        return "decimal" if isinstance(mention.expr, Num) else "fraction"
    if value == 1 or (1800 < value < 2100 and value % 100):
        return "one" if value == 1 else "year"
    return "measure" if mention.unit else "few" if value < 13 else "many"


def _shape(plan: Plan, depth: int = 2) -> str:
    op, direct, inverse = plan
    if op == "#" or not depth:
        return op
    sides = ("".join(sorted(_shape(p, depth - 1) for p in side)) for side in (direct, inverse))
    return f"{op}({'|'.join(sides)})"
