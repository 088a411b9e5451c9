"""The numbers and letters that Word puts before the paragraphs of a list, and does not store."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from misstep.formats.documents.xml import Node, attribute, child, setting

_ROMAN = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_LONGEST_CHAIN = 20  # Styles may be based on each other in a ring.


class Styles:
    def __init__(self, root: Node | None) -> None:
        self._styles = _by("styleId", root, "style")

    def chain(self, name: str | None) -> Iterator[Node]:
        """A style, then those that it is based on."""
        for _ in range(_LONGEST_CHAIN):
            if name is None or (style := self._styles.get(name)) is None:
                return
            yield style
            name = setting(style, "basedOn")

    def setting(self, node: Node, path: str) -> str | None:
        """A property of a paragraph or a run, its own or its style's."""
        name = setting(node, "pPr/pStyle" if path.startswith("pPr") else "rPr/rStyle")
        values = (setting(holder, path) for holder in (node, *self.chain(name)))
        return next((value for value in values if value is not None), None)


class Numbering:
    """Give it each paragraph once, in order."""

    def __init__(self, root: Node | None, styles: Styles) -> None:
        self._styles = styles
        self._lists = _by("numId", root, "num")
        self._designs = _by("abstractNumId", root, "abstractNum")
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def label(self, paragraph: Node) -> str:
        """Such as `3.` or `(b)`, indented by its level, with the tab that follows it."""
        name = self._styles.setting(paragraph, "pPr/numPr/numId")
        if name is None or (used := self._lists.get(name)) is None:
            return ""
        depth = min(_whole(self._styles.setting(paragraph, "pPr/numPr/ilvl"), 0), 8)
        design = self._design(used)
        overrides = _by("ilvl", used, "lvlOverride")
        levels = _by("ilvl", self._designs.get(design), "lvl")

        def value(level: int, path: str) -> str | None:
            own = setting(overrides.get(str(level)), f"lvl/{path}")
            return setting(levels.get(str(level)), path) if own is None else own

        # Lists of one design count on from each other, unless one says where it starts.
        counts = self._counts[design]
        restart = setting(overrides.get(str(depth)), "startOverride")
        if restart is not None and (name, depth) not in self._begun:
            counts[depth] = _whole(restart, 1)
        else:
            counts[depth] = counts.get(depth, _whole(value(depth, "start"), 1) - 1) + 1
        self._begun.add((name, depth))
        for deeper in range(depth + 1, 9):
            if value(deeper, "lvlRestart") != "0":
                counts.pop(deeper, None)

        def written(slot: re.Match[str]) -> str:
            level = int(slot[1]) - 1
            return _written(counts.get(level, 1), value(level, "numFmt") or "")

        label = re.sub(r"%([1-9])", written, (value(depth, "lvlText") or "")[:40])
        if value(depth, "numFmt") == "bullet":
            label = "•"
        return f"{' ' * depth}{label}\t" if label.strip() else ""

    def _design(self, used: Node) -> str | None:
        name = setting(used, "abstractNumId")
        for style in islice(
            self._styles.chain(setting(self._designs.get(name), "numStyleLink")), 1
        ):
            return setting(self._lists.get(setting(style, "pPr/numPr/numId")), "abstractNumId")
        return name


def _by(key: str, root: Node | None, tag: str) -> dict[str | None, Node]:
    if root is None or child(root, tag) is None:
        return {}
    return {attribute(node, key): node for node in root.iterfind(f"{{*}}{tag}")}


def _whole(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"\d{1,4}", text) else default


def _written(number: int, form: str) -> str:
    if form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif form.endswith("Roman"):
        text = "x" * (number // 10) + _ROMAN[number % 10]
    else:
        return "" if form == "none" else str(number)
    return text.upper() if form.startswith("upper") else text
