"""Sets of stock statements about a diagram, of which no two can answer one question."""

import re
from collections.abc import Iterator

from misstep.engine.problem import Problem
from misstep.engine.vocabulary import swaps
from misstep.engine.wording import edited
from misstep.reading.displays import series
from misstep.reading.stem import compiled

_FOR_A_FALSEHOOD = r"(?:\b(?:not|false|incorrect|cannot|untrue)|n't)\b[^.\[\]]*(?:\?|$)"
_WHICH_FAULT = (
    r"what (?:is (?:the|his|her|their) )?(?:mistake|error)|what (?:is|has \w+ done) wrong"
)
_NOT_ANY_FACT = r"^(?!.*\b(?:true|could|which[^.?]* is (?:a )?correct(?: \w+)?\?))"
"""Every stock reason is a true fact, and is wrong only as the reason for one thing."""

# What the stem must ask, and each statement with the words by which a key is known to make it.
# The statements that students reach for most come first.
_SETS: dict[str, dict[str, str]] = {
    rf"{_NOT_ANY_FACT}(?=.*\[picture)(?=.*\bangle)"
    r".*(?:reason|\bwhy\b|\bfact\b|\brule\b|because|justif)": {
        "Corresponding angles are equal": "corresponding",
        "Alternate angles are equal": "alternate",
        "Vertically opposite angles are equal": "vertical(?:ly| angle)",
        "Angles on a straight line add up to 180°": "straight line",
        "Co-interior angles add up to 180°": "co-?interior|allied",
        "Angles around a point add up to 360°": r"a point",
        "Angles in a triangle add up to 180°": r"in a triangle",
        "Base angles of an isosceles triangle are equal": "isosceles",
    },
    rf"{_NOT_ANY_FACT}(?=.*circle)(?=.*(?:theorem|reason))": {
        # The angle in a semicircle is a case of this, so either is a reason for it.
        "The angle at the centre is twice the angle at the circumference": "twice|double|half|semi",
        "Angles in the same segment are equal": "same segment|same arc",
        "The angle in a semicircle is 90°": "semi-?circle",
        "Opposite angles of a cyclic quadrilateral add up to 180°": "cyclic",
        "A tangent meets a radius at 90°": "tangent.*radius|radius.*tangent",
        "The alternate segment theorem": "alternate segment",
    },
    r"^(?!.*(?:right.angle|90)).*(?:relationship|say|true|know) [^?]*\bangles\b.*\[picture": {
        "They are equal": r"^they are (?:equal|the same)",
        "They add together to make 180°": r"^they.*180",
        "They add together to make 360°": r"^they.*360",
        "They add together to make 90°": r"^they.*90",
    },
    r"^(?!.*(?:rectangle|square|right|perpendicular))"
    r".*(?:alternate|corresponding|co-?interior|opposite|straight line|point)[^.?]*(?:…|□)": {
        "Are equal": r"^are (?:equal|the same)",
        "Add up to 180°": r"^(?:add|sum).*180",
        "Add up to 360°": r"^(?:add|sum).*360",
        "Add up to 90°": r"^(?:add|sum).*90",
    },
    r"which (?:of \w+ )?averages?": {
        "Only the mean": r"^(?:only|just) the mean$",
        "Only the median": r"^(?:only|just) the median$",
        "Only the mode": r"^(?:only|just) the mode$",
        "All three of them": r"^all (?:three|of them)",
    },
    r"(?:arrow|dash|mark|tick)e?s (?:\w+ ){0,4}(?:tell|mean|show|indicate)": {
        "They are parallel": "parallel",
        "They are the same length": "same length|equal",
        "They are perpendicular": "perpendicular|right angle",
        "They are horizontal": "horizontal",
    },
    rf"(?=.*protractor).*(?:{_WHICH_FAULT})": {
        "They have read the wrong scale": "scale",
        "They have not put the centre on the vertex": "cent(?:re|er)|vertex",
        "They have not lined up an arm with zero": r"zero|\b0\b|lined?\b",
        "They have not made a mistake": r"no mistake|nothing|correct$",
    },
    rf"(?=.*rotat).*(?:{_WHICH_FAULT})": {
        "They have used the wrong centre": "cent(?:re|er)",
        "They have turned it the wrong way": "clockwise|direction|way",
        "They have turned it through the wrong angle": "angle|180",
        "They have not made a mistake": r"no mistake|nothing|correct$",
    },
    rf"(?=.*reflect).*(?:{_WHICH_FAULT})": {
        "The image is the wrong distance from the mirror line": "far|close|distance",
        "The image is facing the wrong way": "translat|facing|flip|slid",
        "The image is the wrong size": "size|small|large|big",
        "Nothing, it is correct": r"no mistake|nothing|correct$",
    },
}
# Terms that exclude each other, and what each means.
_MEANINGS = (
    {
        "acute": "Less than 90°",
        "obtuse": "Greater than 90° but less than 180°",
        "reflex": "Greater than 180° but less than 360°",
        "right angle": "Exactly 90°",
        "straight angle": "Exactly 180°",
    },
    {
        "equilateral": "A triangle with three equal sides",
        "scalene": "A triangle with no equal sides",
        "right.angled": "A triangle with an angle of 90°",
        "isosceles": "A triangle with exactly two equal sides",
    },
    {
        "(?<=the )mean": "The total divided by the number of values",
        "median(?! of a tri)": "The middle value when they are in order",
        "mode": "The most common value",
        "range": "The largest value minus the smallest",
    },
    {
        "radius": "A line from the centre to the circumference",
        "diameter": "A line across a circle through its centre",
        "tangent": "A line that touches a circle at one point",
        "circumference": "The distance round a circle",
        "chord": "A line that joins any two points on a circle",
    },
    {
        "perimeter": "The distance round the outside",
        "area": "The amount of surface that is covered",
        "volume": "The amount of space that a solid takes up",
        "diagonal": "The distance between opposite corners",
    },
    {
        "parallel": "They stay the same distance apart",
        "perpendicular": "They meet at a right angle",
        "equal in length": "They are the same length",
        "horizontal": "They are level",
    },
)
_FOR_A_MEANING = (
    r"^(?!.*(?:\d|\[picture|\bnot\b|could|\bcan\b|why|when|example|unit|formula))"
    r"(?:.*(?:describes|definition|defines|meant by|\bmeans?\?)"
    r"|(?:what is )?(?:an?|the) [a-z -]{1,24}?"
    r"(?: is| are)? ?(?:…|\.\.|□|\?)|.*how (?:do|would) (?:you|we) (?:find|calculate|work out))"
)
# Each property, and the quadrilaterals that always have it.
_PROPERTIES = {
    "All the sides are the same length": "square rhombus",
    "The diagonals are the same length": "square rectangle",
    "The diagonals cross at right angles": "square rhombus kite",
    "All the angles are right angles": "square rectangle",
    "Opposite angles are equal": "square rectangle rhombus parallelogram",
    "The diagonals bisect each other": "square rectangle rhombus parallelogram",
    "Opposite sides are equal in length": "square rectangle rhombus parallelogram",
    "There are two pairs of parallel sides": "square rectangle rhombus parallelogram",
    "There are four lines of symmetry": "square",
    "There is a line of symmetry": "square rectangle rhombus kite",
    "The angles add up to 360°": "square rectangle rhombus parallelogram kite trapez",
    "There is exactly one line of symmetry": "kite",
    "There is exactly one pair of parallel sides": "trapez",
    "The angles add up to 180°": "",
}
_COMPARED = r"\b(?:more|less|(?:high|low|great|small|long|short|bett|larg|fast|slow)er)\b"
_QUADRILATERAL = r"\b(?:square|rectangle|rhombus|parallelogram|kite|trapez)"
_SHADINGS = ("{a} ∩ {b}", "{a} ∪ {b}", "{a} ∩ {b}'", "{a}' ∩ {b}", "{a}'", "{b}'", "{a} ∪ {b}'")
"""Each is a different part of a Venn diagram of two overlapping sets."""


