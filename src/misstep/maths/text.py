"""One canonical linear text for a stem or an option, however it was typed."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from misstep.maths.latex import CLOSE, DOT, MINUS, OPEN, flatten
from misstep.maths.markup import pieces

_Replacement = str | Callable[[re.Match[str]], str]
_Rule = tuple[str, re.Pattern[str], _Replacement]


def _rules(*rules: tuple[str, str, _Replacement]) -> list[_Rule]:
    """Each is its cues, a pattern and a replacement. Any match holds one of the cues.

    Few rules match any one text, and looking for a cue costs far less than a search.
    """
    return [
        (cue, re.compile(pattern), replacement)
        for cues, pattern, replacement in rules
        for cue in cues.split("|")
    ]


def _apply(rules: list[_Rule], text: str) -> str:
    done = None
    for cue, pattern, replacement in rules:
        if cue in text and pattern is not done:
            done = pattern
            if pattern.search(text):  # `sub` prepares its replacement even with no match.
                text = pattern.sub(replacement, text)
    return text


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _power(match: re.Match[str]) -> str:
    return f"^{{{_folded(match[0])}}}"


def _places(match: re.Match[str]) -> str:
    return f".{_digits(match)}"


def _digits(match: re.Match[str]) -> str:
    return re.sub(r"\D", "", match[0])


def _mixed(match: re.Match[str]) -> str:
    """`2 and 1 over 2` is one number, except in "between 2 and 1/2" and its like."""
    before = match.string[max(match.start() - 30, 0) : match.start()]
    is_pair = re.search(r"(?:between|(?:sum|product|mean) of|[Aa]dd|[Mm]ultiply) $", before)
    is_worded = "over" in match.string[match.end() : match.end() + len(match[2]) + 5]
    is_one = int(match[2][:9]) < int(match[3][:9]) and (is_worded or not is_pair)
    return f"{match[1]} " if is_one else match[0]


def _spaced_minus(match: re.Match[str]) -> str:
    """After a space, a minus subtracts from a unit or a box, but is a sign after a word."""
    before = match.string[max(match.start() - 4, 0) : match.start()]
    is_unit = re.search(r"(?:\d (?!a[st]|b[ey]|i[fst]|o[fnr]|[st]o)[a-z]{1,2}|[□%°])$", before)
    return " - " if is_unit else " -"


_LOOK_ALIKES = str.maketrans(
    {
        character: standard
        for standard, characters in {
            "-": "−–‐‑‒",
            "×": "✕✖⨯·⋅∙",
            "*": "∗",
            "/": "⁄∕",
            ":": "∶",
            "≤": "⩽≦",
            "≥": "⩾≧",
            "□": "☐▢◻⬜■★☆⭐△▲○◯●◆◇♦Δ∆",
            "'": "‘’′",
            "⟨": "\u3008",
            "⟩": "\u3009",
            "∅": "Ø⌀",
            '"': "“”",
            "": "\u200b\ufeff\r\x00\x01\x02\x03\x04\x05\x06",
            " ": "\t",
        }.items()
        for character in characters
    }
)

# Before NFKC, which would turn 2³ into 23 and 1½ into 11⁄2.
_UNICODE = _rules(
    ("º|˚|⁰", r"[º˚]|⁰(?= ?[CF]\b)", "°"),
    ("ℝ|ℤ|ℕ|ℚ|ℂ", r"[ℝℤℕℚℂ]", lambda match: rf"\mathbb{{{_folded(match[0])}}}"),
    ("", r"[⁺⁻]?[⁰¹²³⁴-⁹ⁿ]+", _power),
    ("", r"[₀-₉]+", lambda match: f"_{_folded(match[0])}"),
    ("", r"(?<=\d)(?=[¼-¾⅐-⅞])", " "),
)

DECIMAL = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
"""Most options are no more than this, so each stage has a short cut for it."""
_BARE_NUMBER = re.compile(rf"(\\\( ?)?({DECIMAL.pattern})(?(1) ?\\\))")
_BARE_FRACTION = re.compile(r"\\\( ?(-?)\\frac\{([0-9]{1,30})\}\{([0-9]{1,30})\} ?\\\)")
_OPERAND = r"[\d)%□π]"
_STARTS = r"-?[\d(£$€□√]|-?\.\d|\\[a-z]"
_TYPED = _rules(
    ("**", r"(?<![\w)])\*\*([^*\n]+)\*\*", r"\1"),
    ("**", r"(?<=[\w)]) ?\*\* ?(?=[\w(-])", "^"),
    ("*", r"(?<=[\w)%□]) ?\* ?(?=[\w(£$€□√.-])", " × "),
    ("•", r"(?<=[\d)]) ?• ?(?=-?[\d(])", " × "),
    (
        " x | X ",
        rf"(?:(?<={_OPERAND})|(?<=\b[b-wyz])|(?<=[=+] \?)|(?<=^\?))"
        rf" [xX] (?={_STARTS}|\?|[a-wyz]\b)",
        " × ",
    ),
    (" and ", r"(?<![\d./])(?<!over )(\d+) and (?=\d+(?: over |/)\d)(?=(\d+)\D+(\d+))", _mixed),
    (
        " over ",
        r"(?<!istribute )(?<!istribute the )"
        r"\b(\d+|[b-z]|a(?= over -?\d+ [-+=])) over (?=-?\d|[b-z]\b)",
        r"\1/",
    ),
    ("cent", r"(?<=\d) ?per ?cent\b", "%"),
    (" ", r"(?<![\d.,/^_])(?<!\d )(?:[1-9]\d?|[1-9]\d\d(?= 0))(?: \d{3})+(?![\d/]| \d)", _digits),
    ("cbrt", r"\bcbrt ?(?=[(\d])", "∛"),
    ("pi", r"(?<![A-Za-z\\])pi(?:\b(?!cture)|(?=[a-z]\^))", "π"),
    (".", r"(?<=\d\.)(\d*)\((\d)(\d*)\)", lambda m: m[1] + m[2] + DOT + (m[3] and m[3] + DOT)),
)


_ANYWHERE = _rules(
    (".", r"\.\d{3}(?:(?:\\[,; ]|~) ?\d{1,3}| \d{3})+(?![\d./])(?: \d\d?(?![\d./]))?", _places),
    (".000 ", r"(?<=\b0)\.000 \d\d?(?![\d./])", _places),
    ("{,}|\\,|\\;|\\ |\\!|~", r"(?<=\d)(?:\{,\}|\\[,; ]|,\\!|~) ?(?=\d{3}(?!\d))", ","),
    ("sqrt", r"(?<![A-Za-z\\])sqrt ?(?=[(\d])", "√"),
    ("theta", r"(?<!\\)(?<!\\var)theta\b", "θ"),
    ("inf|Inf", r"(?<![\w\\])[Ii]nf\b(?:\.(?=,))?|(?:(?<=[-(,])|(?<=, ))infinity(?=[,)\]])", "∞"),
    ("_|[", r"(?:\\?_){2,}|(?<![!\\])\[ ?\?? ?\]", "□"),
)

_LETTER = r"(?<![A-Za-z])[A-Za-z]"
# m s^-1 is m/s. With no space at all it is algebra, as in 3gh^-1.
_PER = (
    r"(?<=\d)(?= |[a-zN]+ |ms|kmh) ?([cmk]?m|k?g|m?l|mi|ft|rad|N|J)"
    r" ?(s|h|min|c?m|l|kg)\^\(-([123])\)"
)
_TIDY = _rules(
    ("", r"[^\S\n]{2,}|[^\S\n ]", " "),
    ("\n", r" ?\n\s*", "\n"),
    ("...|. . .", r"\.{3,}|\. \. \.", "…"),
    ("->", r" ?-{1,2}> ?", " → "),
    ("∘", r"(?<=\d) ?∘", "°"),
    ("∘", r" ?∘ ?", " ∘ "),
    (" o ", r"(?<=\([a-z]) o (?=[a-z]\))", " ∘ "),
    ("U|∪", r"(?<=[)\]]) ?[U∪] ?(?=[(\[])", " ∪ "),
    (
        "_",
        r"(?<![\w)])(?:\{\})?[\^_](\d+) ?([CP]) ?_(\d+)|\b(\d+)([CP])_(\d+)",
        r"\1\2\3\4\5\6",
    ),
    ("<=", r"<=", "≤"),
    (">=", r">=", "≥"),
    ("+/-", r"\+/-", "±"),
    ("?", r"(?<=[=+×÷/(^<>≤≥−])( ?)\?|(?<=[ \d]-)( ?)\?|(?<![\w)])\?(?= ?[=+×÷/−%])", r"\1\2□"),
    # (1,200) is a point, and 100,200,300,… is a sequence.
    (
        ",",
        r"(?<![\d.])(?<!\d,)(?!(?<=[(\[⟨])\d+,\d+[)\]⟩])(?!(?<=[(\[⟨][-−])\d+,\d+[)\]⟩])"
        r"[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d|, ?…)",
        _digits,
    ),
    ("\n", r"[(\[]([^\n()\[\]]{1,20})\n([^\n()\[\]]{1,20})[)\]]", r"(\1; \2)"),
    ("−", r"(?<=[\w)□%°…\u0307!])−|(?<=[\w)]\|)−|(?<=[A-Za-z]')−", " - "),
    ("−", r"(?<=[\w)□%°]) − ?", _spaced_minus),
    ("−", MINUS, "-"),
    ("-", rf"(?:(?<={_OPERAND})|(?<={_LETTER}))-(?=[\d(□√£$π]|[A-Za-z](?![A-Za-z]))", " - "),
    ("", r" ?([=<>≤≥≠≈≡×÷]) ?", r" \1 "),
    ("+|±", r"(?<=[\w)□%°…\u0307!']) ?([+±]) ?", r" \1 "),
    ("x|X", r"(?<=\d)[xX](?=\d)", " × "),
    (",|;", r"([,;])(?=[^\s\"'])", r"\1 "),
    ("/", r"(?<=[\d)□]) ?/ ?(?=[\d(□-])|(?<=[a-z])/ (?=[a-z])", "/"),
    (" ", r"(?<=[(\[⟨£$€√^]) | (?=[)⟩,;%°?^…]|\.(?!\d))|(?<=°) (?=[CF]\b)", ""),
    (",…", r",…", ", …"),
    (":", r"(?<=[\w□]) :(?=[\w□(-])|(?<=[\d□]) : (?=[\d□])", ":"),
    ("", r"(?<=[\dπ□])(?=(?:[cmk]m|[mk]g|[mc]l|mph|ft|lbs?|oz|mins?|hrs?|secs?)\b)", " "),
    ("^-", r"\^-(\d+)", r"^(-\1)"),
    ("^(-", _PER, lambda m: f" {m[1]}/{m[2]}" + (f"^{m[3]}" if m[3] != "1" else "")),
    ("√(|∛(|^(", r"(?<=[√∛^])\((\d+)\)(?!\d)", r"\1"),
    (
        "/(|^(|√(|)/",
        r"(?<=[/^√])\([^()\n]*\)|\([^()\n]*\)(?=/)",
        lambda m: re.sub(r" ([-+]) ", r"\1", m[0]),
    ),
    ("  ", r" {2,}", " "),
    ("\n", r" ?\n ?", "\n"),
)

_RELATES = r"(?:[=<>≤≥]|\\[lg]eq?(?![a-z]))"
_INSIDE = f"[^{OPEN}{CLOSE}]{{0,200}}?"
_SIDE_BY_SIDE = _rules(
    (
        f"{CLOSE}{OPEN}|{CLOSE} {OPEN}|{CLOSE}  |quad",
        rf"({_RELATES}{_INSIDE}(?:\d|[)}}]|\b[a-z]|(?<=\d)[a-z])) *(?:{CLOSE} *{OPEN}|\\q?quad\b)"
        rf"(?= *(?:[\w(]|\\frac){_INSIDE}{_RELATES})",
        f"\\1{CLOSE}\n{OPEN}",
    ),
)
"""Two statements with only a gap between, which would run together as y = 3x + 2y = 8."""


@lru_cache(maxsize=16384)
def plain(text: str) -> str:
    """`text` without its markup, in the notation that `parse` reads.

    Signs between two operands get one space each side, except inside a fraction, a power or a
    root: `2 3/5 × (x + 1)`, `(x+1)/(2x)`, `2^(n+1)`, `√(x+1)`, `∛8`, `3:5`, `(3, -4)`. A letter
    touches its coefficient and a unit stands apart: `5m` and `5 m`. A box, star or blank is `□`, a
    column vector `(3; -4)`, a matrix `[1, 2; 3, 4]`, a picture `[picture: alt text]`, and table
    cells are split by ` | `.
    """
    if number := _BARE_NUMBER.fullmatch(text):
        return number[2]
    if number := _BARE_FRACTION.fullmatch(text):
        return f"{number[1]}{number[2]}/{number[3]}"
    if not text.isascii():
        text = _folded(_apply(_UNICODE, text))
    parts = []
    for segment, _, _ in pieces(_apply(_ANYWHERE, text.translate(_LOOK_ALIKES))):
        if segment.kind == "maths":
            parts.append(OPEN + segment.text + CLOSE)
        elif segment.kind == "prose":
            parts.append(_apply(_TYPED, segment.text))
        else:
            alt = plain(segment.text.replace("[", "(").replace("]", ")"))
            parts.append(f"[picture: {alt}]")
    return _apply(_TIDY, flatten(_apply(_SIDE_BY_SIDE, "".join(parts)))).strip()
