"""Work out the notation that a question is written in."""

import re
from dataclasses import replace
from functools import lru_cache

from misstep.maths.symbols import FUNCTION
from misstep.maths.text import plain
from misstep.maths.units import UNIT, unit_of
from misstep.maths.writing import Notation

_THOUSANDS = re.compile(r"(?<![\d.,(])[1-9]\d{0,2}(,|\{,\}|\\,|\\ | )\d{3}(?:\1\d{3})*(?![\d/])")


@lru_cache(maxsize=256)
def without_latex(notation: Notation) -> Notation:
    thousands = "," if "," in notation.thousands else notation.thousands[-1:]
    return replace(notation, latex=False, bar="/", whole=" ", gap="", thousands=thousands)


def notation_of(key: str, stem: str, latex: bool, unit: str) -> Notation:
    """The key's choices, and the stem's where the key makes none."""

    def first(pattern: str, default: str) -> str:
        """The key's way, or else the stem's."""
        match = re.search(pattern, key) or re.search(pattern, stem)
        return match[1] if match else default

    thousands = _THOUSANDS.search(key) or (
        None if re.search(r"(?<![.\d])\d{4}", key) else _THOUSANDS.search(stem)
    )
    separator = (
        thousands[1]
        if thousands and re.sub(r"\D", "", thousands[0]) in plain(thousands.string)
        else ""
    )
    written = UNIT.search(re.sub(r"^.*\d(?<!\^\d)", "", plain(key)))
    # A key such as "3 hours 45 minutes" has no one unit.
    known = unit_of(unit) if unit else written and plain(key).endswith(f" {written[0]}")
    notation = Notation(
        latex=latex,
        space="" if re.search(r"[\w)}][-+=<>][\w(\\-]", key) else " ",
        thousands=separator,
        comma="," if re.search(r"\([^(),]+,\S|[\[⟨][^(),]+,\S", key) else ", ",
        colon=match[0] if (match := re.search(r"(?<=\w) ?: ?(?=\w)", key)) else ":",
        spelled_units=bool(known and written and re.search("[a-z]{4}", written[0])),
        ellipsis=end[1] if (end := re.search(r"\.\d+ ?(\.\.\.|…|\\l?dots)", key)) else "",
        infinity=word[0] if (word := re.search(r"(?<!\\)\b[Ii]nf\b", key)) else "∞",
        brackets="⟨⟩" if re.search(r"⟨|\\langle|^\W*<.*,.*>", key) else "()",
        matrix=first(r"([bp]matrix)", "bmatrix"),
        bare_arguments=first(rf"(?:{FUNCTION})(?:[\^_]\S+?)?( [\w\\]|\(|\\left)", "(")[0] == " ",
        bare_degrees=bool(re.search(r"(?:sin|cos|tan)[ (]*\d\d+(?![\d°^])", key)),
        raised_inverses=first(r"(arc(?=sin|cos|tan)|(?:sin|cos|tan) ?(?:\^.?-|⁻))", "arc") != "arc",
        choices=first(r"(binom|(?<=[CP])\()", ""),
    )
    if latex:
        slashed = re.search(r"\d/\d", key) and "frac" not in key
        roomy = key.startswith(("\\( ", "\\[\n")) and not re.search(r"\d[a-z]|\d\\(?:%|frac)", key)
        return replace(
            notation,
            bar="/" if slashed else first(r"(\\[dt]?frac)", r"\frac"),
            whole=r"\ " if slashed else " " * roomy,
            gap=" " * roomy,
            sign_on_top=bool(re.search(r"frac\{-[^{}+-]*(?:\{\d+\})?\}", key)) and not slashed,
            space="" if roomy and not re.search(r" [-+=] ", key) else notation.space,
            times=first(r"(\\times|\\cdot\b)", "×"),
            thousands=r"\," if separator == " " else separator,
        )
    bar = first(r"\d(/| over )\d", "/")
    return replace(
        notation,
        bar=bar,
        typed=bool(re.search(r"sqrt\(|(?<![A-Za-z])pi\b", key)),
        whole=first(r"\d( and | )\d+(?:/| over )\d", " and " if bar != "/" else " "),
        minus=first(r"([-−–]) ?[\d$£€]", "-"),
        times=first(r"[\d)] ?([×*]|(?<= )x(?= )) ?(?:[\d(]|[a-z]\b)", "×"),
        thousands=separator if separator in ("", ",", " ") else ",",
        superscripts=bool(re.search("[²³⁴-⁹]", key if "^" in key else key + stem)),
        bare_powers="^-" in key or ("^(" not in key and "^-" in stem),
        unit_gap="" if re.search(r"\d(?!pi|sqrt)[a-z]", key) and unit else " ",
    )
