"""What the model sees of a story: its single words, and how its numbers stand to one another."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from misstep.maths import Num
from misstep.reading.stories.quantities import Mention, Setting, Telling, words
from misstep.tasks.story import MONEY

Subject: TypeAlias = tuple[int, ...] | str

_IDLE = frozenset(
    """# $ £ % a an the is are was were be been of in on at to for from with and or but if he she it
    they his her their its him them has have had do doe did will would can could how many much what
    there that this than more less fewer each every per s as by then all total time now i you we
    some also only other another number""".split()  # noqa: SIM905
)
_CUES = {
    "each": "each every per apiece",
    "gap": "difference profit change",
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


class Subjects:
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
            is_part = value < 1 and self.kinds[at] in ("%", "fraction", "half")
            is_times = mention.origin in ("twice", "thrice") or after[:1] == ("time",)
            is_company = {"friend", "other", "brother", "sister", "classmate"} & set(after[:3])
            if is_part and value * 2 != 1:
                forms["rest"] = 1 - value
            if is_part or is_times or mention.unit == "%":
                forms["both"] = 1 + value
            elif is_company and _COMPANY.search(self.telling.lower[: mention.start][-16:]):
                forms["self"] = value + 1
            elif value > 2 and len(self._stated) < 4 and _GAPS.search(self.telling.lower):
                forms["gaps"] = value - 1
            found.append(forms)
        return found

    def compares(self, at: int) -> str:
        """`+` for "3 more than", `*` for "3 times as many" or "half of", and otherwise nothing."""
        after = self.settings[at].after[:4]
        if self.kinds[at] in ("twice", "thrice", "fourfold") or after[:1] == ("time",):
            return "*"
        if self.mentions[at].value < 1 and self.kinds[at] != "money":
            return "*" * ("as" in after or "of" in after or "the" in after)
        return "+" * bool({"more", "less", "than"} & set(_cues(after)))

    def counts_others(self, at: int) -> bool:
        """Whether it only says how many amounts there are, as in "on these three days"."""
        figures = sum(mention.origin == "figures" for mention in self.mentions)
        mention = self.mentions[at]
        return mention.origin == "words" and 1 < mention.value <= figures <= mention.value + 1

    def of(self, subject: Subject) -> list[str]:
        if subject not in self._described:
            if isinstance(subject, str):
                found = self._question() if subject == "question" else self._story()
            else:
                found = self._number(*subject) if len(subject) == 1 else self._pair(*subject)
            self._described[subject] = ["", *dict.fromkeys(found)]
        return self._described[subject]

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

    @cached_property
    def _echoed(self) -> list[bool]:
        """Whether what each number alone is told of comes up again, away from its like."""
        told, found = Counter(self.telling.all_words), []
        for at, near in enumerate(self._near):
            alike = [o for o in self._stated if o != at and self.nouns[o] == self.nouns[at]]
            own = near.difference(*(self._near[other] for other in alike))
            found.append(any(told[word] > 1 for word in own))
        return found

    def _number(self, at: int) -> Iterator[str]:
        mention, setting, kind = self.mentions[at], self.settings[at], self.kinds[at]
        many = min(len(self._stated), 6)
        yield from (f"kind {kind}", f"origin {mention.origin}", f"{kind} of {many}")
        twins = [other for other, m in enumerate(self.mentions) if m.value == mention.value]
        if len(twins) > 1:
            alike = any(self.nouns[o] == self.nouns[at] for o in twins if o != at)
            yield f"twin {twins[0] == at} {alike} {mention.origin}"
        if mention.origin == "factor":
            yield f"factors {len(self.telling.factors)}"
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
        comparisons = sum(bool(self.compares(other)) for other in range(len(self.mentions)))
        yield f"compares {self.compares(at)} {min(comparisons, 2)} {'total' in self._asked_cues}"
        yield f"counts the others {self.counts_others(at)} {mention.origin}"
        yield f"restated {mention.start > self.telling.asked_at[0]} {len(twins) > 1}"
        noun, named = self.nouns[at], min(self._named[at], 2)
        is_asked = noun == self._asked_noun or (kind == "money" and "much" in self.telling.question)
        others = [other for other in self._stated if other != at]
        rivals = min(sum(self._named[other] > 0 for other in others), 2)
        kin = min(sum(self.nouns[other] == noun for other in others), 2)
        asked_kin = min(sum(self.nouns[other] == self._asked_noun for other in others), 2)
        echoes = min(sum(self._echoed[o] for o in others if self.nouns[o] == noun), 2)
        yield f"echoed {self._echoed[at]} {echoes} {kin}"
        yield f"asked {is_asked} {noun in self._asked} {asked_kin}"
        yield from (
            f"named {named} {rivals}",
            f"named {named} {rivals} {many}",
            f"kin {kin} {many}",
        )
        yield from (f"asked {is_asked} {mark}" for mark in self._marks[at])
        yield f"per asked {per_one(setting) in self._asked} {per_one(setting) == self._asked_noun}"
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
        rates = f"{per_one(x) == self.nouns[j]} {per_one(y) == self.nouns[i]}"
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
        yield from (f"?{cue} asked {asked}" for cue in self._asked_cues)
        yield from (f"1{mark} asked {asked}" for mark in self._marks[i])
        yield from (f"2{mark} asked {asked}" for mark in self._marks[j])
        yield f"compares {self.compares(i)} {self.compares(j)} {apart}"
        yield f"twins {a.value == b.value} {alike}"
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
        yield from map(" ".join, pairwise(question[:25]))
        told = _cues(words(self.telling.lower[: self.telling.asked_at[0]]))
        yield from (f"?{asked} {cue}" for asked in self._asked_cues or [""] for cue in told)

    def _story(self) -> Iterator[str]:
        told = [self.kinds[at] for at in range(len(self.mentions))]
        yield f"stated {min(len(self._stated), 7)}"
        yield f"stated {min(sum(self.kinds[at] != 'one' for at in self._stated), 7)} besides one"
        yield f"words {min(len(self.telling.all_words) // 10, 8)}"
        yield from (f"kind {kind}" for kind in told)
        yield from (f"?{cue}" for cue in self._asked_cues)
        yield from (f"cue {cue}" for cue in _cues(self.telling.all_words))
        yield from self.telling.all_words


def _cues(told: tuple[str, ...]) -> list[str]:
    return sorted({_CUE_OF[word] for word in told if word in _CUE_OF})


def _noun(told: tuple[str, ...]) -> str:
    return next((word for word in told if word not in _IDLE and word not in _CUE_OF), "")


def _counted(mention: Mention, setting: Setting) -> str:
    return "dollar" if _kind(mention) == "money" else _noun(setting.after[:3])


def per_one(setting: Setting) -> str | None:
    """What a rate is for each one of."""
    for told, cues in (setting.after[:5], "each every per a an"), (setting.before, "each every a"):
        for at, word in enumerate(told):
            if word in cues.split() and (noun := _noun(told[at + 1 : at + 4])):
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
