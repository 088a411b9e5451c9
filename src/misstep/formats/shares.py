"""Students' shares, given as fractions of one or as percentages."""

import re
from collections.abc import Iterable

from misstep.core.errors import InputError
from misstep.formats.lines import Line

_SHARE = re.compile(r"(\d+(?:\.\d*)?(?:e-\d+)?|\.\d+)\s*(?:(%)|/\s*([1-9]\d*))?", re.I)
_UNKNOWN = ("", "-", "n/a", "na", "nan")


def mostly_percentages(lines: Iterable[Line]) -> bool:
    """Whether a file's bare numbers are percentages, so that its rare 0.5 is half a percent."""
    largest = [max(bare) for line in lines if (bare := _bare(line))]
    return sum(number > 1 for number in largest) * 2 > len(largest)


def settle_shares(line: Line, percentages: bool) -> None:
    """Turn each of a line's shares into a fraction of one."""
    scale = 100 if percentages or max(_bare(line), default=0) > 1 else 1
    for option, text, match in _shares(line):
        if text.lower() in _UNKNOWN:
            option["share"] = None
            continue
        share = float(match[1]) / float(100 if match[2] else match[3] or scale) if match else 2
        if not share <= 1:
            raise InputError(f"the share {text[:40]!r} is not from 0 to 1, or from 0% to 100%")
        # Dividing by 100 leaves binary dust: 1.1% is 0.011.
        option["share"] = share if match and share == float(match[1]) else round(share, 12)


def _shares(line: Line) -> list[tuple[Line, str, re.Match[str] | None]]:
    options = line.get("distractors")
    texts = [
        (option, str(option["share"]).strip())
        for option in (options if isinstance(options, list) else [])
        if isinstance(option, dict) and option.get("share") is not None
    ]
    return [(option, text, _SHARE.fullmatch(text.replace(",", "."))) for option, text in texts]


def _bare(line: Line) -> list[float]:
    return [float(match[1]) for _, _, match in _shares(line) if match and match.lastindex == 1]
