"""The review page: one HTML file that needs no network."""

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from misstep.core.records import Result
from misstep.formats.lines import to_line
from misstep.formats.markup import page_html
from misstep.maths import option_key

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("text.js", "store.js", "card.js", "main.js")


def review_page(results: Iterable[Result], title: str = "Review") -> str:
    """A page on which to read, edit and download results. Maths is typeset here, as MathML."""
    results = list(results)
    lines = [to_line(result) for result in results]
    texts = dict.fromkeys(text for result in results for text in _texts(result))
    counts = Counter(len(result.distractors) for result in results if result.distractors)
    data = {
        "name": sha256(json.dumps(lines).encode()).hexdigest()[:24],
        "usual": max(counts, key=lambda count: (counts[count], count), default=1),
        "lines": lines,
        "hits": [_hits(result) for result in results],
        "markup": [(text, html) for text in texts if (html := page_html(text)) != text],
    }
    script = "\n".join(map(_part, _SCRIPTS))
    page = Template(_part("page.html")).substitute(
        title=escape(title),
        style=_part("page.css"),
        # With no "<" in it, the data can neither close its element nor open a comment.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    # A cut-off reply can end in half of a character, which could not be saved.
    return page.encode(errors="replace").decode()


def _part(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


def _texts(result: Result) -> Iterator[str]:
    yield from (result.question.stem, result.question.key, result.question.explanation)
    yield from (dropped.text for dropped in result.dropped)
    for option in (*result.distractors, *result.runners_up, *result.reference):
        yield from (option.text, option.misconception, option.working, option.feedback)


def _hits(result: Result) -> list[tuple[str, int]]:
    """Each candidate that the teacher offers too, with its place among the teacher's options."""
    places = {option_key(option.text): place for place, option in enumerate(result.reference)}
    candidates = (*result.distractors, *result.runners_up) if places else ()
    return [(c.text, places[key]) for c in candidates if (key := option_key(c.text)) in places]
