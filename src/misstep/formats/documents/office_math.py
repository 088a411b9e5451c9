"""Word's equations as LaTeX. The converters on PyPI pass over what they do not know in silence."""

import re
import unicodedata

from misstep.core.errors import InputError
from misstep.formats.documents.xml import Node, child, is_on, name_of, setting

_SIGNS = {
    **{sign: f"\\{sign}" for sign in "{}%#$_&"},
    "\\": r"\backslash ",
    "^": r"\wedge ",
    "~": r"\sim ",
    "−": "-",
    "°": r"^{\circ}",
    "×": r"\times ",
    "÷": r"\div ",
    "≤": r"\le ",
    "≥": r"\ge ",
    "π": r"\pi ",
    "±": r"\pm ",
    **dict.fromkeys("·⋅∙", r"\cdot "),
    **dict.fromkeys("\u200b\u2061\u2062\u2063\u2064", ""),
    **dict.fromkeys(" \xa0\u2001\u2002\u2003\u2004\u2005\u2006\u2009\u200a", r"\ "),
}
_ACCENTS = {
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0307": "dot",
    "˙": "dot",
    "\u0308": "ddot",
    "\u20d7": "vec",
    "→": "vec",
    "\u20e1": "overleftrightarrow",
    "⏞": "overbrace",
    "⏟": "underbrace",
    **dict.fromkeys("\u0304\u0305¯‾", "overline"),
}
_LARGE = {"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "∬": r"\iint", "∮": r"\oint"}
_FUNCTION = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan)h|sec|csc|cot|log|ln|exp|lim|m(?:in|ax)"
)
_HOLDERS = ("oMath", "e", "box", "ins", "moveTo", "sdt", "sdtContent")
_UNSEEN = ("del", "moveFrom", "bookmarkStart", "bookmarkEnd", "proofErr")
_MATRICES = {"()": "pmatrix", "[]": "bmatrix", "||": "vmatrix", "{": "cases"}
_GRID = re.compile(r"\\begin\{(matrix|aligned)\}((?:(?!\\begin).)*)\\end\{\1\}")


def latex_of(equation: Node) -> str:
    latex = re.sub(r"^(?:\\ )+|(?<!\\)(?:\\ )+$", "", _joined(equation))
    return re.sub(r"(\\[A-Za-z]+) (?![A-Za-z])", r"\1", latex)


def _joined(node: Node | None) -> str:
    inner = [] if node is None else node
    return "".join(_latex(n) for n in inner if not name_of(n).endswith(("Pr", "Start", "End")))


def _latex(node: Node) -> str:
    tag = name_of(node)

    def part(name: str) -> str:
        return _joined(child(node, name))

    def option(name: str, default: str = "") -> str:
        return default if (value := setting(node, f"{tag}Pr/{name}")) is None else value

    def scripts() -> str:
        pairs = (("_", part("sub")), ("^", part("sup")))
        return "".join(f"{sign}{{{text}}}" for sign, text in pairs if text)

    match tag:
        case "r":
            return _run(node)
        case "f" if option("type") == "noBar":
            return rf"\begin{{matrix}}{part('num')}\\{part('den')}\end{{matrix}}"
        case "f":
            return rf"\frac{{{part('num')}}}{{{part('den')}}}"
        case "sSup" | "sSub" | "sSubSup":
            return _base(part("e")) + scripts().replace(r"^{^{\circ}}", r"^{\circ}")
        case "sPre":
            return f"{{}}{scripts()}{part('e')}"
        case "rad":
            index = "" if is_on(option("degHide")) else part("deg")
            return rf"\sqrt{index and f'[{index}]'}{{{part('e')}}}"
        case "d":
            inside = _signs(option("sepChr", "|")).join(map(_joined, node.iterfind("{*}e")))
            return _fenced(option("begChr", "("), inside, option("endChr", ")"))
        case "func":
            return f"{part('fName')} {part('e')}".replace("  ", " ")
        case "nary":
            sign = option("chr", "∫")
            return f"{_LARGE.get(sign, sign)}{scripts()} {part('e')}"
        case "limLow" if part("e").startswith(r"\lim"):
            return rf"\lim_{{{part('lim')}}}"
        case "limLow" | "limUpp":
            side = "under" if tag == "limLow" else "over"
            return rf"\{side}set{{{part('lim')}}}{{{part('e')}}}"
        case "acc" | "groupChr" if name := _ACCENTS.get(
            option("chr", "\u0302" if tag == "acc" else "⏟")
        ):
            return rf"\{name}{{{part('e')}}}"
        case "bar":
            return rf"\{'over' if option('pos') == 'top' else 'under'}line{{{part('e')}}}"
        case "borderBox":
            is_struck = any(is_on(option(f"strike{way}")) for way in ("BLTR", "TLBR", "H"))
            return rf"\{'cancel' if is_struck else 'boxed'}{{{part('e')}}}"
        case "phant":
            return part("e") if is_on(option("show", "on")) else rf"\phantom{{{part('e')}}}"
        case "m":
            rows = ("&".join(map(_joined, r.iterfind("{*}e"))) for r in node.iterfind("{*}mr"))
            return r"\begin{matrix}" + r"\\".join(rows) + r"\end{matrix}"
        case "eqArr":
            rows = (_joined(row).replace(r"\&", "&") for row in node.iterfind("{*}e"))
            return r"\begin{aligned}" + r"\\".join(rows) + r"\end{aligned}"
    if tag in _HOLDERS:
        return _joined(node)
    if tag in _UNSEEN:
        return ""
    raise InputError(f"an equation has a part that is not read ({tag}). Type it another way")


def _run(run: Node) -> str:
    if child(run, "sym") is not None:
        raise InputError("an equation has a sign from a symbol font. Type it again")
    text = "".join(t.text or "" for t in run.iter("{*}t") if name_of(run) == "r")
    if child(run, "del") is not None:
        return ""
    # Styled letters, such as 𝑥, are plain ones. Folding every sign would make x² into x2.
    text = re.sub("[\U0001d400-\U0001d7ffℎ]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    is_upright = is_on(setting(run, "rPr/nor")) or setting(run, "rPr/sty") in ("p", "b")
    if is_upright and _FUNCTION.fullmatch(text):
        return f"\\{text} "
    if is_upright and re.fullmatch(r"[^\\{}^~]*", text) and re.search("[A-Za-z]", text):
        is_words = is_on(setting(run, "rPr/nor")) or re.fullmatch("[A-Za-z ]{2,}", text)
        if is_words:
            return r"\text{" + re.sub("[%#$_&]", r"\\\g<0>", text) + "}"
    return _signs(text)


def _signs(text: str) -> str:
    return "".join(_SIGNS.get(sign, sign) for sign in text)


def _base(latex: str) -> str:
    """Word raises all that is in the base's box, but a reader sees a power of its last sign."""
    is_whole = latex.endswith("}") and not re.search(r"\\text\{[^{}]*\}$", latex)
    return f"{{{latex}}}" if is_whole or not latex else latex


def _fenced(opener: str, inside: str, closer: str) -> str:
    if (grid := _GRID.fullmatch(inside)) and (kind := _MATRICES.get(opener + closer)):
        return rf"\begin{{{kind}}}{grid[2]}\end{{{kind}}}"
    return rf"\left{_signs(opener) or '.'}{inside}\right{_signs(closer) or '.'}"
