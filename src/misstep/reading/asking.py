"""How a stem asks: for one result, for something that fits, or in a way that shows neither."""

import re
from functools import cached_property, lru_cache

from misstep.maths import Answer, Expr, MathsError, Polynomial, Quantity, Relation, variables
from misstep.maths.shapes import operator
from misstep.reading.asks import Ask, asks_in
from misstep.reading.stem import MARK, PICTURE, Stem, compiled
from misstep.reading.word_classes import FEATURES, NOTATIONS, OPERATE, SORTS

_IDLE_BEFORE = re.compile(
    r"\b(?:which|what|the|these|give|state|name|find|odd|except|but|is|are) $"
)
_IDLE_AFTER = re.compile(r" (?:of (?:the|its)|possible|out\b|that\b)|[.?]")
_COUNTS_PARTS = re.compile(
    r" (?:(?:different|positive) ){0,2}(?:\w+ )?"
    r"(?:numbers|integers|angles|sides|fractions|values|factors|multiples|primes|points"
    r"|lines|lengths|ratios|solution|root|factor|multiple|value)\b"
)

_ODD_ONE_OUT = (
    r"(?:^|[.?] )(?:only |just |exactly )?one of the(?!se is a correct)(?:se| \w+ below)"
    r"|odd one out|\bbut one\b|\ban example of|one that is different"
    r"|(?:show|prove)s? (?:that )?\S+ (?:is )?(?:wrong|false|not|mistaken|incorrect)"
)
"""A choice that is set up outside the clause that asks."""
_LIMIT = r"\b(?:at most|up to|no more than|limit|budget)\b.*\b(?:could|might)\b"
"""Anything under a limit could be, unless the most is asked for."""
_BOUND = (
    r"(?<!# )(?<!times )(?<!much )(?<!many )(?<!# [a-hj-z]\w )\b(?:(?!other|rather)\w+er|more|less)"
    r" than (?:#|half)(?! by)|(?<!# )\b(?:over|under|above|below|at least|at most) #"
    r"|(?<!way )(?<!nce )(?<!ally )(?<!shared )(?<!split )\bbetween # and #"
    r"|\b(?:is|are|am|was|be|but)(?: not| both)?(?: an?)? (?:odd|even|prime|acute|obtuse|before"
    r"|after|in (?:\w+ )?order)\b|\bthan (?:□|an? (?:square|cube|prime|multiple)\b)|\bleft over"
    r"|\b(?:hcf|lcm) of [^.?]*\b(?:number|[a-z]) is #"
    r"|\bnumber (?:is )?truncated\b"
    r"|\brounds to #|\b(?:is|was|weighs|measures) # (?:correct )?to (?:the nearest|# (?:dec|sig))"
)
"""Says what something is like, and not what it is."""
_SINGLED_OUT = (
    r"\b(?:the (?!nearest|interest|test)\w+est|least(?<!at least)|fewest|bounds?|m..imum|interval"
    r"|next|first|all|set of|inequality|which system|probability|express|simplify|which values)\b"
    r"|\bp\("
    r"|#(?:st|nd|rd|th)\b|which (?:expression|equation|function) (?:gives|models) (?:the|his|her)\b"
)
"""Wording that takes one of the things described, or the whole lot."""
_RECURS = r"(?<!for )\bevery (?:#|other)|\beach (?:time|hour)|\brepeats"
_NARROWS = r"\b(?:again|only|ground|other|parabola|y.axis|(?:positive|negative) (?:value|root))\b"
"""What leaves one of the places where something holds."""

_ENGLISH = (
    "an|is|of|in|the|what|which|how|who|when|where|why|and|for|with|this|that|these|are|does|has|have|if|it|its"
    "|by|from|find|write|give|than|then|each|many|much|true|false|not|to|value|equals|number|answer"
    f"|solution|list|name|state|make|use|choose|select|pick|at|be|{'|'.join(sorted(OPERATE))}"
)
_FOREIGN = (
    "el|la|los|las|del|una|uno|que|es|por|con|le|les|des|du|une|est|quel|quelle|combien|der|das|und"
    "|ist|ein|eine|von|welche|wie|il|di|che|quale|uma|um|qual|het|een|van|wat|welke|yang|dan|berapa"
    r"|jest|ile|och|bir|calcul[aez]+|simplifi[cq]\w+|berechne\w*|\w*[^\0-\x7f]\w*"
)
_FUNCTION_NAMES = re.compile(r"\b(?:a(?:rc)?)?(?:sin|cos|tan|sec|csc|cot|log|lim|exp|mod)h?\b")


