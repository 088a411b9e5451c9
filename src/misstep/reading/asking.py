"""How a stem asks: for one result, for something that fits, or in a way that shows neither."""

import re
from functools import cached_property, lru_cache

from misstep.maths import Answer
from misstep.reading.stem import MARK, Stem, compiled

_PICTURE = re.compile(r"\[picture: [^\]]*\]?")
_IDLE_BEFORE = re.compile(
    r"\b(?:which|what|the|these|give|state|name|find|odd|except|but|is|are) $"
)
_IDLE_AFTER = re.compile(r" (?:of (?:the|its)|possible|out\b|that\b)|[.?]")
_COUNTS_PARTS = re.compile(
    r" (?:\w+ )?(?:numbers|integers|angles|sides|fractions|values|factors|multiples|primes|points"
    r"|lines|lengths|ratios|solution|root|factor|multiple|value)\b"
)

_REST = r"[^.?]{0,200}?"
PICK = "(?:select|choose|pick|identify|circle|tick|underline|ring|highlight|spot)"
_ASK = "(?:name|give|find|state|write|calculate|suggest|tell|list|(?<!i )think of|provide|what are)"
_DONE = r"(?:\w+(?:ed|en|wn)|made|cut|bought|built|put|sold|found|done|split|paid|spent|fit)\b"
_ONLY_LOOKS_OPEN = (
    rf"(\bhow \w+\b{_REST})\b(?:could|can)\b"
    rf"(?![^.?]{{0,200}}\b(?:have|hold|afford|be\b(?! {_DONE}))\b)"
    r"|\b(?:can|could) (?:be used|\w+ use) to|\bwhich (?=(?:integers|integer values|whole numbers))"
    r"|\b(?:it|s?he|they|that) can\b(?! be| have)|\bis an? (?=[^.?]{0,200}\bcalled)"
    r"|for example|if possible|as possible|assum\w+[^.?]*|can you (?=find|work|calculate)"
    r"|\b(?:greatest|least|highest|lowest|longest|shortest|m..imum)\b[^.?]*"
)
"""As in "How far could she walk?" and "What is the least that it could be?"."""
_WITHIN_A_LIMIT = r"\b(?:at most|up to|no more than|limit|budget)\b.*\b(?:could|might)\b"
"""Anything under the limit could be, unless the most is asked for."""
_COUNTEREXAMPLE = (
    r"counter-?example|disprove"
    r"|(?:show|prove)s? (?:that )?\S+ (?:is )?(?:wrong|false|not|mistaken|incorrect)"
)
_SEVERAL = (
    r"\b(?:could|might|couldn't)\b(?! (?:do|use|you|write|work|calculate)\b ?[\w#]"
    r"|[^.?]* represent\?)|\b(?:how|what|where) else\b|\b(?:could|can|might) (?:\w+ )?use as\b"
    rf"|\b(?:can|may)(?:not| not)? (?:\w+ ){{0,2}}(?:be\b(?! {_DONE})|equal|measure[^\w#]*$|have\b)"
    r"[^.?]{0,200}\??$"
    r"|\bsuggest\b|\bvalue of [a-z]\b[^.?]* (?:two|no|#)(?: \w+)? real (?:solutions|roots)"
    r"|\b(?:possibly|perhaps|allowed|acceptable|valid|suitable)\b[^.?]{0,200}\??$"
    r"|\b(?:make|form|create) (?:an?|any) (?:\S+ ){0,2}(?:number|fraction)\b"
    r"|\b(?:an?|one|which|what|is|not)(?: (?!if|as|total)\w+)? (?:im)?possible\b(?![:.?])"
    r"|\bdigit makes|\ban example\b|\bexamples? of\b|\b(?:of|is) any\b|\bis \w+ than[^\w#]*$"
    r"|\bsuch as[^\w#]*$"
    r"|(?:^|[.?] )one of these\b(?! is a correct)|odd one out|not belong|apart from|\bbut one\b"
    r"|\bexcept\b"
    r"|\bone that is (?:different|not)"
    r"|\bhow (?:can|could|might) (?!\w+ (?:tell|find|work|write|use|check|calculate|solve))"
    rf"|{_COUNTEREXAMPLE}"
    rf"|\b(?:which\b{_REST}|what (?:\w+ )?)\b(?:is|are|be) (?:also |always |both )?(?:an?|one"
    r"|another) "
    r"(?!correct|good|antiderivative|way|method|expression|equation|formula|estimate"
    r"|\w+ estimate|simplified)"
    rf"|\b(?:{PICK}|{_ASK})(?: me| down| out)? (?:an?|any|another|some|one|two|three) "
    r"(?!when|if|is|has|correct|(?:\w+ )?(?:expression|equation|formula|inequality|system|function)"
    r"|ratio|estimate|rough|[∩∪]|of the (?:base|equal)|\w+ angle of a regular|\w+ for\b"
    r"|consecutive|numbers whose|[,=+])"
    rf"|\bwhich\b{_REST}\b(?:not|cannot|can|may|never|false|incorrect|impossible|satisf\w+)\b"
    r"|\b(?:one of (?:its|the)|another(?: of \w+)?) (?!base|equal)(?:\w+ )?(?:angle|side)s?[^\w#]*$"
    r"|\banother (?:corner|vertex)|\bsize of an? \w+ angle[^\w#]*$"
    r"|\b(?:coordinates|dimensions|sides) of (?:an?|any|another) (?:point|cuboid|rectangle)"
)
"""Wording that admits more than one answer."""
_FOR_A_FIT = (
    rf"\b(?:which|{PICK})\b|[□#] is |\bis [□#]|^(?:an?|one) [^.?]*$|\b(?:box|blank|gap|space)\b"
    r"|\b(?:what|who) am i\b"
    r"|\b(?:is|are|be|by|of|than|into|between|to|at|measures)[^\w#]*$|\bmy number\b|\bat what\b"
    r"|\bwhat (?:is|was|are) (?:it|they|(?:the|his|her|\w+'s) numbers?)\?|\bwhere does\b"
    r"|\b(?:what|find the) (?:\w+ )?(?:number|fraction|decimal|value|integer|point|digit)s?\b"
    r"(?! of (?:the|a)\b)"
)
"""Wording that may ask for something that fits, and not for the result of a calculation."""

