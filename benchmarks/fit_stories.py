"""Fit the model that reads word problems, and write its weights into the package.

    python benchmarks/fit_stories.py asdiv.jsonl gsm8k.jsonl [--banks BANK ...] [--hold-out]

Each problem is an example three times: with its key, with a wrong key, and with none. `--banks`
adds multiple-choice questions, whose distractors are wrong keys and which are often no stories.
With `--hold-out`, a fifth is left out of the fit, and the figures on that fifth are printed.
"""

import argparse
import json
import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import numpy as np
from scipy import optimize, sparse
from stories import Problem, Varied, load

from misstep.formats import as_questions
from misstep.maths import Num, Op, is_literal, num, parse, read_answer, replace, walk
from misstep.reading.stem import Stem, sole_expr
from misstep.reading.stories.features import Candidate, Factor, Features
from misstep.reading.stories.model import NEEDED, REPEATED, WEIGHTS, Model, Weights
from misstep.reading.stories.plans import value_of
from misstep.reading.stories.quantities import Telling
from misstep.reading.stories.story import is_story
from misstep.reading.stories.writing import written
from misstep.tasks import exact

RAREST = 6
"""A feature must be met in this many stories, which keeps names and one-off words out."""
SMALLEST = 0.02
WRONG_KEY = 0.4
"""The weight of an example with a wrong key, beside 1 for a right one."""
_GOODS = ("mug", "cap", "map", "lamp", "comic", "badge", "melon", "ticket", "drum", "scarf")
_COUNTED = re.compile(r"(?<![\d$.,/])(\d+) (?!times|less)([a-z]{3,}s)\b")


@dataclass
class Example:
    """A choice among lists of factors. The last is that of no plan."""

    features: Features
    choices: list[list[Factor]]
    right: list[bool]
    weight: float = 1.0
    group: str = ""


def example(model: Model, found, is_right, weight: float, group: str) -> Example:
    candidates, doubt = found
    right = [is_right(candidate) for candidate in candidates]
    choices = [*map(model.features.factors, candidates), doubt]
    return Example(model.features, choices, [*right, not any(right)], weight, group)


def needs(problem: Problem, features: Features) -> Iterator[Example]:
    """Whether the author uses each number."""
    written = (node for step in problem.steps for _, node in walk(step))
    uses = Counter(node.value for node in written if isinstance(node, Num))
    for at, mention in enumerate(features.mentions):
        if isinstance(mention.expr, Num):
            is_used = uses[mention.value] > 0
            uses[mention.value] -= 1
        else:
            is_used = len(problem.steps) > 1 or len(features.mentions) < 3
        yield Example(features, [[(NEEDED, (at,))], []], [is_used, not is_used])
        if is_used:
            last = all(other.value != mention.value for other in features.mentions[at + 1 :])
            again = last and uses[mention.value] > 0
            yield Example(features, [[(REPEATED, (at,))], []], [again, not again])


def with_a_spare_number(problem: Problem, other: Problem, rng: random.Random) -> Problem:
    """Authors seldom give a number that is not needed, and those who set tests often do."""
    stem, (*told, _) = problem.stem, re.split(r"(?<=[a-z]{3}\.) ", other.stem)
    ours, theirs = (list(_COUNTED.finditer(each.stem)) for each in (problem, other))
    sentences = [sentence for sentence in told if len(_COUNTED.findall(sentence)) == 1]
    ends = [match.end() for match in re.finditer(r"[a-z]{3}\. ", stem)]
    if ours and theirs and rng.random() < 0.6:
        at, extra = rng.choice(ours), f"{rng.randint(2, 2 * int(ours[0][1]) + 9)} {theirs[0][2]}"
        if theirs[0][2] not in stem:
            both = rng.choice((f"{at[0]} and {extra}", f"{extra} and {at[0]}"))
            stem = stem[: at.start()] + both + stem[at.end() :]
    elif sentences and ends:
        at = rng.choice([0, *ends])
        stem = f"{stem[:at]}{rng.choice(sentences)} {stem[at:]}"
    return Problem(stem, problem.key, problem.steps)