def statements(problem: Problem, key: str) -> Iterator[str]:
    """The rest of the set that the key belongs to, with the key's own subject."""
    if problem.says(_FOR_A_FALSEHOOD):
        return
    for asks, members in _SETS.items() if len(key.split()) < 16 else ():
        own = [text for text, words in members.items() if compiled(words).search(key.lower())]
        is_one = len(own) == 1 or (own and "semi" in key)
        if is_one and problem.says(asks) and " " in key and " then " not in key:
            subject = re.match(r"(\w+) has\b", key)
            for text in [text for text in members if text not in own][:4]:
                yield text.replace("They have", subject[0]) if subject else text
            return


def meanings(problem: Problem, key: str) -> Iterator[str]:
    """Where one term is to be defined, the definitions of those that it is confused with."""
    named = (
        [
            (terms, t)
            for terms in _MEANINGS
            for t in terms
            if problem.says(rf"\b{t}\b(?!\?$)|the {t}\?")
        ]
        if key.count(" ") > 2 and problem.says(_FOR_A_MEANING)
        else []
    )
    if len(named) == 1:
        terms, own = named[0]
        yield from [meaning for term, meaning in terms.items() if term != own][:3]


def regions(problem: Problem, key: str) -> Iterator[str]:
    """Beside one region of a Venn diagram in set notation, others."""
    sets = re.fullmatch(r"([A-Z])'? [∩∪] ([A-Z])'?", key)
    is_two = sets and {*re.findall(r"\b[B-Z]\b", problem.text)} <= {*sets.groups()}
    if sets and is_two and problem.says("venn") and problem.says("shaded"):
        for text in (each.format(a=sets[1], b=sets[2]) for each in _SHADINGS):
            typeset = text.replace("∩", r"\cap").replace("∪", r"\cup")
            yield from [rf"\( {typeset} \)" if "\\" in problem.key else text] * (text != key)


