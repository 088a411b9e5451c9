"""Read the forms that a stem requires of its answer. Only a question or an instruction sets one."""

import re
from functools import lru_cache

from misstep.maths import UNIT, unit_of
from misstep.reading.lexicon import standard
from misstep.reading.stem import PICTURE, Stem, compiled
from misstep.tasks.forms import Form, FormName


def _as(name: str) -> str:
    """Asks for a kind of number, and offers no other: "as a decimal", not "as a decimal or..."."""
    return (
        rf"(?:\b(?:as|to|into|in) (?:an? |its |the )?(?:single |equivalent |simplified )?"
        rf"(?:{name})s?(?! (?:place|point|of (?:the|a) (?:way|second)))"
        rf"|\b(?:{name}) (?:form|equivalent)"
        rf"|\b(?:which|what) (?:{name}) is (?:equal|equivalent|the same))\b(?!,? or )"
    )


def _showing(feature: str) -> str:
    """Asks for the form of a quadratic from which a feature can be read off."""
    return rf"^(?=.*(?:{feature})).*\b(?:as (?:an? )?constants?|can be (?:read|identified))\b"


FOR_ITS_VERTEX = _showing("vertex|m..imum|turning point")
FOR_ITS_ROOTS = _showing("x-intercept|zeros|roots")
_FACTORISE = r"factori[sz](?:e|ed|ation)\b|(?:^|[.:\n] ?)(?:fully |completely )?factor\b"
_ASKED: dict[FormName, str] = {
    "simplest": r"simplest|simplif(?:y|ied|ication)|as simply as|cancel (?:down|fully)"
    r"|\breduced? (?:the|this|form|\d+/)|(?:collect|combin)\w* (?:the )?like terms"
    r"|algebraic (?:convention|notation)|using algebra\b",
    "mixed": _as("mixed (?:number|fraction|numeral)") + r"|wh\w+ mixed number",
    "improper": _as("(?:improper|top[- ]heavy) fraction") + r"|(?:wh\w+|is an) improper fraction",
    "fraction": _as("fraction"),
    "decimal": _as("decimal(?: number)?|ordinary number")
    + r"|\b(?:in|to) standard (?:form|notation)",
    "percentage": _as("percent(?:age)?"),
    "standard": r"\b(?:in|to|into|using) standard form",
    "expanded": r"\bexpand\b|\bexpansion|remove the brackets",
    "factorised": f"(?s){_FACTORISE}|{FOR_ITS_ROOTS}",
    "completed_square": f"(?s){FOR_ITS_VERTEX}",
    "fully_factorised": rf"(?s)^(?=.*(?:fully|complete))(?=.*(?:{_FACTORISE}))",
    "prime_product": r"product of (?:its )?prime|prime factor(?:i[sz]ation| decomposition)",
    "index": r"(?:in|using) (?:index|exponent(?:ial)?) (?:form|notation)"
    r"|using (?:indices|exponents)",
    "single_power": r"as a (?:single )?power|single (?:power|exponent|index)",
    "rational_denominator": r"rationalise",
    "exact": r"\bexact (?:value|answer|form)|in terms of π|surd form|as a surd|recurring",
    "one_to_n": r"form 1 ?: ?[a-z]\b",
    "n_to_one": r"form [a-z] ?: ?1\b",
    "solved": r"(?:^|[.:\n] ?)solve\b(?!.{0,200}\bstep)|the subject|form y = ",
    "words": r"\bin (?:words|word form)",
    "figures": r"\b(?:in|using) (?:figures|digits|numerals)",
    "24_hour": r"\b(?:in|to|using) (?:the )?24[- ]hour",
    "12_hour": r"\b(?:in|to|using) (?:the )?12[- ]hour",
    "calculation": r"which (?:of these )?calculation",
    "step": r"\b(?:do|done|calculate) (?:first|second|third|next|last)\b",
    "accuracy": r"(?s)^(?!.*estimat).*(?:decimal places|significant|the nearest)",
}
_INSTRUCTION = re.compile(
    r"(?:^|, |then |and |fully )(?:write|give|express|convert|change|simplify|reduce|round|expand|"
    r"factor|factorise|find|work|calculate|solve|leave|state|rewrite|make|multiply|"
    r"add|subtract|divide|rationalise|select|choose|put|show|use|cancel|collect|combine|rename|"
    r"rearrange|turn|what|which|how)\b|your answer"
)
_WAIVED = re.compile(
    r"(?:\bnot|n't|\bno need|\bwithout)(?: \w+){0,4} (?:simplif|reduc|cancel|round|expand|factori)"
    r"[^.?\n]*|\bor (?:as )?(?:an? )?(?:decimal|fraction|percent\w*|mixed number|improper fraction)"
)
_STATED_UNIT = rf"(?i)(?:\b(?:in|into|to|how many) |□ ?)({UNIT.pattern})(?!,? (?:or|and) )"


def forms_asked(stem: Stem) -> tuple[Form, ...]:
    """What the wording asks for. "Standard form" gives `standard` and, as in the US, `decimal`.

    The judge holds an option to those of them that the key obeys.
    """
    return _forms_asked(stem.text)


@lru_cache(maxsize=256)
def _forms_asked(plain: str) -> tuple[Form, ...]:
    sentences = re.split(r"(?<=[.?!])\s+|\n", standard(PICTURE.sub(" ", plain).lower()))
    # "Mia wrote it as a fraction." asks for nothing.
    asking = [s.strip() for s in sentences if not s.endswith(".") or _INSTRUCTION.search(s.strip())]
    text = _WAIVED.sub("or ", "\n".join(asking))
    forms = [Form(name) for name, pattern in _ASKED.items() if compiled(pattern).search(text)]
    if bottom := re.search(r"denominator (?:of |is )?(\d{1,9})\b", text):
        forms.append(Form("denominator", bottom[1]))
    units = (unit_of(found[1]) for found in compiled(_STATED_UNIT).finditer(text))
    return (*forms, *dict.fromkeys(Form("unit", unit.symbol) for unit in units if unit))
