"""Where a function behaves in some way, which is tested by trying each option in its rule."""

from collections.abc import Iterator

from misstep.maths import Answer, Point, Quantity
from misstep.reading.asking import asking
from misstep.reading.descriptions import NEGATION
from misstep.reading.expressions import rules
from misstep.reading.readers import Proposal, cued_search, sure
from misstep.reading.stem import Stem, is_plain_number
from misstep.tasks.clause import Clause
from misstep.tasks.select import Select

_CUES = {
    "rising": r"increas|rising|growing|filling|climbing|upward|forward|to the right|positive dir",
    "falling": r"decreas|falling|shrinking|empty|downward|backward|to the left|negative dir",
    "level": r"horizontal tan|tangent[^.?]*horizontal|stationary|turning|critical|at rest"
    r"|changes? direction|m..imum|peak|\b(?:high|low)(?:est)?\b",
    "straight": r"infle(?:ct|x)ion",
    "concave_up": r"concave up|convex",
    "concave_down": r"concave down",
    "above_zero": r"positive|above the|a profit|forward|to the right",
    "below_zero": r"negative|below the|a loss|backward|to the left",
    "at_zero": r"\bzero\b|at rest|changes? direction|breaks? even|x[- ](?:axis|intercept)",
}
"""A velocity's sign says what a position's slope does, so some words suggest both."""
_RARE = ("level", "straight", "at_zero")
"""What a key would hardly do by chance, if it were not a place."""
_OF_ANOTHER = r"gradient|derivative|['′]\(|\b[fg]['′]|\brate\b|speed|accelerat|inverse|\bthan\b"
_OF_ANOTHER += r"|velocity(?:[^.]*\?|.*(?:creas|rising|falling|upward|downward))"
"""What is described is not the rule itself."""


@cued_search
def behaviour(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    asked, functions = asking(stem), [*map(Quantity, rules(stem))]
    if len(functions) != 1 or isinstance(answer, Point) or not asked.is_curved:
        return
    if NEGATION.search(asked.text) or stem.says(_OF_ANOTHER) or asked.says(r"\bor\b|degrees"):
        return
    heights = [piece for piece in asked.pieces() if is_plain_number(piece)]
    is_placed = any(ask.locates for ask in asked.asks) or asked.says("a (?:profit|loss)")
    tests = _CUES if is_placed and not heights else _RARE
    clauses = [Clause(test, (*functions,)) for test in tests if asked.says(_CUES[test])]
    if not asked.says(r"above|below|over|under|at least|at most|exceed|within"):
        clauses += [Clause("takes", (*functions, height)) for height in heights[:3]]
    # Any one of these may be the coincidence, so an option has to fail them all.
    if met := [c for c in clauses if Select(((c,),)).check(answer).status == "right"]:
        yield sure(Select((tuple(met),), partial=True), False)
