"""The grammar of a clause that asks, parsed with closed classes of words and no phrases.

"Which equation | can be used to find the cost?" is an opener, a noun and a predicate. Whether it
has one answer follows from its determiner, its modality, and whether the predicate is a function of
the givens ("equals", "the area of") or only a relation to them ("a factor of", "greater than").
"""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, pairwise, takewhile
from typing import Literal, TypeAlias

from misstep.reading.word_classes import (
    ADVERBS,
    ALIKE,
    ANYTHING,
    AUXILIARIES,
    BE,
    CONDITIONALS,
    DEFINITE,
    DENOTE,
    DONE,
    EXTREME,
    FIXED_BY_MANY,
    GAPS,
    IDLE,
    INDEFINITE,
    MARKS,
    MAY,
    MEANS,
    NEGATIVE,
    NOTATIONS,
    OPERATE,
    PARTICLES,
    PICK,
    PLACING,
    POSSIBLE,
    PREPOSITIONS,
    PROPERTIES,
    RELATIONS,
    RELATIVES,
    SINGLE,
    SORTS,
    STATE,
    SUBJECTS,
    TELL,
    THRESHOLDS,
    WHOLES,
    WRITTEN,
    Words,
    is_verb_at,
    relates,
)

Opener: TypeAlias = Literal["how many", "how", "what", "which", "pick", "tell", "do", "finish"]


