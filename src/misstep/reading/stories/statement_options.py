"""Read questions whose options are statements about the stem's numbers.

The facts come from the stem. The key lends its wording, with its names and numbers taken out, and
then has to be true of those facts like any other option.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product, zip_longest

from misstep.maths import Answer, Expr, Num, Op, Operator, Quantity, Relation, num, show
from misstep.reading.readers import Proposal, Reading, cued_search
from misstep.reading.stem import Stem
from misstep.reading.stories.wordings import (
    NEGATED,
    Blanked,
    blanked,
    is_false_wanted,
    tests,
)
from misstep.tasks.ratio import Proportion
from misstep.tasks.shortcut import moves_in
from misstep.tasks.statements import Statements, Wording
from misstep.tasks.story import Story

_MORE = r"more|greater|longer|taller|heavier|higher|farther|further|older|larger|bigger|deeper"
_LESS = r"fewer|less|shorter|lighter|lower|younger|smaller"
_LABELS = (
    r"([A-Z][\w' ]{0,24}?) ?[:|—–-] ?\$?$",
    r"\b(?!(?:The|There|On|In|A)\b)((?:[Hh](?:er|is) |(?:M[rs]s?\. )?[A-Z])[a-z]+(?: [A-Z]\w*)?)"
    r"(?: [a-z]+){1,3} \$?$",
)
_RULES = (
    {"times": "*", "plus": "+", "minus": "-", "divided by": "÷", "multiplied by": "*"},
    {"×": "*", "+": "+", "-": "-", "÷": "÷"},
    {"more than": "+", "times": "*", "less than": "-"},
    {"multiply by": "*", "divide by": "÷", "add": "+", "subtract": "-"},
    {"multiply": "*", "divide": "÷"},
)
_DOES = {
    "+": r"^(?!.*(?:each|left|away)).*(?:more|another|total|in all|together|add)",
    "-": r"left|away|fewer|more.* than|remain|\b(?:spen|los|ate|eat|g[ai]ve|use|sell|sold)",
    "*": r"^(?!.*(?:shar|split|divid|into)).*(?:each|every|\bper\b|times|(?:row|group)s of)",
    "÷": r"equal|same|even|shar|split|divid|into|cut|each|\bper\b",
}
_SITUATIONS = {
    "a + b": "{0} has {{a}} {1} and gets {{b}} more.|How many {1} does {0} have now?",
    "a - b": "{0} has {{a}} {1} and gives away {{b}}.|How many {1} are left?",
    "a × b": "{0} has {{a}} bags with {{b}} {1} in each.|How many {1} are there in all?",
    "a ÷ b": "{0} shares {{a}} {1} equally among {{b}} friends.|How many {1} does each get?",
}


@cued_search
def statements(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    if not stem.says(r"\bwhich\b|\brule\b|relationship") or "[picture" in stem.text:
        return
    if (isinstance(answer, Quantity) and not answer.unit) or not (key := blanked(answer)):
        return
    if not stem.says(r"table|rule|pattern|input") and moves_in(show(answer))[1:]:
        return
    for read in (_comparisons, _rules, _situations, _numbers_that_fit):
        yield from map(Reading, read(stem, key))


def _comparisons(stem: Stem, key: Blanked) -> Iterator[Statements]:
    """As in "Vic has 7 more shells than Una"."""
    if len(key.numbers) > 1 or re.search(f"{NEGATED}|because|at (?:least|most)|about", key.text):
        return
    for names in labelled(stem):
        named = rf"(?i)\b(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b"
        *told, end = re.split(named, key.text)
        text = "".join(f"{words}{{{gap}}}" for words, gap in zip(told, "ABC", strict=False)) + end
        count = len(told)
        text = re.sub(r"\btwice\b", "{a} times", text) if not key.numbers else text
        link = re.search(r"\b(?:than|as)\b(?! m[au])", text)
        if not 2 <= count <= 3 or not link or re.search(r"\bhalf|\beach|\bboth", text):
            continue
        sides = (re.findall(r"\{([A-H])\}", s) for s in (text[: link.start()], text[link.end() :]))
        left, right = (f"({' + '.join(side)})" if side[1:] else "".join(side) for side in sides)
        is_clear = left and right and (count == 2 or re.search("together|combined|total", text))
        if is_clear and (wordings := list(_compared(text, left, right))):
            if "twice" in key.text:
                twice = wordings[0].text.replace("{a} times", "twice")
                wordings.append(Wording(twice, tests(f"{left} = {right} × 2")))
            yield Statements(tuple(wordings), "amounts", names, negated=is_false_wanted(stem))


def _compared(text: str, left: str, right: str) -> Iterator[Wording]:
    """The wording, and then the same with "more than" for "times as many" or the reverse."""
    way = re.search(rf"\b(?:({_MORE})|{_LESS})\b", text)
    times, more = tests(f"{left} = {right} × a"), tests(f"{left} = {right} + a")
    if "{a} times" in text and (not way or way[1]):
        yield Wording(text, times)
        if (other := re.sub(r"times as m(?:any|uch)(.*?) as", r"more\1 than", text)) != text:
            yield Wording(other, more)
    elif "{a}" in text and way and "times" not in text:
        yield Wording(text, more if way[1] else tests(f"{left} + a = {right}"))
    elif way and "{a}" not in text:
        yield Wording(text, tests(f"{left} {'>' if way[1] else '<'} {right}"))
        if way[0] in ("more", "less"):
            other = text.replace(way[0], "less" if way[1] else "more")
            if "likely" in text:
                yield Wording(other, tests(f"{left} {'<' if way[1] else '>'} {right}"))
    elif "{a}" not in text and re.search(r"\bsame\b|\bas m[au]", text):
        yield Wording(text, tests(f"{left} = {right}"))
        for word, sign in (("more", ">"), ("fewer", "<")) if "same number of" in text else ():
            other = re.sub(r"the same number of(.*?) as", rf"{word}\1 than", text)
            yield Wording(other, tests(f"{left} {sign} {right}"))


def labelled(stem: Stem) -> Iterator[dict[str, Expr]]:
    """Each amount by its name: the label of its row, whose it is, or the word after it."""
    told = [n for n in stem.numbers if not stem.text[n.start].isalpha()]
    # The question may have a number of its own, after the amounts.
    asking = re.search(r"(?i)\b(?:which|who|will choose|will pick)\b(?!.*\n)", stem.text)
    told = [number for number in told if not asking or number.start < asking.start()] or told
    if not 2 <= len(told) <= 8 or len({n.unit for n in told}) > 1:
        return
    before = [stem.text[max(n.start - 45, 0) : n.start] for n in told]
    ways = [[re.search(label, text) for text in before] for label in _LABELS]
    ways.append([re.match(r" ([a-z]+)", stem.text[n.end :]) for n in told])
    for found in ways:
        names = [re.sub(r"^H(?=er |is )", "h", match[1]) for match in found if match]
        if len(set(names)) == len(told):
            yield {name: number.expr for name, number in zip(names, told, strict=True)}


@lru_cache(maxsize=16)
def _tables(stem: Stem) -> list[tuple[tuple[Expr, Expr], ...]]:
    """Its longest run of numbers as pairs, set out in two rows or in two columns."""
    runs: list[list[Expr]] = [[]]
    for number, after in zip_longest(stem.numbers, stem.numbers[1:]):
        runs[-1].append(number.expr)
        gap = stem.text[number.end : after.start] if after else ""
        if re.search(r"[.?] |\b(?:[Ww]hat|[Ww]hich|[Hh]ow)\b", gap + " "):
            runs.append([])
    cells = max(runs, key=len)
    if len(cells) % 2 or not 6 <= len(cells) <= 16 or not all(isinstance(n, Num) for n in cells):
        return []
    half = len(cells) // 2
    halves = (cells[:half], cells[half:]), (cells[::2], cells[1::2])
    return [tuple(zip(xs, ys, strict=True)) for xs, ys in halves]


def _rules(stem: Stem, key: Blanked) -> Iterator[Statements]:
    """As in "the number of carts times 6 is the number of wheels", for a table."""
    if len(key.numbers) != 1 or is_false_wanted(stem) or re.search(NEGATED, key.text):
        return
    ways = [way for signs in _RULES if (way := _with_each_sign(key.text, signs))]
    if equation := re.fullmatch(r"([a-z]) = (?:\{a\}([a-z])|([a-z]) \+ \{a\})", key.text):
        y, x = equation[1], equation[2] or equation[3]
        both = [("*", f"{y} = {{a}}{x}"), ("+", f"{y} = {x} + {{a}}")]
        ways = [dict(both if equation[2] else both[::-1]) | {"÷": f"{x} = {{a}}{y}"}]
    for rows, way, (given, made) in product(_tables(stem), ways, permutations("xy")):
        wordings = (Wording(text, tests(f"{given} {op} a = {made}")) for op, text in way.items())
        yield Statements(tuple(wordings), "rule", rows=rows)


def _with_each_sign(text: str, signs: dict[str, str]) -> dict[str, str]:
    """The wording for each operation, its own first, if it names just one of these."""
    sign = re.compile("|".join(rf"(?<!\S){re.escape(word)}(?!\S)" for word in signs), re.I)
    found = [word.lower() for word in sign.findall(text)]
    # "Times" goes before its number beside "plus", and after it beside "more than".
    if len(found) != 1 or (found == ["times"] and ("{a} times" in text) != ("more than" in signs)):
        return {}
    # "Add 3 to the input" has no like wording for multiplying.
    is_placed = re.search(r"\{a\} (?:to|from)\b", text)
    others = {op: sign.sub(word, text) for word, op in reversed(signs.items()) if not is_placed}
    return {signs[found[0]]: text} | {op: t for op, t in others.items() if op != signs[found[0]]}


@cued_search
def table_continued(stem: Stem, answer: Answer) -> Iterator[Proposal]:
    """One more pair for a table whose pairs all have the same ratio or the same difference."""
    if not isinstance(answer, Quantity) or len(stem.numbers) % 2 == 0 or len(stem.numbers) < 7:
        return
    asked = stem.numbers[-1].expr
    for rows, step in product(_tables(stem) if isinstance(asked, Num) else (), (1, -1)):
        pairs = [[n.value for n in row[::step] if isinstance(n, Num)] for row in rows]
        (x, y), unit = pairs[0], answer.unit
        if len({b - a for a, b in pairs}) == 1 and x != y:
            gap = num(max(x, y)) - min(x, y)
            yield Reading(Story(asked + gap if y > x else asked - gap, unit=unit))
        elif all(a and b / a == y / x for a, b in pairs) and isinstance(asked, Num):
            yield Reading(Proportion(x, y, asked.value, unit=unit))


def _situations(stem: Stem, key: Blanked) -> Iterator[Statements]:
    """As in "which situation can be represented by 4 × 9?"."""
    if not stem.says(r"\b(?:situation|story|problem|context|scenario)") or is_false_wanted(stem):
        return
    match [piece.answer for piece in stem.maths]:
        case [Quantity(Op(op, (p, q))) | Relation((Op(op, (p, q)), _))] if len(key.numbers) == 2:
            if (
                re.search(_DOES.get(op, "(?!)"), key.text)
                and isinstance(p, Num)
                and isinstance(q, Num)
            ):
                yield Statements(tuple(_stories(key, op, p, q)), "situation")


def _stories(key: Blanked, op: Operator, p: Num, q: Num) -> Iterator[Wording]:
    """The key's, whose words suit the operation given, and one for each operation."""
    who = re.match(r"(?!The|An? )(?:M[rs]s?\. )?[A-Z][a-z]+", key.text)
    things = re.findall(r"\} ([a-z]{3,}s)\b", key.text) or ["cards"]
    large, small = map(show, sorted((p, q), key=lambda n: -n.value))
    own = show(Op(op, (p, q)))
    a, b = ("a", "b") if key.numbers[0] == p.value else ("b", "a")
    yield Wording(key.text, tests(f"{a} {op} {b} = {own}"))
    for calculation, text in () if p.places or q.places else _SITUATIONS.items():
        story, question = text.format(who[0] if who else "Sam", things[-(op == "*")]).split("|")
        told = (f"{story} {question}" if "?" in key.text else story).format(a=large, b=small)
        done = calculation.replace("a", large).replace("b", small)
        yield Wording(told, tests(f"{done} = {own}"))