_OPERATES = (
    "calculate|solve|simplify|expand|factor|factorise|express|convert|change|round|estimate|"
    "approximate|complete|order|share|add|subtract|multiply|divide|increase|decrease|rearrange|"
    "reduce|rewrite|sort|arrange|rename|rationalise|cancel|collect|combine|substitute|count|"
    "differentiate|integrate|translate|reflect|rotate|enlarge|truncate|condense|distribute|"
    "perform|double|halve|split|plot|graph|compare|classify|verify|decide|measure|fill in"
)
_FOR_ONE = (
    rf"(?:^|[.,:;?)#] |\b(?:and|then|to|now|fully|please) )(?:{_OPERATES})\b"
    r"|\b(?:find|write(?: down| out)?|give|state|list|name|describe|put|make|use|show|"
    r"obtain|read(?: off)?)\b:? (?:the (?!numbers?[^\w#]*$)|[^\sa-z]|one of the (?:base|equal)"
    r"|all|each|every|this|these"
    r"|its|their|his|her|how|what|where|when|in\b|as\b|#|(?:angle |length "
    r"|side )?[a-z]\b(?<! a)|(?:angle|length|side) |[a-z]{1,3}[^\w#]*(?:$"
    r"|if|when)"
    r"|an? (?:\w+ )?(?:expression|equation|formula|inequality|system|function|\w+ for\b))"
    r"|\bhow (?!can|could|might)\w+|\bwho\b(?! am| beat)|\bwhen (?:did|does|will|was|is|should)"
    r"|\bwhat(?: \w+){0,3} (?:is|was|are|were|will|would|does|did|do|should|must|has|have)\b"
    r"(?! (?:be )?(?:it|they|i|(?:the|his|her|my|\w+'s) numbers?)\?)"
    r"|\bwhat (?:fraction|percent\w*|proportion|ratio|part) (?:of|is|are)\b|\bwhat happens"
    r"|\bwhat (?:\w+ ){0,2}(?:type|kind|name|time|day|transformation|multiplier|word|term)\b"
    r"|\bwhat (?:\w+ ){0,3}(?:goes|comes|belongs|replaces|completes|maps|represents|equals|gives)\b"
    r"|\bwhat values? of [a-z]\b|\bwhere (?:is|will|would|should)"
    r"|(?:^|[.,:] )(?:is|does|are|do|will) |\b(?:missing|next|called)\b"
    r"|(?:^|[.,:] )(?:the|this|these|its|their)\b[^.?]*\b(?:is|are|equals?|be|as|by|of|to)[^\w#]*$"
    r"|(?:^|[.:] )(?!an? \w+ (?:angle|number)\b)[^.?]*"
    r"(?<!factor of)(?<!multiple of)(?<!solution of)(?<!root of)"
    r"(?<!\bby)(?<!than)(?<!between)(?<!number)(?:…|\.\.|:)$"
    r"|\b(?:of|is) an?(?:…|\.\.+)\??$|\b(?:from|in|of) what \w+|(?:same as|there are|equal to"
    r"|equivalent to|equals|is) □"
    r"|□ \w+ ?(?:=|is)"
    r"|=[^\w#]*$|= ?[□#?]|[□#] ?=|^[^a-z]*#[^a-z]*$|(?<=[.:] )#[^\w#]*$"
    r"|\bto \w+[^.?]* you (?:could|can) do"
)
"""Wording that asks for a determinate result."""
_WHICH = (
    rf"\b(?:which|{PICK}(?= the| all)|what (?!is|are|was|were|will|"
    r"would|do|does|did|happens|should|must))\b[^.?]{0,200}"
)
_DEFINITE = (
    r"\b(?:is|are|be|was|shows?|gives?|finds?|calculates?|replaces?|completes?|lists?|describes?)"
    r" (?:the|his|her|their|this|these|how) "
    r"(?!following|(?:sum|product) of \S+ (?:\w+ )?[a-z]+s\b|\w+ property|nth term of an? "
    r"|(?:equation|reflection|coordinates) of an? )"
    r"|\b(?:correct(?:ly)? (?!example|number)\w+|describes?|best (?!shows? an?)|antiderivative"
    r"|(?:equal|equivalent)(?! to an? )|same|match\w*|step|help"
    r"|calculations?|method|formula|used to|use to|missing|next|half ?way|goes|comes|belongs"
    r"|replaces|completes|names|orders|maps|fraction of|percent\w* of|proportion of"
    r"|most appropriate)\b"
    r"|\b(?:represent|model|show|(?<!the )mean|calculate|compare)s?\b(?! an? [^#]*$)(?! of| more)"
    r"|\b(?:is|says?):? \"? ?#(?! (?:more|less|times|away|from|off))|# \w+ than #|\b(?:twice"
    r"|double|half of) #"
    r"|^\w+ all|^\w+ the (?!(?:\w+ )?(?:factor|multiple|solution|root|term|point|equation"
    r"|example|unit"
    r"|pair|set)s?\b)"
    r"(?:[\w-]+,? ){1,5}(?:of|in|from|for) |^identify the (?!\w+ (?:number|term|fraction))"
    r"|\banother way|\bdigit\b[^.?]*\b(?:place|column)\b|\bin (?:\w+ )?order\b|\bis left\b"
    r"|\b(?:is|was|are|were|has) (?:been )?(?:\w+ed|\w+wn)\b|\bwhich values of\b|^which integers"
)
"""Wording by which "which ...?" points at one thing."""
_POINTED = r"\b(?:correct(?:ly)?|best|should|must|did|do|does|would)\b"
"""Wording that does so only if the stem gives enough to go on."""
_LIKENESS = (
    r"\bsame\b(?! as| value| answer| result| amount)|\bso (?:that|the|it)\b|\bcorrect pair of"
    r"|\bshould be \w+ed[^\w#]*$|\bwould (?:make|raise|lower|increase|decrease|change)\b"
    r"|\bis # (?:an? )?(?!\w+(?:ed|ths?)\b)[a-z]+[^\w#]*$"
)
"""Wording by which it only says what the thing is like, however definite the rest is."""
_DESCRIBES = (
    r"\b(?:is|are|am|was|be|has|have)(?: not| both)?(?: an?| in(?: its)?)? (?:odd|even|prime|acute"
    r"|obtuse|improper|irrational|simplest|divisible|(?:factor|multiple) of)\b"
    r"|(?<!# )(?<!times )(?<!much )(?<!many )(?<!# [a-hj-z]\w )\b(?:(?!other|rather)\w+er|more"
    r"|less) than"
    r" (?:#|half)(?! by)"
    r"|(?<!# )\b(?:over|under|above|below|at least|at most) #|\b(?:but|is) (?:before|after)\b"
    r"|(?<!way )(?<!nce )(?<!ally )(?<!shared )(?<!split )\bbetween # and|\b(?:are|is) in order"
    r"|\b(?:is|was|weighs|measures) # (?:correct )?to (?:the nearest|# (?:dec|sig))"
    r"|\bround(?:s|ed)[^.?]{0,200} (?:gets?|got) #|\brounds to #|\b(?:none|nothing|no \w+) left\b"
    r"|\b(?:hcf|lcm) of [^.?]{0,200} is #|\b(?:so|such) that\b(?! #)|\bkeep \w+ing\b"
)
"""Wording that says what the answer is like, and may say no more."""
_COUNTED = (
    r"\b(?:how many (?:(?! if )[^.?]){0,200}?\b(?<!to )(?:are|have|lie|satisfy)"
    r"|probability)\b[^.?]*"
)
"""In "How many of them are even?", what is described is not the answer."""
_SINGLED_OUT = (
    r"\b(?:the (?!nearest|interest|test)\w+est|least(?<!at least)|fewest|bounds?|m..imum|interval"
    r"|next|first|all|set of|inequality|probability|express|simplify|which values)\b"
    r"|#(?:st|nd|rd|th)\b"
)
"""Wording that takes one of the things described, or the whole lot."""

