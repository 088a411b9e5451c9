"""Find the clauses in a stem, what each is said of, and how they combine.

A condition is read only if every number and every mathematical word is accounted for, since what
is left over may change its meaning: "2 less than a prime" is no prime.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile
from typing import Any

from misstep.maths import (
    Answer,
    MathsError,
    Point,
    Quantity,
    Relation,
    Several,
    Var,
    variables,
)
from misstep.maths.solving import assignments, unknowns
from misstep.reading.accuracy import accuracies
from misstep.reading.asking import Asking
from misstep.reading.clauses import ANY_MEASURE, Hit, measure_in
from misstep.reading.condition_phrases import PHRASES
from misstep.reading.stem import compiled
from misstep.tasks.clause import Clause
from misstep.tasks.select import Select

NEGATION = re.compile(
    r"\b(?:not|cannot|never|neither|nor|no(?= _)|non|except|apart from|false|incorrect|untrue|wrong"
    r"|impossible|odd one out|but one|that is different)\b|n't\b"
)
_MATHEMATICAL = re.compile(
    r"[#□]|\b(?:than|twice|doubl\w+|tripl\w+|halv\w+|revers\w+|now|away|inside|outside|half"
    r"|(?:short|long|low|high|young|old|light|heavi|tall|fast|slow|warm|cold|cheap)er|halfway"
    r"|times|plus|minus|sum|product|difference|"
    r"quotient|digits?|squared?|cubed?|root(?= of)(?! of the equation)(?! of _)|reciprocal"
    r"|opposite|"
    r"inverse|factors?|multiples?|remainder|mean|median|mode|average|range|area|perimeter|volume|"
    r"probability|nearest|round\w*|significant|add\w*|subtract\w*|multipl\w+|divid\w+|increas\w+|"
    r"decreas\w+|reduc\w+|change|left|remain\w*|rest|other|next|previous|first|last|total|"
    r"altogether|more|fewer|less|greater|above|below|between|least|most|hcf|lcm|gradient|"
    r"(?!interest|test|west|rest)\w\w+est|complement|supplement|sine?|cos(?:ine)?|tan(?:gent)?"
    r"|log(?:arithm)?|power|exponent|index|coefficient"
    r"|tens|ones|hundreds|determinant|discriminant|radius|diameter|circumference|how many (?:are"
    r"|of)|list the|all the|all of the(?! following)|step|closer|smaller|converse|derivative"
    r"|as an?)\b"
)
PLAIN = re.compile(
    r"\b(?:which|what|one|two|three|of|these|the|following|an?|is|are|be|can|could|might|may|"
    r"number|value|fraction|decimal|option|answer|list|set|pair|point|coordinate|line|equation|"
    r"inequality|expression|angle|ordered|lie|on|in|ha[sv]e?|with|that|and|or|but|both|only|all|"
    r"also|always|below|select|choose|pick|identify|circle|give|name|find|state|write|down|it|for|"
    r"possible|satisf(?:y|ie)|solution|make|true|doe?|[a-z]|pass(?:es)?|graph|curve|when|written|"
    r"will|would|to|by|at|from|through|answer|calculation|gives|square root|many|much|show|i|my|am"
    r"|who|goe|fill|blank|axi|cross|where|continue|triangle|polygon|quadrilateral|solid|unit|ratio"
    r"|term|length|measure|evenly|equally|an integer|there|was|been|become|function|result|hold"
    r"|ring|tick|spot|example|another|tell|me|suggest|any|order|its|mass|masse|weight|distance"
    r"|height"
    r"|product|percentage|temperature|time"
    r"|amount|price|fact|same|spot|did|he|she|they|probability|event|contain|common|exactly"
    r"|statement"
    r"|sentence|shape|given|if|real|root|function"
    r"|leave|go|box|whose|letter|capital|must|system|constant|period)s?\b"
    r"|[\W_]"
)
"""Words that add nothing to a condition."""
_ACCURACY = re.compile(
    r"\bround\w*|\bcorrect(?= to)|nearest (?:whole number|\S+?)(?=[\s.,?]|$)"
    r"|# (?:decimal places|significant figures)"
)
_LINK = (
    r"(?: (?:that|which|is|are|was|be|must|can|will|has|have|lies|of"
    r"|always|not|no|also|both|an?))* $"
)
_MEASURE_AFTER = (
    r" (?:number of |(?=numerator|denominator|gradient|y[- ]intercept|product|sum"
    r"|factors\b(?! of)|sides|faces|edges"
    rf"|vertices|lines))(?:{ANY_MEASURE})\b"
)
_GOVERNS = re.compile(
    r"\b(?:has|have|with|whose)\b[^_]*_+(?: number of)? ?\w*|\w+ of which|(?<='s )\w+"
    r"|(?<=\S) +(?:when|if|after|once|without)\b[^_,]*"
)
"""Where an unknown word may be what a clause is said of, as in "has a positive secant"."""
_LETTER_AFTER = r"(?: _+)*(?: numbers?| values? of)? ([b-z])\b(?![-'])"
_HARMLESS = (
    r"(?:number|option|answer|these|system|equation|inequalit\w+)s? (?:below|above)"
    r"|\bat (?=\W*$)|(?:no\w*(?: \w+)?|without a) (?:left"
    r"|remainder)"
    r"|(?:third|other) side|sides|for all [a-z]\b|the total|all the following"
    r"|(?<=which )(?:square root|probability|multiplication|subtraction|addition)"
    r"|^without [a-z ]+,|(?<=which amount) of \w+"
    r"|(?<=is )□\W*$"
)
"""Mathematical words that only restate the condition."""
CHOICES = r"(?<=[:?] )#(?:, #)+,? or #(?=\W*$)|(?<=\? )#(?:, #){2,}(?=\W*$)"
"""The options themselves, listed after the question."""
FIRST_PAST = r"(?:least|greatest) (?:\w+ number|prime) (?:\w+ than|below|under) #"
_BEST = {
    "closest": r"(?:closest|nearest)(?: in \w+)? to #",
    "furthest": r"f[au]rthest (?:away )?from #",
    "greatest": r"\b(?:greatest|(?:high|long|heavi|tall|warm|hott|fast|lat)est|most expensive"
    r"|(?<=is )(?:greater|the most)(?=\?|$))\b",
    "least": r"\b(?:(?<!at )least|(?:low|short|light|cold|slow|cheap|earli)est"
    r"|(?<=is )smaller(?=\?|$))\b",
}


@dataclass(slots=True)
class _Said:
    """Clauses at `text[start:end]`, of which all must hold, or with `either` any one."""

    start: int
    end: int
    clauses: list[Clause]
    either: bool = False


class Description:
    """The clauses of a stem, and in `rest` its words with theirs blanked out."""

    def __init__(self, asked: Asking, start: int = 0, end: int | None = None) -> None:
        self._asked, self.rest = asked, asked.text
        self.rest = (" " * start + self.rest[start:end]).ljust(len(self.rest))
        if gloss := re.search(r", (?:that is|i\.e\.),? [^?]*(?=\?$)", self.rest):
            self.blank(*gloss.span())
        # Lines that are only drawn to help are no part of the condition.
        if drawn := re.search(
            r"\bshows the lines? #(?:(?:,| and) #)*(?=.*inequalit.*#)", self.rest
        ):
            self.blank(*drawn.span())
        self._said: list[_Said] = []
        self.given: list[Relation] = []
        self.unknown = ""
        for pattern, build in PHRASES:
            for match in compiled(pattern).finditer(self.rest):
                with suppress(MathsError, ArithmeticError, ValueError):
                    clauses = build(Hit(match, asked.pieces(*match.span()), asked.stem))
                    self._say(match, clauses, bool(re.search(r"\bn?or\b", match[0])))
        if choices := re.search(CHOICES, self.rest):
            self.blank(*choices.span())
        self._said.sort(key=lambda said: said.start)
        for earlier, said in zip([None, *self._said], self._said, strict=False):
            self._attach(said, earlier)
        for match in re.finditer("#", self.rest):
            self._take_piece(match)
        self._said.sort(key=lambda said: said.start)
        if any(clause.test.startswith("rounds") for clause in self.clauses):
            self.rest = _ACCURACY.sub(lambda found: " " * len(found[0]), self.rest)

    @property
    def clauses(self) -> list[Clause]:
        return [clause for said in self._said for clause in said.clauses]

    def _say(self, match: re.Match[str], clauses: list[Clause], either: bool = False) -> None:
        if clauses[0].test != "rounds" or accuracies(self._asked.stem) or "round" in match[0]:
            self._said.append(_Said(*match.span(), clauses, either and len(clauses) > 1))
            self.blank(*match.span(), "_")

    def blank(self, start: int, end: int, filler: str = " ") -> None:
        self.rest = self.rest[:start] + filler * (end - start) + self.rest[end:]

    def _attach(self, said: _Said, earlier: _Said | None) -> None:
        """Find what the clause is said of: a measure of the option, a letter or an expression."""
        lead, changes = self.rest[: said.start], dict[str, Any]()
        of_it = r"(?: of (?:which|the|its|an?|two|these)(?: \w+){1,3}?)?"
        if said.clauses[0].measure:
            pass
        elif (found := compiled(rf"\b(?:{ANY_MEASURE}){of_it}{_LINK}").search(lead)) and not (
            found["solutions"]
            or found[0].endswith(" of a ")
            or (found["root"] and not re.search(r"(?:whose|its) square|root of", lead))
        ):
            changes["measure"], kept = measure_in(found), NEGATION.search(found[0])
            self.blank(found.start(), found.start() + (kept.start() if kept else len(found[0])))
        elif found := compiled(_MEASURE_AFTER).match(self.rest, said.end):
            changes["measure"] = measure_in(found)
            self.blank(*found.span())
        listed = re.search(rf"#(?:, #)+(?:,| and) ([a-z]){_LINK}", lead)
        subject = listed or compiled(
            r"(?:#|□|(?<![\w'-])[b-z])(?:(?<=makes .)|(?<=make .)|(?<=gives .)|(?<= is #)"
            rf"|(?= (?:is|be|lies|must|has|have|gives))){_LINK}"
        ).search(lead)
        frame = self._frame(subject, bool(listed)) if subject else None
        if subject and frame and frame not in said.clauses[0].args:
            changes["on"] = frame
            self.blank(subject.start(), subject.end(1) if listed else subject.start() + 1)
        elif said.clauses[0].measure == "solutions" and (frame := self._with_a_parameter()):
            changes["on"] = frame
        elif named := compiled(_LETTER_AFTER).match(self.rest, said.end):
            changes["on"] = Quantity(Var(named[1]))
        elif earlier and not changes and not said.clauses[0].measure:
            between = self.rest[earlier.end : said.start]
            if re.fullmatch(r"(?:[ ,]|and|but|or|not|an?|is|also)*", between):
                last = earlier.clauses[0]
                is_shared = last.test != "equal" and "is" not in between
                changes = {"on": said.clauses[0].on or last.on, "measure": last.measure * is_shared}
        said.clauses = [replace(clause, **changes) for clause in said.clauses]

    def _frame(self, subject: re.Match[str], listed: bool) -> Answer | None:
        pieces = self._asked.pieces(*subject.span())
        if listed:
            return Several((*pieces, Quantity(Var(subject[1]))))
        piece = pieces[0] if pieces else Quantity(Var(subject[0][0].replace("□", "?")))
        return piece if isinstance(piece, Quantity) and variables(piece.expr) else None

    def _with_a_parameter(self) -> Answer | None:
        """The stem's one equation, if it has a letter besides x for the option to stand for."""
        match self._asked.pieces():
            case (Relation() as equation, *rest) if len(letters := unknowns(equation) - {"x"}) == 1:
                if "y" not in letters and len(rest) < 2:
                    (self.unknown,) = letters
                    self.blank(at := self._asked.text.index("#"), at + 1)
                    return equation
        return None

    def _take_piece(self, mark: re.Match[str]) -> None:
        """A statement is one to satisfy, unless it only gives a letter its value."""
        (piece,) = self._asked.pieces(*mark.span())
        if any(piece in c.args and c.test != "equal" for c in self.clauses) and (
            isinstance(piece, Relation) or (isinstance(piece, Quantity) and variables(piece.expr))
        ):
            self.blank(*mark.span())
        elif isinstance(piece, Relation) and unknowns(piece):
            is_line = re.search(
                r"\b(?:line|graph|on)(?: of| with equation)? $", self.rest[: mark.start()]
            )
            if assignments(piece) and isinstance(piece.sides[0], Var) and not is_line:
                self.given.append(piece)
                self.blank(*mark.span())
            else:
                self._say(mark, [Clause("satisfies", (piece,))])
        elif _is_a_name(piece) or self.rest.startswith("# shape", mark.start()):
            self.blank(*mark.span())

    @cached_property
    def groups(self) -> tuple[tuple[Clause, ...], ...]:
        """A negation covers the clauses after it, as far as "but" or the sentence's end."""
        runs: list[tuple[bool, list[_Said]]] = []
        done = 0
        for said in self._said:
            lead = self.rest[done : said.start + 1]
            own = re.split(r"[.?;]|\bbut\b|\band is\b", lead)[-1]
            denial = NEGATION.search(own.replace("odd one out", " " * 11))
            is_denied = bool(
                denial
                or re.search(r"\bnot\b(?! all| the)", self._asked.text[said.start : said.end])
            )
            is_denied = is_denied or self._asked.text.startswith("not all", said.start)
            if denial:
                start = said.start + 1 - len(own)
                self.blank(start + denial.start(), start + denial.end())
            if runs and own == lead and not (is_denied and denial and denial[0] != "nor"):
                runs[-1][1].append(said)
            else:
                runs.append((is_denied, [said]))
            done = said.end
        return tuple(group for denied, run in runs for group in self._groups(denied, run))

    def _groups(self, denied: bool, run: list[_Said]) -> list[tuple[Clause, ...]]:
        groups: list[tuple[Clause, ...]] = []
        for earlier, said in zip([None, *run], run, strict=False):
            own: list[tuple[Clause, ...]] = (
                [tuple(said.clauses)] if said.either else [(c,) for c in said.clauses]
            )
            if earlier and re.search(r"\bn?or\b", self._asked.text[earlier.end : said.start]):
                own[0] = groups.pop() + own[0]
            groups += own
        if not denied:
            return groups
        if len(groups) == 1:
            return [(clause.opposite,) for clause in groups[0]]
        if any(len(group) > 1 for group in groups):
            raise MathsError("The scope of the negation is not clear.")
        return [tuple(group[0].opposite for group in groups)]

    def select(self) -> tuple[Select, bool] | None:
        """The condition, if nothing that is left over could change it, and whether that is all."""
        task = self._ranked(Select(self.groups, given=tuple(self.given), unknown=self.unknown))
        if denials := list(NEGATION.finditer(self.rest)):
            is_last = not re.search(
                r"[.?] +(?!which one|which is it)\w", self.rest[denials[-1].end() :]
            )
            is_exclusive = "not both" in self.rest
            if is_exclusive or not is_last or "_" in self.rest[denials[-1].end() :] or task.best:
                return None
            task = replace(task, negated=True)
        rest = re.sub(_HARMLESS, " ", NEGATION.sub(" ", self.rest))
        # What follows the last clause and "and" can only narrow the condition.
        narrowed = re.sub(r"_[ ,]*(?:\w+ +)?(?:and|but|whose|with)\b[^_.?]*[.?]?$", "_", rest)
        if _MATHEMATICAL.search(narrowed) or not (task.needs or task.best):
            return None
        *story, question = [s for s in re.split(r"[.?] +", rest) if s.strip(" .?")] or [""]
        unknown = PLAIN.sub(" ", question).split()
        # What has four right angles may be called a parallelogram.
        if re.search(r"\b(?:called|known as|described as)\b", question):
            return None
        if _may_change_it(story, question) or (unknown and _turns_on_them(task, question)):
            return None
        is_open = self._asked.admits_several and narrowed == rest
        partial = self._asked.has_picture or bool(unknown and not is_open)
        if partial and task.negated:
            return None
        return replace(task, partial=partial and not task.best), not PLAIN.sub("", rest)

    def _ranked(self, task: Select) -> Select:
        for best, pattern in _BEST.items():
            found = compiled(pattern).search(self.rest)
            is_ranked = found and (self._asked.wants_a_fit or self._asked.says(FIRST_PAST))
            if found and is_ranked and not self._asked.has_picture:
                target, by = next(iter(self._asked.pieces(*found.span())), None), ""
                self.blank(*found.span())
                if measure := compiled(rf" +(?:number of )?(?:{ANY_MEASURE})\b(?! _)").match(
                    self.rest, found.end()
                ):
                    by = measure_in(measure) if measure_in(measure) != "product" else ""
                    self.blank(*measure.span())
                self.rest = re.sub(
                    r"\b(?:product|sum|estimate)\b", lambda m: " " * len(m[0]), self.rest
                )
                changes: dict[str, Any] = {"best": best, "target": target, "by": by}
                return replace(task, **changes)
        return task


def _is_a_name(piece: Answer) -> bool:
    """Whether it is a letter, or a point such as (x, y)."""
    parts = piece.coords if isinstance(piece, Point) else [getattr(piece, "expr", None)]
    return all(isinstance(part, Var) for part in parts)


def _may_change_it(story: list[str], question: str) -> bool:
    """Whether something unread happens to what is described, or is itself what is described."""
    later = list(dropwhile(lambda sentence: "_" not in sentence, story))
    events = [sentence for sentence in later if "_" not in sentence]
    return bool(PLAIN.sub("", " ".join(events + _GOVERNS.findall(question))))


def _turns_on_them(task: Select, question: str) -> bool:
    """Whether unknown words in the question do more than narrow the condition."""
    is_denied = "_" in question and any(clause.negated for clause in task.clauses)
    return is_denied or bool(task.best and not task.needs)