def price_list(rng: random.Random) -> Problem:
    """A story about some of the rows of a table, which the authors' problems lack."""
    goods = rng.sample(_GOODS, rng.randint(3, 5))
    prices = [Fraction(cents, 100) for cents in rng.sample(range(125, 1300, 25), len(goods))]
    layout = rng.choice(("| {} | ${:.2f} |\n", "{}: ${:.2f}\n", "A {} costs ${:.2f}. "))
    table = "".join(layout.format(*row) for row in zip(goods, map(float, prices), strict=True))
    bought = [(at, rng.choice((1, 1, 2, 3, 4, 6))) for at in rng.sample(range(len(goods)), 2)]
    told = " and ".join(f"{n} {goods[at]}s" if n > 1 else f"a {goods[at]}" for at, n in bought)
    first, second = (num(prices[at]) * n if n > 1 else num(prices[at]) for at, n in bought)
    note = (exact(first + second) // 10 + 1) * 10
    question, step = rng.choice(
        (
            ("How much does she spend?", first + second),
            ("What is the total cost?", first + second),
            (f"How much change does she get from ${note}?", note - (first + second)),
        )
    )
    return Problem(f"{table}Ana buys {told}. {question}", str(float(exact(step))), (step,))


def wrong_key(problem: Problem, key: Fraction, rng: random.Random) -> Fraction:
    """A slip in the last digits, a step on the way, or the result of one wrong operation."""
    near = [key + gap for gap in (-10, -2, -1, 1, 2, 5, 10)] + [key * 2, key * 10]
    last = problem.steps[-1]
    slips = [exact(step) for step in problem.steps[:-1]]
    for place, node in walk(last):
        if isinstance(node, Op) and len(node.args) == 2:
            slips += [exact(replace(last, place, Op(op, node.args))) for op in "+-*÷"]
    pool = [v for v in slips if v and v > 0 and v != key and (v * key.denominator) % 1 == 0]
    return rng.choice(pool if pool and rng.random() < 0.6 else [v for v in near if v > 0])


def examples(problem: Problem, model: Model, group: str, rng: random.Random) -> Iterator[Example]:
    key, varied = exact(parse(problem.key)), Varied(problem)
    mentions = model.features.mentions
    changed = [
        {form: max(varied.values(written(("#", at, form), mentions))) for form in forms}
        for at, forms in enumerate(model.features.forms)
    ]

    def is_authors(candidate: Candidate) -> bool:
        return not candidate.ending and varied.is_answer(value_of(candidate.plan, changed))

    read = example(model, model.search(key), is_authors, 1, group)
    # Where the author did a step in their head, a plan that differs may well be right.
    known = {value for forms in model.features.forms for value in forms.values()}
    known |= {exact(step) for step in problem.steps if not is_literal(step)}
    known |= {n.value for m in mentions for _, n in walk(m.expr) if isinstance(n, Num)}
    written_down = {n.value for step in problem.steps for _, n in walk(step) if isinstance(n, Num)}
    if read.right[-1] and written_down - known - {100, Fraction(1, 100), 1}:
        read.weight = 0.1
    yield read
    if (found := model.search(wrong_key(problem, key, rng)))[0]:
        yield example(model, found, lambda _: False, WRONG_KEY, f"{group}, wrong key")
    if (found := model.short_plans())[0]:
        # Long problems, whose short plans are all wrong, would teach it to doubt every story.
        weight = read.weight * (1 if problem.operations <= 2 else 0.4)
        yield example(model, found, is_authors, weight, f"{group}, no key")


def unworked(model: Model, key: Fraction, wrong: list[Fraction], group: str) -> Iterator[Example]:
    """From a question with no author's calculation, or one that ends in a remainder."""
    features = model.features
    if group == "leftovers":
        yield example(model, model.search(key), lambda c: bool(c.ending), 1, group)
    for value in wrong:
        if (found := model.search(value))[0]:
            yield example(model, found, lambda _: False, WRONG_KEY, f"{group}, wrong key")
    if (found := model.short_plans())[0]:

        def gives_key(candidate: Candidate) -> bool:
            return math.isclose(value_of(candidate.plan, features.floats), key)

        yield example(model, found, gives_key, 1, f"{group}, no key")


class Design:
    """Examples as matrices: choices by factors, and factors by weights."""

    def __init__(self, given: list[Example], columns: dict[tuple[str, str], int]) -> None:
        factors: dict[tuple[int, Factor], int] = {}
        picks, pick_ends, cells, cell_ends = [], [0], [], [0]
        for each in given:
            for choice in each.choices:
                for factor in choice:
                    if (name := (id(each.features), factor)) not in factors:
                        factors[name] = len(factors)
                        named = ((factor[0], f) for f in each.features.of(factor[1]))
                        cells += [at for at in map(columns.get, named) if at is not None]
                        cell_ends.append(len(cells))
                    picks.append(factors[name])
                pick_ends.append(len(picks))
        self.picks = _matrix(picks, pick_ends, len(factors))
        self.cells = _matrix(cells, cell_ends, len(columns))
        sizes = [len(each.choices) for each in given]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.owner = np.repeat(np.arange(len(given)), sizes)
        self.right = np.array([right for each in given for right in each.right])
        self.weight = np.array([each.weight for each in given])

    def chances(self, weights: np.ndarray) -> np.ndarray:
        scores = self.picks @ (self.cells @ weights)
        odds = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.owner]) + 1e-30
        return odds / np.add.reduceat(odds, self.starts)[self.owner]

    def loss(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = self.chances(weights)
        right = np.add.reduceat(chances * self.right, self.starts)
        slope = (chances - chances * self.right / right[self.owner]) * self.weight[self.owner]
        return -self.weight @ np.log(right), self.cells.T @ (self.picks.T @ slope)


def _matrix(indices: list[int], ends: list[int], width: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(indices)), indices, ends), shape=(len(ends) - 1, width))


