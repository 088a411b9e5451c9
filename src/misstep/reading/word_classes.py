"""The closed classes of words by which a clause that asks is parsed."""

import re
from typing import TypeAlias

Words: TypeAlias = tuple[str, ...]


def word_class(words: str, inflected: bool = False) -> frozenset[str]:
    """With `inflected`, each word also takes -s, -ed and -ing."""
    stems = [(word, word.removesuffix("e")) for word in words.split()]
    forms = ((f"{w}s", f"{s}es", f"{s}ed", f"{s}ing") for w, s in stems if inflected)
    return frozenset(words.split()).union(*forms)


BE = word_class("is are was were am be been")
MAY = word_class("could might may can cannot couldn't")
AUXILIARIES = BE | MAY | word_class("do does did will would should must has have had")
PREPOSITIONS = word_class("of for in on at to by from with between into through as about after")
RELATIVES = word_class("that which whose where")
ADVERBS = word_class("also always both best correctly then")
SUBJECTS = word_class("you we he she they i it")
MARKS = word_class("# □ , : = ? . … ∩ ∪")
CONDITIONALS = word_class("if when where assuming given")
DEFINITE = word_class("the this these those his her its their my your each every all both # how")
INDEFINITE = word_class("a an any another some something one two three four five")
POSSIBLE = word_class(
    "possible impossible possibly perhaps allowed acceptable valid suitable plausible candidate"
    " else example examples counterexample counter-example disprove disproves suggest"
)
IDLE = word_class("as total if for of")
"""After these, "possible" and "example" offer no choice."""
NEGATIVE = word_class("not never cannot false incorrect untrue except apart")

PICK = word_class("select choose pick identify circle tick underline ring highlight spot")
TELL = word_class(
    "name give find state write calculate suggest tell list think provide show make form create"
    " draw look obtain say supply put describe"
)
OPERATE = word_class(
    "calculate solve simplify expand factor factorise express convert change round estimate use"
    " approximate complete order share add subtract multiply divide increase decrease rearrange"
    " reduce rewrite sort arrange rename rationalise cancel collect combine substitute count read"
    " differentiate integrate translate reflect rotate enlarge truncate condense distribute perform"
    " double halve split plot graph compare classify verify decide measure fill construct analyze"
    " interpret explain match eliminate apply"
)
PARTICLES = word_class("me down out off of for us up : whether")

NOTATIONS = word_class(
    "expression equation formula inequality system function calculation method sentence model rule"
    " step operation ratio estimate antiderivative rearrangement simplification term word name"
    " proportion",
    inflected=True,
)
"""What says the same thing in many forms, so that even "an expression for" has one value."""
RELATIONS = word_class(
    "factor divisor multiple solution root zero point example pair set way property", inflected=True
)
"""What a thing has many of."""
PROPERTIES = word_class("odd even prime square cube positive negative whole rational irrational")
SORTS = word_class("number fraction decimal value integer point digit", inflected=True)
ANYTHING = word_class("number numbers it they i")
WHOLES = word_class("values integers type kind percent step quadrant")
"""However many things fit, "which values" is one answer."""
GAPS = word_class("box gap blank space place cell □ # here", inflected=True)
FEATURES = word_class("root zero point x-intercept asymptote focus eigenvalue")
"""What a curve or an array may have several of, though it is asked for with "the"."""
PLACING = word_class("for in on at after during over under between")
THRESHOLDS = word_class("exceed beat enough afford suffice surpass outweigh", inflected=True)
FIXED_BY_MANY = word_class("equation coordinates dimensions sides size term reflection")
"""It takes more than one fact to fix these, as in "the equation of a line"."""
ALIKE = word_class("regular equilateral base equal consecutive")
"""Any one of these is as good as another."""

MEANS = word_class("find calculate solve use work tell check write do", inflected=True)
WRITTEN = word_class("written rewritten expressed represented given")
DENOTE = MEANS - {"do", "does", "write"} | word_class(
    "represent show give model mean describe define name express equal match list compare count"
    " convert help order map go goe come replace complete call known classifies justifies"
    " happen contain remain stand correspond",
    inflected=True,
)
SINGLE = word_class(
    "equal equivalent identical same missing next halfway half twice double best correctly first"
    " appropriate likely accurate left another"
)
VALUES = word_class("as value answer result amount effect meaning")
HEDGES = word_class("so no without equally equidistant away raise lower")
DONE = re.compile(r"\w+(?:ed|[^e]en|wn)|made|cut|bought|built|put|sold|found|done|split|paid|fit")
STATE = re.compile(
    r"(?:cheap|dear|bett|great|small|larg|bigg|high|low|fast|slow|long|short|tall|heavi|light)er"
    r"|\w{3,}ing|more|less|ahead|positive|negative"
)
"""What stays true for a while, as in "when is it cheaper?"."""
EXTREME = re.compile(
    r"(?!interest|nearest|suggest|request|contest|harvest)\w{3,}est|least|most|m..imum"
)


def is_verb_at(words: Words, at: int) -> bool:
    """An unknown word is taken for a verb if an object follows it."""
    word, after = words[at], words[at + 1] if at + 1 < len(words) else "?"
    if word in AUXILIARIES or word in ADVERBS:
        return True
    if after in AUXILIARIES or after == "of" or word in PREPOSITIONS | DEFINITE | INDEFINITE:
        return False
    has_object = after in DEFINITE | INDEFINITE
    return (word in DENOTE and (at > 0 or word.endswith("s"))) or (word[-1] == "s" and has_object)


def relates(predicate: Words) -> bool:
    """Whether it compares, ends in a property, or brings in something such as "a multiple"."""
    for before, word, after in zip(("", *predicate), predicate, (*predicate[1:], ""), strict=False):
        is_loose = before in INDEFINITE and (word in RELATIONS - {"way"} or word in PROPERTIES)
        is_loose = is_loose or (word in PROPERTIES and after in "?.,")
        is_compared = after == "than" and before not in ("#", "times")
        is_unlike = word == "same" and after not in VALUES
        if is_loose or is_compared or is_unlike or word in HEDGES:
            return True
    return False