_ENGLISH = (
    "an|is|of|in|the|what|which|how|who|when|where|why|and|for|with|this|that|these|are|does|has|have|if|it|its"
    "|by|from|find|write|give|than|then|each|many|much|true|false|not|to|value|equals|number|answer"
    f"|solution|list|name|state|make|use|choose|select|pick|at|be|{_OPERATES}"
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
        outline = " ".join(_PICTURE.sub(" ", stem.outline.replace("#", " ")).split())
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
            r"\b(?:has|have|with|exactly|only|than|and|of) $", before.removesuffix("of " * is_all)
        ):
            is_lone = _IDLE_BEFORE.search(before) and not before.endswith(("is ", "are "))
            if _COUNTS_PARTS.match(after) or (
                _IDLE_AFTER.match(after) and (is_lone or after[0] == " ")
            ):
                return word
            if before.endswith("which "):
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
    def admits_several(self) -> bool:
        """Whether it says as much: "could be", "give an example", "which is not"."""
        if self.says(r"\bwho\b(?! could| might)|\bstep\b"):
            return False
        is_exact = self.says(r"\b(?:equal (?:rows|groups)|evenly|equally)\b(?!.*\b(?:each|used)\b)")
        if self.says(_WITHIN_A_LIMIT) and not self.says(r"\b(?:greatest|m..imum|(?<!at )most)\b"):
            return True
        asked = self.text if is_exact else compiled(_ONLY_LOOKS_OPEN).sub(r"\1", self.text)
        return bool(compiled(_SEVERAL).search(asked))

    @cached_property
    def wants_a_fit(self) -> bool:
        """Whether the answer may be picked out by what it is like."""
        return bool(self.says(_FOR_A_FIT)) or self.admits_several

    @cached_property
    def which(self) -> str:
        """Its last question of the form "which ...?", if it has one."""
        found = [m[0] for m in compiled(_WHICH).finditer(self.text)]
        is_relative = self.says(r"(?:, |# |\b(?:in|of|for|at|with) )which (?!of these)[^?]*$")
        return found[-1] if found and not (is_relative and self.says(_FOR_ONE)) else ""

    @property
    def singles_out(self) -> bool:
        """Whether a picture or a word such as "least" picks among whatever is described."""
        return self.has_picture or bool(self.says(_SINGLED_OUT))

    @cached_property
    def describes(self) -> bool:
        """Whether it bounds or describes something, and then does not single one out."""
        if self.singles_out:
            return False
        return bool(compiled(_DESCRIBES).search(compiled(_COUNTED).sub("", self.text)))

    @cached_property
    def for_one(self) -> bool:
        """Whether its words ask for a determinate result."""
        if self.admits_several or self.describes or not self.is_english:
            return False
        if not self.which:
            is_riddle = self.says(r"\b(?:find|what \w+) (?:the|my|his|her) numbers?\W*$")
            if is_riddle and len(self.pieces()) > 1:
                return True
            return bool(self.says(_FOR_ONE)) or (self.has_picture and not self.text.strip("# "))
        is_inside = self.says(r"\bin which (?:of these )?number")
        if (is_inside or compiled(_LIKENESS).search(self.which)) and not self.has_picture:
            return False
        is_plain_what = self.which.startswith("what") and compiled(_FOR_ONE).search(self.which)
        main = re.split(" when | if ", self.which)[0]
        is_tied = len(self.pieces()) > 1 and compiled(_POINTED).search(self.which)
        return bool(is_plain_what or is_tied or compiled(_DEFINITE).search(main))

    @property
    def is_pointed(self) -> bool:
        """Whether its "which ...?" would point at one thing, if the options were not examples."""
        return not self.describes and bool(compiled(_POINTED).search(self.which))


@lru_cache(maxsize=64)
def asking(stem: Stem) -> Asking:
    return Asking(stem)