def fit(given: list[Example]) -> Weights:
    met: dict[int, set[Factor]] = {}
    stories = {id(each.features): each.features for each in given}
    for each in given:
        met.setdefault(id(each.features), set()).update(*each.choices)
    counts: Counter[tuple[str, str]] = Counter()
    for story, factors in met.items():
        counts.update({(slot, f) for slot, subject in factors for f in stories[story].of(subject)})
    names = sorted(name for name, count in counts.items() if count >= RAREST)
    design = Design(given, {name: at for at, name in enumerate(names)})
    # A slot's own weight is barely held back, and that of a single word is held back most.
    scale = np.array([_scale(*name) for name in names])

    def objective(raw: np.ndarray) -> tuple[float, np.ndarray]:
        loss, slope = design.loss(raw * scale)
        return loss + raw @ raw / 2, slope * scale + raw

    options = {"maxiter": 70, "maxcor": 5}
    best = optimize.minimize(objective, 0 * scale, jac=True, method="L-BFGS-B", options=options)
    weights: Weights = {}
    for (slot, feature), weight in zip(names, best.x * scale, strict=True):
        if abs(weight) >= SMALLEST:
            weights.setdefault(slot, {})[feature] = round(float(weight), 3)
    return weights


def _scale(slot: str, feature: str) -> float:
    """The spread of a weight's normal prior."""
    is_word = feature.isalpha() or feature[:2] in ("< ", "> ", "-0", "-1", "+0", "+1", "+2")
    spread = (0.15 if is_word else 0.19) * (0.7 if slot.startswith("far") else 1)
    if slot in (NEEDED, REPEATED):
        spread = 0.5
    return spread if feature else 0.6


