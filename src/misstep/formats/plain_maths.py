"""Maths as a student reads it where nothing typesets it: x² and ≤, never x^2 or <=."""

import re
import unicodedata
from html import unescape
from xml.etree.ElementTree import Element, fromstring

from misstep.core.errors import InputError
from misstep.formats.markup import page_html
from misstep.maths import Segment, segments
from misstep.maths.markup import pieces

_RAISED = dict(
    zip(
        "0123456789+-−=()abcdefghijklmnoprstuvwxyz/.",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᐟ˙",
        strict=True,
    )
)
_LOWERED = dict(
    zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_TYPED = [
    (re.compile(pattern), sign)
    for pattern, sign in [
        ("(?<![<=])<=(?![>=])", "≤"),
        ("(?<![>=])>=(?!=)", "≥"),
        ("(?<= )!=", "≠"),
        (r"\+/-", "±"),
        (r"\bsqrt ?(?=[(\d])", "√"),
        (r"√\((\d+|[a-z])\)(?![\w.])", r"√\1"),
        (r"(?<=[\d)])\*\*(?=[-\d(])|(?<=\b[a-z])\*\*(?=\d)", "^"),
        (r"(?<=[\w)])(?: \* |(?<=[\d)])\*(?=[\d(]))(?=[-\w(√])", " × "),
    ]
]
_POWER = re.compile(
    r"((?<!\d)\d+|[^\W_]|[)\]])\^"
    r"(?:\(((?:[^()^]|\([^()^]*\))+)\)|([-−]?(?:\d+(?:\.\d+)?|[a-z](?![a-z]))))(?![\^\d])"
)
_ATOM = re.compile(r"[\d.,]+|[^\W\d]")
_TERM = re.compile(r"[√∛∜]?(?:[\d.,]+|[^\W\d]|\([^()]*\))[⁰¹²³⁴-⁹⁻ⁿ]*")
_SPACED = "+−=<>≤≥≠≈≡×÷±·⋅→⇒∈∩∪∝"
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_MARKS = {"˙": "\u0307", "\u0307": "\u0307", "\u0332": "\u0305", "¯": "\u0305", "\u20d7": "\u20d7"}


def shown(text: str) -> Element:
    """What a student sees of a text, as a tree of HTML and MathML."""
    html = page_html(_with_signs(text)).replace("<br>", "<br/>")
    html = re.sub(r"&(?!amp;|lt;|gt;|quot;)\w+;", lambda entity: unescape(entity[0]), html)
    return fromstring(f"<span>{html}</span>")


def _with_signs(text: str) -> str:
    """Typed maths gets its proper signs. LaTeX has only to lose `<=` and `>=`."""
    if segments(text) == [Segment("maths", text)]:
        return _relations(text)
    return "".join(
        (_typed if part.kind == "prose" else _relations)(text[start:end])
        for part, start, end in pieces(text)
    )


def _relations(text: str) -> str:
    for pattern, sign in _TYPED[:2]:
        text = pattern.sub(sign, text)
    return text


def _typed(text: str) -> str:
    for pattern, sign in _TYPED:
        text = pattern.sub(sign, text)

    def raised(power: re.Match[str]) -> str:
        index = (power[2] or power[3]).replace(" ", "")
        if re.fullmatch(r"[-−]?\d+", index):
            return power[1] + _script(index, _RAISED, "^")
        return rf"\({power[1]}^{{{index}}}\)"

    return _POWER.sub(raised, text)


def plain_maths(text: str) -> str:
    """On one line. Raises InputError, with the cause, for what plain text cannot show."""
    line = " ".join(_plain(shown(text)).split())
    return re.sub(r"(?<=[(\[]) | (?=[,)\]])", "", line)


def _plain(node: Element) -> str:
    if node.tag in ("table", "div", "code"):
        what = {"table": "a table", "div": "a picture", "code": "a formula that is not read"}
        raise InputError(f"it has {what[node.tag]}")
    if node.tag == "math":
        return _row(node)
    inner = "".join(_plain(part) + (part.tail or "") for part in node)
    return " " if node.tag == "br" else (node.text or "") + inner


def _row(nodes: Element, tight: bool = False) -> str:
    text = ""
    for at, node in enumerate(nodes):
        part = _maths(node, tight)
        following = next((n for n in nodes[at + 1 :] if n.tag != "mspace"), None)
        after = "" if following is None else "".join(following.itertext()).lstrip()[:1]
        is_product = (
            following is not None and following.tag != "mtext" and after not in f"{_SPACED},.:;)]%"
        )
        if node.tag == "mfrac":
            if text.rstrip()[-1:].isdigit() and re.fullmatch(r"\d+/\d+", part):
                whole = re.search(r"\d+ *$", text)
                start = whole.start() if whole else 0
                text, part = text[:start], f"{text[start:].strip()} {part}"
            if is_product or (
                re.search(r"[\w)÷/√] *$", text) and not re.search(r"[A-Za-z]{2} +$", text)
            ):
                part = f"({part})"
        elif node.tag in ("msqrt", "mroot") and is_product and after != "(":
            part = f"({part})"
        text += part
    return text


def _maths(node: Element, tight: bool) -> str:
    tag, text = node.tag, node.text or ""
    if tag == "mo":
        if text in _SPACED and text and not tight and node.get("lspace") != "0":
            return f" {text} "
        return {"\u2061": " ", ",": "," if node.get("rspace") == "0" else ", "}.get(
            text, text.strip("\u2062\u2063")
        )
    if tag in ("mi", "mn", "mtext"):
        return re.sub(
            "[\U0001d400-\U0001d7ff]", lambda m: unicodedata.normalize("NFKC", m[0]), text
        )
    if tag == "mspace":
        return " " if node.get("width") else ""
    if tag in ("mrow", "mstyle", "mpadded"):
        return _row(node, tight)
    if tag == "mphantom":
        return " "
    if tag == "msqrt":
        return "√" + _grouped(_row(node, tight), _ATOM)
    if tag == "menclose" and node.get("notation") == "box":
        return f"[{inside}]" if (inside := _row(node).strip()) not in ("", "□") else "□"
    if tag == "mtable" or tag == "menclose" or node.get("linethickness") == "0":
        raise InputError("it has maths that is set out in rows, or struck out")
    base, *rest = (
        _maths(part, tight or (at > 0 and tag != "mfrac")).strip() for at, part in enumerate(node)
    )
    if tag == "mfrac":
        top = base if re.fullmatch(r"−?[\w.,√]+", base) else _grouped(base, _TERM)
        return f"{top}/{_grouped(rest[0], _TERM)}"
    if tag == "mroot":
        sign = _ROOTS.get(rest[0]) or _script(rest[0], _RAISED, "") + "√"
        return sign + _grouped(base, _ATOM)
    if tag in ("mover", "munder") and rest[0] in _MARKS:
        mark = "\u0332" if tag == "munder" else _MARKS[rest[0]]
        return "".join(sign + mark for sign in base) or "___"
    if node[0].tag in ("mfrac", "msup", "msqrt") or (
        node[0].tag == "mrow" and re.search(r"/.*[^)]$", base)
    ):
        base = f"({base})"
    if tag == "msup" and rest[0] in ("∘", "°", "′", "″"):
        return base + rest[0].replace("∘", "°")
    if tag == "msup":
        return base + _script(rest[0], _RAISED, "^")
    if tag in ("msub", "msubsup", "munderover"):
        return (
            base
            + _script(rest[0], _LOWERED, "_")
            + "".join(_script(r, _RAISED, "^") for r in rest[1:])
        )
    raise InputError("it has maths that plain text cannot show")


def _grouped(text: str, whole: re.Pattern[str]) -> str:
    text = text.strip()
    return text if whole.fullmatch(text) or re.fullmatch(r"\([^()]*\)", text) else f"({text})"


def _script(text: str, signs: dict[str, str], mark: str) -> str:
    text = text.replace(" ", "")
    if not set(text) <= set(signs):
        kind = "subscript" if mark == "_" else "power"
        raise InputError(f"it has a {kind}, {text}, that plain text cannot show")
    return "".join(signs[sign] for sign in text)
