"""MathML as Office Math, which Word shows and edits as its own equations."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape, quoteattr

_PARTS = {
    "mfrac": ("f", "num", "den"),
    "msup": ("sSup", "e", "sup"),
    "msub": ("sSub", "e", "sub"),
    "msubsup": ("sSubSup", "e", "sub", "sup"),
    "munderover": ("sSubSup", "e", "sub", "sup"),
    "munder": ("limLow", "e", "lim"),
    "mover": ("limUpp", "e", "lim"),
}
_ACCENTS = {
    "˙": "\u0307",
    "¨": "\u0308",
    "^": "\u0302",
    "ˆ": "\u0302",
    "~": "\u0303",
    "→": "\u20d7",
}
_BARS = ("\u0332", "¯", "‾", "_", "\u0305")
_OPENERS, _CLOSERS = "([{|‖⟨⌊⌈", ")]}|‖⟩⌋⌉"
_PAIRS = {"(": (")", "]"), "[": ("]", ")"), "{": ("}",), "|": ("|",)}
_INFIX = set("=<>≤≥≠≈≡×÷⋅/")
_INVISIBLE = "\u2062\u2063\u2064"
_NAMESPACES = (
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
)


def office_math(formula: Element, points: float) -> str:
    font = (
        '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>'
        f'<w:sz w:val="{max(2, int(2 * points))}"/></w:rPr><m:t '
    )
    return f"<m:oMath {_NAMESPACES}>{_row(list(formula)).replace('<m:t ', font)}</m:oMath>"


def _tag(name: str, *inside: str, **properties: str) -> str:
    settings = "".join(f"<m:{key} m:val={quoteattr(value)}/>" for key, value in properties.items())
    settings = settings and f"<m:{name}Pr>{settings}</m:{name}Pr>"
    return f"<m:{name}>{settings}{''.join(inside)}</m:{name}>"


def _run(text: str, **properties: str) -> str:
    return text and _tag("r", f'<m:t xml:space="preserve">{escape(text)}</m:t>', **properties)


def _row(nodes: Sequence[Element]) -> str:
    """Brackets are paired, as Word's own are, and a power takes the whole pair as its base."""
    done: list[str] = []
    opened: list[tuple[str, int]] = []
    for node in nodes:
        is_script = node.tag in ("msup", "msub", "msubsup")
        base = node[0] if is_script else node
        sign = (base.text or "") if base.tag == "mo" else ""
        if opened and sign in _PAIRS[opened[-1][0]]:
            opener, start = opened.pop()
            done[start:] = [_tag("d", _tag("e", *done[start + 1 :]), begChr=opener, endChr=sign)]
            if is_script:
                done[-1] = _built(node, done[-1])
            continue
        if sign in _PAIRS and not is_script:
            opened.append((sign, len(done)))
        done.append(_office(node))
    # LibreOffice draws an error beside a sign that lacks an operand.
    before, after = (
        _run("\u200b", nor="1")
        if nodes and nodes[at].tag == "mo" and nodes[at].text in signs
        else ""
        for at, signs in ((0, _INFIX), (-1, _INFIX | set("+−±")))
    )
    return before + "".join(done) + after


def _built(node: Element, base: str) -> str:
    name, *slots = _PARTS[node.tag]
    # An empty box is drawn as a dotted square.
    inside = [base or _run("\u200b"), *map(_office, node[1:])]
    properties = {"type": "noBar"} if node.get("linethickness") == "0" else {}
    return _tag(name, *map(_tag, slots, inside), **properties)


def _office(node: Element) -> str:
    tag, text = node.tag, node.text or ""
    if tag == "mi":
        return _run(text, sty="p") if len(text) > 1 or node.get("mathvariant") else _run(text)
    if tag == "mo" and text and text in _OPENERS + _CLOSERS:
        return _run(text, nor="1")
    if tag in ("mn", "mo"):
        return _run(text.strip(_INVISIBLE).replace("\u2061", "\u2009"))
    if tag == "mtext":
        return _run(text, nor="1")
    if tag == "mspace":
        size = node.get("width", "0")
        return _run(
            "" if size[0] == "-" or size == "0" else "\u2009" if size[0] == "0" else "\u2003" * 2
        )
    if tag == "msqrt":
        return _tag("rad", _tag("deg"), _tag("e", _row(list(node))), degHide="1")
    if tag == "mroot":
        return _tag("rad", _tag("deg", _office(node[1])), _tag("e", _office(node[0])))
    if tag == "msup" and node[1].text == "∘":
        return _office(node[0]) + _run("°")
    if tag in ("mover", "munder") and node[1].tag == "mo":
        mark, base = node[1].text or "", _tag("e", _office(node[0]))
        if mark in _BARS and not "".join(node[0].itertext()).strip():
            return _run("____", nor="1")
        if mark in _BARS:
            return _tag("bar", base, pos="top" if tag == "mover" else "bot")
        if node.get("accent"):
            return _tag("acc", base, chr=_ACCENTS.get(mark, mark))
    if tag in _PARTS:
        return _built(node, _office(node[0]))
    if tag == "mtable":
        return _matrix(node)
    if tag == "mphantom":
        return _tag("phant", _tag("e", _row(list(node))), show="0")
    if tag == "menclose" and not "".join(node.itertext()).strip():
        return _run("□")
    if tag == "menclose":
        sides = dict.fromkeys(["hideTop", "hideBot", "hideLeft", "hideRight", "strikeBLTR"], "1")
        struck = sides if "strike" in node.get("notation", "") else {}
        return _tag("borderBox", _tag("e", _row(list(node))), **struck)
    if len(node) > 2 and all(n.tag == "mo" and not n.get("stretchy") for n in (node[0], node[-1])):
        opener, closer = ((n.text or "").strip(_INVISIBLE) for n in (node[0], node[-1]))
        if opener in _OPENERS and closer in _CLOSERS:
            return _tag("d", _tag("e", _row(node[1:-1])), begChr=opener, endChr=closer)
    return _row(list(node))


def _matrix(table: Element) -> str:
    columns = max(map(len, table), default=0)
    rows = (
        _tag("mr", *(_tag("e", _row(row[at : at + 1]) or _run("\u200b")) for at in range(columns)))
        for row in table
    )

    def column(cell: Element) -> str:
        style = cell.get("style", "")
        side = next((s for s in ("left", "right") if f"text-align: {s}" in style), "center")
        return _tag("mc", count="1", mcJc=side)

    # Column arithmetic depends on its digits lining up.
    sides = _tag("mcs", *map(column, max(table, key=len, default=[])))
    return _tag("m", _tag("mPr", sides), *rows)