def report(given: list[Example], weights: Weights) -> None:
    """For each group and threshold, the shares that are read rightly and wrongly."""
    tops: dict[str, list[tuple[float, bool]]] = {}
    for each in given:
        model = Model(each.features, weights)
        scores = np.array([model.score(choice) for choice in each.choices])
        chances = np.exp(scores - scores.max()) / np.exp(scores - scores.max()).sum()
        right = np.array(each.right[:-1], dtype=bool)
        ours, other = chances[:-1][right].sum(), chances[:-1][~right].max(initial=0)
        tops.setdefault(each.group, []).append((max(ours, other), ours > other, right.any()))
    for group, found in sorted(tops.items()):
        chance, is_right, is_found = np.array(found).T
        cells = (
            f"{least}: {np.mean((chance >= least) * is_right):.1%}"
            f" / {np.mean((chance >= least) * (1 - is_right)):.1%}"
            for least in (0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 0.9, 0.95, 0.98)
        )
        print(f"{group} ({len(found)}, {is_found.mean():.0%} in reach)", *cells, sep="  ")


def _features(text: str) -> Features | None:
    stem = Stem(text)
    return Features(t) if is_story(stem) and len((t := Telling(stem)).mentions) > 1 else None


def _number(option: str, stem: str) -> Fraction:
    expr = sole_expr(read_answer(option, stem))
    return max(exact(expr) or 0, Fraction(0)) if expr and is_literal(expr) else Fraction(0)


def _others(files: list[Path], banks: list[Path]) -> Iterator[tuple[str, str, list[str], str]]:
    for path in files:
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            if isinstance(line := row["calculation"], str) and " r" in line and ";" not in line:
                yield row["stem"], row["key"], [], "leftovers"
            elif isinstance(line, str) and line.startswith(("GCD", "LCM", "x")):
                yield row["stem"], row["key"], [], "banks"
    for path in banks:
        for mcq in as_questions(path):
            yield mcq.question.stem, mcq.question.key, [d.text for d in mcq.distractors], "banks"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--banks", type=Path, nargs="*", default=[])
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--hold-out", action="store_true")
    args = parser.parse_args()
    rng = random.Random(0)
    stories = [
        (problem, features, path.stem, args.hold_out and problem.is_held_out)
        for path in args.files
        for problem in load(path)
        if exact(parse(problem.key)) > 0 and (features := _features(problem.stem))
    ]
    short = [entry for entry in stories if entry[0].operations <= 2]
    for problem, _, _, is_held in rng.sample(short, len(short) // 2):
        padded = with_a_spare_number(problem, rng.choice(short)[0], rng)
        if padded != problem and (features := _features(padded.stem)):
            stories.append((padded, features, "with a spare number", is_held))
    for problem in (price_list(rng) for _ in range(120)):
        is_held = args.hold_out and problem.is_held_out
        stories.append((problem, _features(problem.stem), "price lists", is_held))
    order = fit([e for p, features, _, held in stories if not held for e in needs(p, features)])
    parts: dict[bool, list[Example]] = {False: [], True: []}
    for problem, features, group, is_held in stories:
        parts[is_held] += examples(problem, Model(features, order), group, rng)
    for stem, key, options, group in _others(args.files, args.banks):
        if (features := _features(stem)) and (value := _number(key, stem)):
            wrong = [v for option in options if (v := _number(option, stem)) and v != value]
            is_held = args.hold_out and Problem(stem, key, ()).is_held_out
            parts[is_held] += unworked(Model(features, order), value, wrong, group)
    weights = order | fit([each for each in parts[False] if len(each.choices) > 1])
    lines = (f"{json.dumps(slot)}:{json.dumps(w, separators=',:')}" for slot, w in weights.items())
    args.out.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    report(parts[True], weights)


if __name__ == "__main__":
    main()