class Asking:
    """A stem's outline without its pictures, with `#` for each piece of maths that is a quantity.

    The "one" of "which one" and the "two" of "which two numbers" are left as words.
    """

    def __init__(self, stem: Stem) -> None:
        self.stem = stem
        self.has_picture = "[picture" in stem.lower
        outline = " ".join(PICTURE.sub(" ", stem.outline.replace("#", " ")).split())
        outline = compiled(rf"(?<={MARK})\.(?= (?:and|by|or) )").sub("", outline)  # 8 in. by 5 in.
        self._pieces: list[Answer] = []
        self.text = compiled(MARK).sub(self._marked, outline)

    def _marked(self, mark: re.Match[str]) -> str:
        (answer,) = self.stem.marked(mark[0])
        piece = next(piece for piece in self.stem.pieces if piece.answer is answer)
        word = self.stem.lower[piece.start : piece.end]
        before, after = mark.string[: mark.start()][-12:], mark.string[mark.end() :]
        is_all = after.startswith((" numbers", " integers"))
        if word in ("ten", "hundred") and re.match(r"[- ](?:thousand|million)(?:th)?s", after):
            return word
        if word in ("one", "two", "three", "four", "five") and not re.search(
            r"\b(?:has|have|with|exactly|only|than|and|of|at least|at most) $",
            before.removesuffix("of " * is_all),
        ):
            is_lone = _IDLE_BEFORE.search(before) and not before.endswith(("is ", "are "))
            if _COUNTS_PARTS.match(after) or (
                _IDLE_AFTER.match(after) and (is_lone or after[0] == " ")
            ):
                return word
            if before.endswith(("which ", " no ")):
                return word
        self._pieces.append(answer)
        return "#"

    def pieces(self, start: int = 0, end: int | None = None) -> tuple[Answer, ...]:
        """Those that `text[start:end]` stands for."""
        first = self.text.count("#", 0, start)
        return tuple(self._pieces[first : first + self.text[start:end].count("#")])

    def says(self, pattern: str) -> re.Match[str] | None:
        return compiled(pattern).search(self.text)

    @cached_property
    def is_english(self) -> bool:
        """Whether its words, if it has any, can be read."""
        words = re.findall(r"[^\W\d_α-ω²³]{2,}", _FUNCTION_NAMES.sub("", self.text))
        known, foreign = (
            sum(bool(compiled(each).fullmatch(word)) for word in words)
            for each in (_ENGLISH, _FOREIGN)
        )
        return known > foreign or not (foreign or sum(len(word) > 3 for word in words) > 3)

    @cached_property
    def asks(self) -> list[Ask]:
        return asks_in(self.text)

    @cached_property
    def admits_several(self) -> bool:
        """Whether it says as much: "could be", "give an example", "which is not"."""
        if self.says(r"\bwho\b(?! could| might)|\bstep\b"):
            return False
        if self.has_picture and self.says(r"\bcan be \w+ (?:from|with) th(?:is|ese)\b"):
            return False
        if self.says(_LIMIT) and not self.says(r"\b(?:greatest|m..imum|(?<!at )most)\b"):
            return True
        return any(ask.admits_several for ask in self.asks) or bool(self.says(_ODD_ONE_OUT))

    @cached_property
    def wants_a_fit(self) -> bool:
        """Whether the answer may be picked out by what it is like."""
        return self.admits_several or any(
            ask.is_choice
            or ask.is_riddle
            or ask.opener == "finish"
            or not ask.is_functional
            or (ask.noun in SORTS and not self.says(rf"\b{ask.noun} of (?:the|a)\b"))
            for ask in self.asks
        )

    @cached_property
    def which(self) -> str:
        """Its last clause that picks among the options, if it has one."""
        return next((" ".join(("which", *a.words)) for a in self.asks[::-1] if a.is_choice), "")

    @property
    def is_narrowed(self) -> bool:
        """Whether its choice may rest on the options, and not just on maths that it shows."""
        is_placed = any(ask.is_relational or ask.locates for ask in self.asks)
        return bool(self.which) and (is_placed or self.describes or not self.stem.maths)

    @property
    def singles_out(self) -> bool:
        """Whether a picture or a word such as "least" picks among whatever is described."""
        return self.has_picture or bool(self.says(_SINGLED_OUT))

    @cached_property
    def describes(self) -> bool:
        """Whether it bounds something, and gives too few other numbers to fix it.

        In "How many of them are even?", what is described is not the answer.
        """
        text = re.sub(
            r"\bhow many (?:(?! if )[^.?])*|(?:\w+ says|, where|\bhand) [^.?]*", "", self.text
        )
        rest, bounds = compiled(_BOUND).subn("", text)
        is_chosen = bool(self.which and compiled(_BOUND).search(self.which))
        return bool(bounds) and not self.singles_out and (is_chosen or rest.count("#") < 3)

    @cached_property
    def is_curved(self) -> bool:
        """Whether it has a rule that is not linear, and so may take one value in several places."""
        sides = [side for p in self._pieces if isinstance(p, Relation) for side in p.sides]
        exprs = [piece.expr for piece in self._pieces if isinstance(piece, Quantity)]
        return any(_is_curved(expr) for expr in sides + exprs if operator(expr) != "call")

    def _is_determinate(self, ask: Ask) -> bool:
        """Whether the ask is known to be a function of what is given."""
        given = len(self.pieces()) + 2 * self.has_picture
        if not (self.singles_out or self.says(_NARROWS)):
            if ask.locates and not ask.is_choice and (self.is_curved or self.says(_RECURS)):
                return False
            if ask.noun in FEATURES and (self.is_curved or ask.noun == "eigenvalue"):
                return False
        if given < 2:
            return ask.is_functional and not ask.is_riddle
        is_named = ask.noun in NOTATIONS or "correct" in ask.words
        return ask.is_functional or (ask.is_pointed and is_named)

    @cached_property
    def for_one(self) -> bool:
        """Whether its words ask for a determinate result."""
        if self.admits_several or self.describes or not self.is_english:
            return False
        determinate = [*map(self._is_determinate, self.asks)]
        choices = [
            is_one for ask, is_one in zip(self.asks, determinate, strict=True) if ask.is_choice
        ]
        is_bare = not self.asks and bool(self._pieces or self.has_picture)
        return choices[-1] if choices else any(determinate) or is_bare

    @property
    def is_pointed(self) -> bool:
        """Whether its "which ...?" would point at one thing, if the options were not examples."""
        return not self.describes and any(ask.is_choice and ask.is_pointed for ask in self.asks)


def _is_curved(expr: Expr) -> bool:
    try:
        return bool(variables(expr)) and Polynomial.of(expr).degree > 1
    except MathsError:
        return True


@lru_cache(maxsize=64)
def asking(stem: Stem) -> Asking:
    return Asking(stem)
