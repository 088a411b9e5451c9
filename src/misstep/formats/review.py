"""The review page as one HTML file that needs no network, from the scripts that the app serves."""

import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from misstep.core.records import Result
from misstep.formats.option_order import Option, as_written, pointers, shuffled
from misstep.formats.page_data import markup, markup_of, page_line, wanted
from misstep.formats.quiz import order_seed
from misstep.maths.markup import pieces

PAGE = Path(__file__).with_name("page")
STYLES = ("page.css", "print.css")

_IMPORT = re.compile(r'^import \{[^{}]*\} from "\./(\w+\.js)";\n', re.M)


def review_page(results: Iterable[Result], title: str = "Review") -> str:
    """A page on which to read, edit and download results. Maths is typeset here, as MathML."""
    results = list(results)
    lines = [page_line(result) for result in results]
    data = {
        "title": title,
        "wanted": wanted(results),
        "keys": list(_keys(results)),
        "lines": lines,
        "orders": [_order(result) for result in results],
        "markup": list(markup_of(lines).items()),
        "formulas": list(markup(f for result in results for f in _formulas(result)).items()),
    }
    # With no "<" in it, the data can neither close its element nor open a comment.
    held = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    script = "".join(_modules("offline.js", set()))
    page = shell(
        title,
        policy=f"script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'",
        style="".join(map(_part, STYLES)),
        scripts=f'<script id="data" type="application/json">{held}</script>\n'
        f'<script type="module">{script}</script>',
    )
    # A cut-off reply can end in half of a character, which could not be saved.
    return page.encode(errors="replace").decode()


def shell(title: str, *, policy: str, style: str, scripts: str) -> str:
    """`policy` adds to a Content-Security-Policy that allows nothing but styles."""
    page = Template(_part("page.html"))
    return page.substitute(title=escape(title), policy=policy, style=style, scripts=scripts)


def _part(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _modules(name: str, done: set[str]) -> Iterator[str]:
    """A module after those that it imports. They share one scope, so their names must differ."""
    done.add(name)
    source = _part(name)
    for needed in _IMPORT.findall(source):
        if needed not in done:
            yield from _modules(needed, done)
    yield re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.M)


def _keys(results: list[Result]) -> Iterator[str]:
    """From what a question says and not where it stands, so that changes follow it."""
    seen: Counter[str] = Counter()
    for result in results:
        said = json.dumps([result.question.stem.split(), result.question.key.split()])
        seen[said] += 1
        yield sha256(f"{said} {seen[said]}".encode()).hexdigest()[:16]


def _order(result: Result) -> list[int]:
    """The options' places as `export` prints them. The key comes after the distractors."""
    question = result.question
    options = [Option(d.text, "", letter=d.letter) for d in result.distractors]
    options.append(Option(question.key, "", is_key=True))
    naming = pointers(options, question.stem)
    order = (naming and as_written(options, naming)) or shuffled(options, order_seed(question, 0))
    return [options.index(option) for option in order]


def _formulas(result: Result) -> Iterator[str]:
    """The page has no converter, so it keeps these for when the words around them are edited."""
    question = result.question
    for text in (question.stem, question.explanation, *(d.text for d in result.distractors)):
        for piece, start, end in pieces(text):
            if piece.kind != "prose" and end - start < len(text):
                yield text[start:end]