def properties(problem: Problem, key: str) -> Iterator[str]:
    """What is not always true of the one quadrilateral named or, if the key is not, what is."""
    shapes = set(compiled(_QUADRILATERAL).findall(problem.lower))
    is_asked = problem.says(r"\b(?:true|false|propert)") and not problem.says(
        r"\d|could|might|may|\bcan\b|never|sometimes|isosceles|\bbut\b|\[picture"
        # Anything more that is said of it may make it a special one, or no quadrilateral.
        r"|side|\bangle|diagonal|symmetr|equal|right|circle|cyclic|=|pyramid|prism|number|root"
    )
    if len(shapes) == 1 and is_asked and re.search("side|angle|diagonal|symmetry", key):
        is_true = bool(problem.says(_FOR_A_FALSEHOOD))
        yield from [t for t, having in _PROPERTIES.items() if (min(shapes) in having) == is_true][
            :5
        ]


def readings(problem: Problem, key: str) -> Iterator[str]:
    """Where a true statement about a chart is asked for, some that its values show to be false."""
    is_asked = problem.says(r"(?:statement|these|following)[^.?]* (?:true|correct)\b")
    values = series(problem) if is_asked and problem.says("chart|graph|pictogram") else {}
    if len(values) > 2 and all(re.fullmatch("[a-z ]+", name) for name in values):
        least, second, *_, most = sorted(values, key=values.__getitem__)
        if values[least] < values[second] < values[most] and not problem.says(_FOR_A_FALSEHOOD):
            yield f"{least.capitalize()} has the highest value"
            yield f"{second.capitalize()} has the lowest value"
            yield f"{second.capitalize()} has a higher value than {most}"


