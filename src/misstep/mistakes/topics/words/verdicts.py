"""Closed families, where the key alone fixes the other options: who is right, and how often."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from misstep.maths import plain
from misstep.mistakes import Problem, Slip, mistake, reader
from misstep.mistakes.givens import Checked
from misstep.mistakes.wording import cased_like, edited


class Verdict(Checked):
    """A question whose key is one member of a closed family, and so confirms itself."""


def _one_line(problem: Problem) -> str:
    return " ".join(plain(problem.key).split())


@dataclass(frozen=True)
class TwoClaims(Verdict):
    """Two people, or two labelled things, each of which is right or wrong."""

    names: tuple[str, str]
    right: frozenset[str]

    def option(self, accepted: frozenset[str]) -> str:
        first, second = self.names
        key, wants_wrong = _one_line(self.problem), self.problem.says(_ASKS_WHO_IS_WRONG)
        named = set(self.names) - accepted if wants_wrong else accepted
        if len(named) == 1 == len(self.right):
            either = rf"(?i)\b(?:({re.escape(first)})|{re.escape(second)})\b"
            return re.sub(either, lambda found: second if found[1] else first, key)
        if len(named) == 1:
            return f"Only {min(named)}"
        noun = first.rpartition(" ")[0].lower()
        if noun and not re.search(" (?:and|nor) ", key):
            if self.problem.says("correct"):
                return f"Both {noun}s are {'correct' if accepted else 'incorrect'}"
            return f"Both {noun}s" if named else f"Neither {noun}"
        if named:
            return f"Both {first} and {second}"
        is_labelled = not first.isalpha() or len(first) == 1
        return (
            f"Neither {first} nor {second}" if is_labelled or wants_wrong else "Neither is correct"
        )

    def verdicts(self, accepted: frozenset[str]) -> Slip:
        says = [f"{name} as {'right' if name in accepted else 'wrong'}" for name in self.names]
        return Slip(self.option(accepted), note=f"Judged {says[0]} and {says[1]}")


_ASKS_WHO_IS_WRONG = (
    r"\b(?:who|which)\b(?:(?!right|correct|true)[^.?]){0,40}"
    r"\b(?:wrong|incorrect|false|made a mistake|not (?:correct|right|true))\W*$"
)
_BOTH = r"(?:they are )?both\b"
_NAME = r"[A-Z][a-zà-ÿ]+"
_SPEAKS = (
    r"(?:says|said|thinks|thought|writes|wrote|claims|believes|suggests|states|does|did|uses|used"
    r"|gets|got|draws|drew|argues|reckons)"
)
_FOLLOWING = {"1": ("2", "3"), "A": ("B", "C"), "P": ("Q", "R"), "I": ("II", "III")}
_NOT_NAMES = {"He", "She", "It", "Who", "What", "Which", "How", "They", "This", "That", "Why"}


def _pairs(problem: Problem) -> Iterator[tuple[str, str]]:
    text, key = problem.text, _one_line(problem)
    speakers = dict.fromkeys(re.findall(rf"\b({_NAME}) {_SPEAKS}\b", text))
    people = [name for name in speakers if name not in _NOT_NAMES]
    if len(people) > 2:
        return
    if both := re.match(rf"(?:Both|Neither) ({_NAME}|[A-Z]) (?:and|nor) ({_NAME}|[A-Z])\b", key):
        yield both[1], both[2]
    for together in re.finditer(rf"\b({_NAME}) and ({_NAME})\b", text):
        if not people or set(people) <= set(together.groups()):
            yield together[1], together[2]
    if len(people) == 2:
        yield people[0], people[1]
    for noun, label in re.findall(r"\b([A-Za-z]{4,}) (1|A|P|I)\b", f"{key}\n{text}"):
        second, third = (f"{noun} {following}" for following in _FOLLOWING[label])
        if second.lower() in problem.lower and third.lower() not in problem.lower:
            yield f"{noun} {label}", second
    if numbered := re.match(r"(?:Only|Both|Neither) ([A-Za-z]+) [12]\b", key):
        yield f"{numbered[1]} 1", f"{numbered[1]} 2"


def _picked(problem: Problem, key: str, names: tuple[str, str]) -> tuple[str, ...] | None:
    """Those whom the lower-case key picks out, or None if it is no verdict on them."""
    if key.startswith("neither"):
        return ()
    if re.match(_BOTH, key):
        return None if re.search(r"\b(?:the same|equal)", key) else names
    if "only" in key or problem.says("correct|right|agree"):
        named = re.sub(r"^only |(?: only)?(?: is (?:correct|right))?$", "", key)
        return next(((name,) for name in names if name.lower() == named), None)
    return None


def _picks_the_wrong(problem: Problem, key: str) -> bool:
    """Whether those whom the key picks out are wrong. If it does not say, the stem does."""
    if re.search("incorrect|wrong|false", key):
        return True
    return not re.search("correct|right|true", key) and bool(problem.says(_ASKS_WHO_IS_WRONG))


@reader
def two_claims(problem: Problem) -> Iterator[TwoClaims]:
    key = _one_line(problem).lower().rstrip(".")
    is_verdict = re.match(rf"{_BOTH}|neither\b|only\b", key) or key.endswith("only")
    for names in _pairs(problem) if is_verdict or problem.says(r"\bwho\b") else ():
        if (picked := _picked(problem, key, names)) is not None:
            right = set(names).difference(picked) if _picks_the_wrong(problem, key) else picked
            yield TwoClaims(problem, names, frozenset(right))
            return


@mistake(
    "Accepts a claim that is false",
    "One of the claims that you agreed with does not hold. Test each one on its own.",
    prior=0.95,
    example=("Ana says 7 is odd. Bo says 9 is even. Who is right?", "Only Ana", "Both Ana and Bo"),
)
def accepts_false_claim(task: TwoClaims) -> Iterator[Slip]:
    for name in sorted(set(task.names) - task.right):
        yield replace(
            task.verdicts(task.right | {name}),
            misconception=f"Believes that {name} is right",
            feedback=f"Look again: {name} is not right. Test each one on its own.",
        )


@mistake(
    "Rejects a claim that is true",
    "One of the claims that you rejected does hold. Test each one on its own.",
    prior=0.95,
    example=("Ana says 7 is odd. Bo says 8 is even. Who is right?", "Both", "Only Bo"),
)
def rejects_true_claim(task: TwoClaims) -> Iterator[Slip]:
    for name in sorted(task.right):
        yield replace(
            task.verdicts(task.right - {name}),
            misconception=f"Believes that {name} is wrong",
            feedback=f"Look again: {name} is right. Test each one on its own.",
        )


@mistake(
    "Misjudges both claims",
    "Look again at both of them, and test each one on its own.",
    prior=0.95,
    example=("Ana says 7 is odd. Bo says 9 is even. Who is right?", "Only Ana", "Only Bo"),
)
def misjudges_both(task: TwoClaims) -> Iterator[Slip]:
    yield task.verdicts(frozenset(task.names) - task.right)


@dataclass(frozen=True)
class HowOften(Verdict):
    """Always, sometimes or never."""

    word: re.Match[str]


@reader
def how_often(problem: Problem) -> Iterator[HowOften]:
    word = re.search(r"(?i)\b(?:always|sometimes|never)\b", problem.key)
    if re.search("odd|even|tive", problem.key) and not problem.says("sometimes"):
        return
    if word and len(plain(problem.key).split()) <= 5 and not problem.says("which (?:of|statement)"):
        yield HowOften(problem, word)


_HOW_OFTEN = {
    "always": (
        "Takes a statement to be always true without looking for a counter-example",
        "One case where it fails shows that it is not always so. Can you find one?",
    ),
    "sometimes": (
        "Does not see that the result is the same in every case",
        "'Sometimes' needs a case where it holds and a case where it fails. Can you find both?",
    ),
    "never": (
        "Takes a statement to be never true without looking for an example",
        "One case where it holds rules out 'never'. Can you find one?",
    ),
}


@mistake(
    "Generalises wrongly about when a statement holds",
    "Try several different cases before you decide.",
    prior=0.95,
    example=("Is the square of a number bigger than it?", "Sometimes true", "Always true"),
)
def generalises_wrongly(task: HowOften) -> Iterator[Slip]:
    for word, (misconception, feedback) in _HOW_OFTEN.items():
        if word != task.word[0].lower():
            yield Slip(
                edited(task.problem.key, {task.word: cased_like(task.word[0], word)}),
                note=f"Decided that it {word} holds",
                misconception=misconception,
                feedback=feedback,
            )


@mistake(
    "Thinks that a general statement cannot be judged without particular values",
    "You have all that you need. Choose some cases of your own and test them.",
    prior=0.6,
    example=("Is a + b = b + a?", "Always true", "Need more information"),
)
def wants_more_information(task: HowOften) -> Iterator[Slip]:
    yield Slip("Need more information", note="Tested no cases")


@dataclass(frozen=True)
class Comparison(Verdict):
    """The symbol that goes between two values."""

    sign: str


@reader
def comparison(problem: Problem) -> Iterator[Comparison]:
    if (sign := plain(problem.key).strip()) in ("<", ">", "="):
        yield Comparison(problem, sign)


def _symbol(task: Comparison, sign: str) -> str:
    return re.sub(r"[<>=]|\\[lg]t\b", sign, task.problem.key)


@mistake(
    "Picks the wrong value as the larger, or reads < and > the wrong way round",
    "Write both values in the same form to compare them. The symbol opens towards the larger.",
    prior=0.95,
    example=("Which symbol goes in the box? 0.4 □ 0.35", ">", "<"),
)
def wrong_way_round(task: Comparison) -> Iterator[Slip]:
    for sign, side in ((">", "left"), ("<", "right")):
        if sign != task.sign:
            yield Slip(
                _symbol(task, sign),
                note=f"Took the {side}-hand value to be the larger",
                misconception=f"Believes that the {side}-hand value is the larger",
            )


@mistake(
    "Believes that two different values are equal",
    "These are not worth the same. Write both in the same form and compare them.",
    prior=0.9,
    example=("Which symbol goes in the box? 0.4 □ 0.35", ">", "="),
)
def takes_as_equal(task: Comparison) -> Iterator[Slip]:
    if task.sign != "=":
        yield Slip(_symbol(task, "="), note="Took the two values to be the same")


@mistake(
    "Thinks that the two values cannot be compared",
    "Any two numbers can be compared once they are written in the same form.",
    prior=0.7,
    example=("Which symbol goes in the box? 0.4 □ 2/5", "=", "None of these"),
)
def cannot_compare(task: Comparison) -> Iterator[Slip]:
    yield Slip("None of these", note="Did not put the values in the same form")