def _numbers_that_fit(stem: Stem, key: Blanked) -> Iterator[Statements]:
    """The key's numbers are tied to one another in a way that uses all the stem's."""
    if len(key.numbers) < 2 or re.search(f"{NEGATED}|because|[=<>]|than", key.text):
        return
    given = [show(num(each.value)) for each in stem.givens if each.value != 1]
    given += ["2"] * stem.lower.count("twice")
    is_negated, gaps = is_false_wanted(stem), "abcdefghijkl"[: len(key.numbers)]
    ways: list[tuple[str, list[str]]] = []
    if len(given) == 1 and len(gaps) == 2 and re.search(r"\beach\b|(?:row|group)s of", key.text):
        ways.append((key.text, [f"a × b = {given[0]}"]))
    if not is_negated and 0 < len(given) < 3:
        ways += _linked(stem, key, given, gaps)
    for text, needs in ways:
        yield Statements((Wording(text, tests(*needs)),), "numbers", negated=is_negated)


def _linked(
    stem: Stem, key: Blanked, given: list[str], gaps: str
) -> Iterator[tuple[str, list[str]]]:
    cues = {"×": r"times|twice|multipl|divid|\b(?:each|every|per)\b|×|\d[a-z]\b"}
    cues |= {"+": rf"\b(?:{_MORE}|{_LESS}|add|plus|subtract|minus)|[-+] "}
    ops = [op for op, cue in cues.items() if stem.says(cue)]
    if len(given) == 2 == len(gaps) and stem.says(r"\bevery\b|\bratio\b|for each|out of|\brate\b"):
        yield from ((key.text, [f"a ÷ {p} = b ÷ {q}"]) for p, q in permutations(given))
    elif len(gaps) == len(given) + 1:
        for order, signs in product(permutations(gaps), product(ops, repeat=len(given))):
            links = zip(order, order[1:], signs, given, strict=False)
            yield key.text, [f"{a} = {b} {op} {n}" for a, b, op, n in links]
    elif len(given) == 1 and len(gaps) % 2 == 0:
        # A list of pairs keeps its inputs, and has a gap for each output.
        half = len(gaps) // 2
        for inputs, outputs in (gaps[::2], gaps[1::2]), (gaps[:half], gaps[half:]):
            kept = {gap: show(num(key.numbers[gaps.index(gap)])) for gap in inputs}
            text = key.text.format(**{gap: kept.get(gap, f"{{{gap}}}") for gap in gaps})
            for op in "".join(ops).replace("×", "×÷").replace("+", "+-"):
                pairs = zip(inputs, outputs, strict=True)
                yield text, [f"{kept[x]} {op} {given[0]} = {y}" for x, y in pairs]