def nets(problem: Problem, key: str) -> Iterator[str]:
    """A solid's faces, with another number of one shape, or triangles and rectangles exchanged."""
    face = r"(\d)((?:\s|\\\))+)(triangle|rectangle|square|circle|[a-z]+gon)s?"
    sites = list(compiled(face).finditer(problem.key))
    if len(sites) == 2 and problem.says(r"\bnet\b|faces") and not problem.says(_FOR_A_FALSEHOOD):
        for site in sites:
            count, gap, shape = int(site[1]), site[2], site[3]
            other = {"rectangle": "triangle", "triangle": "rectangle"}.get(shape, shape)
            wrong = [(3 - count if count < 3 else count - 1, shape), (count, other)]
            for n, name in (pair for pair in wrong if pair != (count, shape)):
                if name == shape or name not in key:
                    yield edited(problem.key, {site: f"{n}{gap}{name}{'s' * (n != 1)}"})


def comparisons(problem: Problem, key: str) -> Iterator[str]:
    """Of two things with letters, the key says that one has more. So the other has not."""
    if not compiled(_COMPARED).search(key) or problem.says(f"{_FOR_A_FALSEHOOD}|could"):
        return
    names = set(re.findall(r"(?<=[a-z] )[A-HJ-Z]\b", problem.text))
    sites = [site for site in re.finditer(r"\b[A-Z]\b", problem.key) if site[0] in names]
    if len(names) == 2 and len(sites) == 1 and " than " not in key:
        yield edited(problem.key, {sites[0]: min(names - {sites[0][0]})})
        yield "There is no difference between them"
    elif len(names) == 2 and re.fullmatch(r"(?:\w+ )?[A-Z] is \w+ than (?:\w+ )?[A-Z]", key):
        yield from (text for text, how in swaps(problem).items() if how == "opposite")
        yield "They are the same"


def transformations(problem: Problem, key: str) -> Iterator[str]:
    """Another mirror, scale factor, angle or centre takes a shape somewhere else."""
    is_asked = problem.says(r"describ|single transformation|same (?:effect|as)|equivalent")
    if not is_asked or problem.says(f"{_FOR_A_FALSEHOOD}|itself|symmetry|could"):
        return
    text = problem.key
    if "eflect" in key and (axis := re.search(r"\b[xy](?=\W*(?:axis|=\s*-?\s*\d))", text)):
        yield edited(text, {axis: "x" if axis[0] == "y" else "y"})
    elif "eflect" in key and (sign := re.search(r"(?<==)\s*(-?)(?=\s*x)", text)):
        yield edited(text, {sign: " " if sign[1] else " -"})
    if factor := re.search(r"(?<=factor )\W*?([2-9])\b(?![./])", text):
        for wrong in (f"1/{factor[1]}", f"-{factor[1]}") if "-" not in factor[0] else ():
            yield edited(text, {factor: factor[0].replace(factor[1], wrong)})
    angle = re.search(
        r"\b(90|180|270)\b((?:[\s^{}°]|\\circ|\\\)|degrees)*)((?:anti-?|counter-?)?clockwise)?",
        text,
    )
    if angle and (angle[3] or angle[1] == "180") and re.search("(?i)rotat|turn|clockwise", key):
        rest, gap = text[angle.end() :].lstrip(), angle[2].rstrip()
        own = int(angle[1]) * (1 if angle[3] == "clockwise" else -1) % 360
        back = "counterclockwise" if "counter" in text else "anticlockwise"
        for size, way in ((90, "clockwise"), (90, back), (180, ""), (270, back)):
            if size * (1 if way == "clockwise" else -1) % 360 != own:
                yield " ".join(f"{text[: angle.start()]}{size}{gap} {way} {rest}".split())
        if centre := re.search(r"\(\s*(-?\d+),\s*(-?\d+)\s*\)|the origin", text):
            x, y = int(centre[1] or 0), int(centre[2] or 0)
            yield edited(text, {centre: f"({y}, {x})" if x != y else f"({x + 1}, {y + 1})"})