_SENTENCE_END = re.compile(r"(?<=[.?!]) +|(?<=[#:…]) (?=wh(?:ich|at|o)\b|how\b)")
_SHARED = (("common", "denominator"), ("common", "multiple"))
_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*|[#□,:=?.…∩∪]")


@dataclass(frozen=True)
class Ask:
    """`words` follow the opener, and `lead` comes before it in its sentence."""

    opener: Opener
    words: Words
    lead: Words = ()

    @property
    def is_choice(self) -> bool:
        """Whether it picks among options, and so may rely on them to narrow the answer down."""
        return self.opener in ("which", "pick")

    @cached_property
    def _main(self) -> Words:
        """Without any "if ..." clause, or the "of these" that follows "which"."""
        words = self.words[2:] if self.words[:2] == ("of", "these") else self.words
        if self.opener == "finish":
            return _before(words[::-1], {",", "then"})[::-1] if "if" in words else words
        return main if len(main := _before(words, CONDITIONALS)) > 1 else words

    @cached_property
    def _parts(self) -> tuple[Words, Words]:
        """The noun phrase that is asked for, and the predicate that ties it to the givens."""
        if self.opener in ("which", "finish"):
            words = self._main
            at = next((at for at in range(len(words)) if is_verb_at(words, at)), len(words))
            return words[:at], words[at:]
        words = _after(self._main, PARTICLES | AUXILIARIES)
        phrase = _before(words, RELATIVES)
        return phrase, words[len(phrase) + 1 :]

    @cached_property
    def noun(self) -> str:
        """The head of the noun phrase."""
        words = _after(self._parts[0], DEFINITE | INDEFINITE | {"set", "of"})
        return ("", *_before(words, PREPOSITIONS | AUXILIARIES | MARKS))[-1]

    @cached_property
    def _denotes(self) -> bool:
        """Whether its verb, past any auxiliaries, makes it stand for one definite thing."""
        rest = _after(self._parts[1], AUXILIARIES | ADVERBS | SUBJECTS)
        if rest[:1] in (("belong",), ("belongs",)):
            return not GAPS.isdisjoint(rest[:5])
        if not rest or rest[0] not in DENOTE - {"contained"} or rest[:2] == ("counts", "as"):
            return False
        is_means, rest = rest[0] in MEANS, _after(rest, DENOTE | PREPOSITIONS | SUBJECTS | ADVERBS)
        if not rest or rest[0] in ".?":
            is_named = self.noun in NOTATIONS or not (is_means and self.noun)
            return is_named and not MAY.intersection(self.words)
        if rest[0] in INDEFINITE:
            # "A total of 12" is fixed by its number, and "a convergent series ..." is not.
            is_fixed = "#" in rest[:3] or not PREPOSITIONS.isdisjoint(_before(rest, {"#"}))
            is_fixed = is_fixed and "#" in rest
            return is_fixed and RELATIONS.isdisjoint(rest[:3]) and "with" not in rest
        return not _is_of_any(rest)

    @cached_property
    def is_modal(self) -> bool:
        """Whether it asks what is possible. "How far can she walk?" only asks what she does."""
        words = self._main
        is_ranked = any(map(EXTREME.fullmatch, words)) and "at" not in words
        if "all" in words[:9] or (is_ranked and self.opener != "which"):
            return False
        if self.noun == "inequality" and self._denotes and not MAY.intersection(words):
            return False  # It holds every possible value at once.
        is_amount = self.opener == "how many" or self._parts[0][:3] == ("the", "total", "number")
        if any(w in POSSIBLE and before not in IDLE for before, w in pairwise(("", *words))):
            return not is_amount or "possible" not in words
        rest = (*_from(words, MAY), "")
        if not rest[0] or self.opener == "do" or (self.opener == "tell" and rest[0] == "can"):
            return False
        if is_amount:
            is_placed = rest[0] == "could" and not PLACING.isdisjoint(self.lead[-1:])
            return (
                rest[0] == "might"
                or is_placed
                or any(
                    word in ("have", "hold", "afford")
                    or (word == "be" and not DONE.fullmatch(after))
                    for word, after in pairwise(rest)
                )
            )
        if self.opener in ("how", "finish"):
            is_means = self.opener == "how" and MEANS.intersection(rest[:4])
            return not (is_means or WRITTEN.intersection(rest[:6]))
        if self.opener == "what":
            return rest[-3:-1] != ("represent", "?")
        return not (
            self._denotes and (self.noun in NOTATIONS or (not self.noun and MEANS & {*rest[:4]}))
        )

    @property
    def is_negated(self) -> bool:
        """Whether it wants something that lacks a property, as nearly everything does."""
        is_choice = self.is_choice or (self.opener == "finish" and self.words[-1] not in ".?")
        return is_choice and bool(NEGATIVE.intersection((*self.lead, *self._main)))

    @cached_property
    def is_indefinite(self) -> bool:
        """Whether it asks for "a" something, or which is "a" something."""
        words = self._parts[0]
        if self.opener in ("which", "how many"):
            words = _after(_from(self._main, BE)[1:], ADVERBS)
            words = words if self.opener == "which" or words[:2] == ("one", "of") else ()
        elif self.opener not in ("pick", "tell") and not BE.intersection(self._main[:2]):
            return False
        if len(words) < 2 or words[0] not in INDEFINITE or self.opener in ("do", "finish"):
            return False
        if words[1] in CONDITIONALS | AUXILIARIES | MARKS - {"#"} or "called" in words:
            return False  # the letter a
        if words[1] in ("way", "correct") or not ALIKE.isdisjoint(words[:5]):
            return self.opener in ("pick", "tell") and words[1] in ("way", "correct", "equal")
        is_written = not NOTATIONS.isdisjoint(words[1:3]) or words[1:3] == ("fraction", "for")
        is_tied = self._denotes or not {"of", "for"}.isdisjoint(words[2:5])
        return words[0] not in ("a", "an") or not (is_written and is_tied and not _is_of_any(words))

    @property
    def admits_several(self) -> bool:
        is_shared = any(pair in _SHARED for pair in pairwise(self._parts[0]))
        is_shared = is_shared and not any(map(EXTREME.fullmatch, self.words))
        return self.is_modal or self.is_negated or self.is_indefinite or is_shared

    @cached_property
    def is_riddle(self) -> bool:
        """Whether it only says "What is the number?", so that all depends on the givens."""
        words = [word for word in self._parts[0] if word not in DEFINITE | MARKS]
        is_bare = 0 < len(words) < 3 and words[-1] in ANYTHING and "#" not in self._parts[0]
        return is_bare and self.opener in ("what", "tell", "finish")

    @cached_property
    def is_functional(self) -> bool:
        """Whether what it asks for is a function of the givens, and not just related to them."""
        phrase, predicate = self._parts
        if self.is_met_by_many:
            return False
        if self.opener == "finish":
            return _finishes_an_equality(self._main)
        if not self.is_choice:
            is_sorted = self.noun in SORTS and predicate[:1] == ("is",) and "#" not in self.words
            is_sorted = is_sorted or (self.noun == "pair" and bool(predicate))
            return self.opener not in ("what", "tell") or not (_is_of_any(phrase) or is_sorted)
        if self.is_relational:
            return False
        if self.opener == "pick" and not predicate:
            return phrase[:1] == ("all",) or _names_a_function(phrase, is_bare=False)
        rest = _after(predicate, AUXILIARIES)
        if self._denotes or self.noun in WHOLES or SINGLE.intersection((*phrase[:3], *rest[:3])):
            return INDEFINITE.isdisjoint(rest[2:3]) or self._denotes or "likely" in rest
        if not rest or not BE.intersection(predicate[:2]):
            return False
        if rest[0] == "the":
            return bool(SINGLE.intersection(rest[:3])) or _names_a_function(rest, is_bare=True)
        is_correct = "correct" in rest[:2] and len(rest) > 3
        return rest[0] in DEFINITE - {"both"} or is_correct or rest[0] in WRITTEN | {"shown"}

    @property
    def is_met_by_many(self) -> bool:
        """Whether it asks for what passes a threshold, is in some state or serves an end."""
        words = ("", "", "", *self._main)
        is_state = STATE.fullmatch(words[-2]) and words[-3] not in DEFINITE - {"#"}
        if self.locates and is_state and BE.intersection(words):
            return True
        if self.opener not in ("what", "which"):
            return self.opener != "how many" and not THRESHOLDS.isdisjoint(words)
        aim = _from(_from(words, {"should", "must"}), {"to"})
        is_aimed = aim and "#" not in aim and (DENOTE - {"give"}).isdisjoint(words)
        is_loose = is_aimed or THRESHOLDS.intersection(words) or (self.locates and relates(words))
        return bool(is_loose) and not any(map(EXTREME.fullmatch, words))

    @cached_property
    def locates(self) -> bool:
        """Whether it asks where something holds: "when", "for which x", "what value of k"."""
        if self.opener == "finish":
            return "when" in self.words or not PLACING.isdisjoint(self.words[-3:][::2])
        is_named = self.opener == "what" and self.words[:1] in (("value",), ("time",))
        return is_named or not PLACING.isdisjoint(self.lead[-1:])

    @property
    def is_pointed(self) -> bool:
        """Whether it would point at one thing, given enough to go on: "which did she use?"."""
        cues = {"correct", "should", "must", "did", "do", "does", "would"}
        return not (cues.isdisjoint(self.words) or self.is_relational)

    @cached_property
    def is_relational(self) -> bool:
        """Whether it plainly picks by a relation, or as in "for which x is ...?" by a condition."""
        is_single = self.noun in WHOLES or SINGLE.intersection(self.words) or self._denotes
        is_placed = self.locates and not is_single and not any(map(EXTREME.fullmatch, self.words))
        # In "which gives how many more ... than ...", the comparison is what is worked out.
        return self.is_choice and (is_placed or relates(_before(self._parts[1], {"how"})))


def _before(words: Words, stops: Set[str]) -> Words:
    return tuple(takewhile(lambda word: word not in stops, words))


def _from(words: Words, starts: Set[str]) -> Words:
    return words[len(_before(words, starts)) :]


def _after(words: Words, skipped: Set[str]) -> Words:
    return tuple(dropwhile(skipped.__contains__, words))


def _names_a_function(phrase: Words, is_bare: bool) -> bool:
    """As "the median of ...", and unlike "the odd number" or "the factor of 12".

    With `is_bare`, a name such as "the radius" needs no "of ..." after it.
    """
    head = _before(phrase, PREPOSITIONS | MARKS - {"#"})
    has_owner = len(phrase) > len(head) + 1
    if any(map(EXTREME.fullmatch, head)):
        return has_owner and phrase[len(head)] == "of"
    is_many = not RELATIONS.isdisjoint(head[-1:]) and "#" not in head
    is_sort = not PROPERTIES.isdisjoint(head) or not (has_owner or SORTS.isdisjoint(head[-1:]))
    return (has_owner or is_bare) and not (is_many or is_sort or _is_of_any(phrase))


def _is_of_any(phrase: Words) -> bool:
    """As "the equation of a line" or "the sum of two primes", where no one thing is given."""
    head, owner = _before(phrase, {"of"}), _from(phrase, {"of"})[1:]
    if not owner or any(map(EXTREME.fullmatch, head)) or not ALIKE.isdisjoint(owner):
        return False
    if owner[0] in ("a", "an", "any"):
        return owner.count("#") < 2 and not FIXED_BY_MANY.isdisjoint(head)
    is_counted = owner[0] in INDEFINITE or (owner[0] == "#" and "#" not in owner[1:])
    return is_counted and not {"primes", "squares"}.isdisjoint(owner[:3])


def _finishes_an_equality(words: Words) -> bool:
    """As "The area is ...", and unlike "A multiple of 4 is ..." or "12 is divisible by ..."."""
    *rest, before, last = ("", "", *(w for w in _before(words, {"□", "…"}) if w not in ":?."))
    if "=" in words or last in ("#", "") or (DENOTE | WRITTEN) & {*rest[-2:], before, last}:
        return True
    is_related = last in PREPOSITIONS - {"to", "as"} | {"than", "number", "point"}
    if last in ("of", "by"):
        is_related = before in RELATIONS | {"divisible", "exactly", "evenly", "divided"}
    return not is_related and INDEFINITE.isdisjoint(words[:1])


def asks_in(outline: str) -> list[Ask]:
    """Every clause that asks. A stem with none, or that ends in mid-air, is to be finished."""
    sentences = [words for s in _SENTENCE_END.split(outline) if (words := (*_WORD.findall(s),))]
    found = [[*_asks(words)] for words in sentences]
    asks = [ask for each in found for ask in each]
    if sentences and not found[-1]:
        last = sentences[-1]
        is_unfinished = last[-1] not in ".#" or "□" in last
        if not asks or (is_unfinished and sum(map(str.isalpha, last)) > 1):
            asks.append(Ask("finish", last))
    return asks


def _asks(words: Words) -> Iterator[Ask]:
    """Those of one sentence. After the first, a wh-word only begins a relative clause."""
    is_command, is_question = False, words[-1] == "?"
    for at, word in enumerate(words):
        lead, rest = words[:at], words[at + 1 :]
        before, after = lead[-1] if lead else ",", rest[0] if rest else "."
        is_first = all(each in PREPOSITIONS for each in lead) or before in TELL | {":"}
        if opener := _wh_opener(word, rest, is_first or (is_question and not is_command)):
            yield Ask(opener, rest, lead + ("at",) * (word in ("when", "where")))
            return
        if word in AUXILIARIES and before == "," and is_question and not is_command:
            if not {"which", "what", "how"} & {*rest}:
                yield Ask("do", rest, lead)
                return
        elif before in (",", ":", "#", "now") or (before in ("and", "then", "to") and is_command):
            is_verb = after in DEFINITE | INDEFINITE | PARTICLES | {"which"}
            if word in PICK and is_verb and rest[1:2] != ("has",) and rest[1:2] != ("is",):
                is_command = True
                yield Ask("pick", rest, lead)
            elif (word in TELL or word in OPERATE) and after not in AUXILIARIES | {"that"}:
                is_command = True
                is_suggested = ("suggest",) * (word == "suggest")
                yield Ask("tell" if word in TELL else "do", rest + is_suggested, lead)


def _wh_opener(word: str, rest: Words, may_ask: bool) -> Opener | None:
    after = rest[0] if rest else "?"
    if word == "how":
        return "how" if after in AUXILIARIES or after == "else" else "how many"
    if word == "what":
        is_share = after in ("fraction", "percent", "percentage", "proportion") and "of" in rest[:2]
        is_share = is_share or (after.startswith("percent") and "than" in rest[2:3])
        is_inverted = not {"does", "do", "did", "will", "should"}.isdisjoint(rest[1:4])
        is_plain = (
            is_share or is_inverted or rest[:2] == ("value", "of") or after in ("happens", "time")
        )
        return "what" if after in AUXILIARIES or is_plain else "which"
    if word == "which" and may_ask:
        return "which"
    if word in ("who", "why") and may_ask:
        return "how" if word == "why" else "what"
    return "what" if word in ("when", "where") and after in AUXILIARIES else None
