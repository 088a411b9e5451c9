"""What a spreadsheet, or a missing pair of quotes, does to the text of a cell."""

import re

from misstep.formats.cells import RETYPE

_EATEN = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|ERROR!|SPILL!)|Err:5\d\d|#{4,}")
# UTF-8 that was read as Windows-1252 and saved again: Ã— for ×, Â£ for £, âˆ’ for −.
_GARBLED = re.compile("Ã[—·©]|Â[£°²³½¼¾±·\xa0]|â[€ˆ‰‚][^\x00-\x7f]|Ï€")

_MONTH = "(?:Jan|Feb|M[aä]r|Mrz|Apr|Ma[yi]|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz])"
_DATE = re.compile(
    rf"(?:\d\d?(?:[-/. ]|\. ){_MONTH}\.?(?:[-/. ]\d{{2,4}})?|{_MONTH}[-/. ]\d{{1,4}}"
    r"|\d\d?([-/.])\d\d?\1(?:19|20)\d\d|[0-3]?\d([/.])[0-3]?\d\2\d\d|0\d/\d\d|\d\d/0\d"
    r"|(?:19|20)\d\d([-/])\d\d?\3\d\d?)(?:[ T]0?0:00(?::00)?)?",
    re.I,
)
# 5:12 is a ratio as typed. Only padding, or a half of the day, shows that it became a time.
_TIME = re.compile(r"(?=0\d|.*:0\d|.*M)\d+:[0-5]\d(?::[0-5]\d)?(?: ?[AP]M)?")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+)?E[+-]\d\d+")

_ABOUT_DATES = re.compile(
    r"\b(?:dates?|calendar|(?:birth|mon|tues|wednes|thurs|fri|satur|sun)day|when"
    r"|wh\w+ (?:day|month)|(?:day|week|month)s? (?:after|before|later|earlier|ago|from))\b",
    re.I,
)
_ABOUT_TIMES = re.compile(
    r"\b(?:time|timetable|clock|watch|when|hours?|minutes?|seconds|hrs?|mins?|secs?|noon|midday"
    r"|midnight|past|quarter to|arrives?|how long|duration)\b|\d ?[ap]\.?m\b|\b0\d:\d\d",
    re.I,
)
_ABOUT_RATIOS = re.compile(r"\b(?:ratios?|simplify|simplest)\b", re.I)
_ABOUT_EXPONENTS = re.compile(r"calculator|spreadsheet|\bE[ -]notation|\dE[+-]?\d", re.I)

_NUMBER_START = re.compile(r"(?<![\d.])\d{1,3}$")
_NUMBER_REST = re.compile(r"\d{3}(?!\d)")
_PLAINLY_A_REST = re.compile(r"000(?!°)|\d{3} (?:to the|and|by|from|of|into|is|as) ")


def lost(cell: str) -> str:
    """Why no column could use this text, or nothing."""
    if _EATEN.fullmatch(cell):
        return f"a spreadsheet took its text for a formula. {RETYPE}"
    return ""


def garbled(cell: str) -> str:
    if not cell.isascii() and _GARBLED.search(cell):
        return "its symbols were saved in the wrong encoding. Type them again"
    return ""


def converted(cell: str, stem: str) -> str:
    """What a spreadsheet made of an answer on its way to a text file, or nothing."""
    if _DATE.fullmatch(cell) and not _ABOUT_DATES.search(stem):
        what = "a fraction for a date"
    elif _TIME.fullmatch(cell) and not is_about_time(stem):
        what = "a ratio for a time"
    elif _EXPONENT.fullmatch(cell) and not _ABOUT_EXPONENTS.search(stem):
        return f"a spreadsheet shortened a long number. {RETYPE}, and save as .xlsx"
    else:
        return ""
    return f"a spreadsheet took {what}. {RETYPE}, and save as .xlsx"


def is_about_time(stem: str) -> bool:
    return " " in stem and bool(_ABOUT_TIMES.search(stem)) and not _ABOUT_RATIOS.search(stem)


def may_be_one_number(left: str, right: str) -> bool:
    """Whether the comma between two cells could be that of 1,500 or of 0,5."""
    if left == "0" and right.isdigit():
        return True
    return bool(_NUMBER_REST.match(right) and _NUMBER_START.search(left[-4:]))


def is_rest_of_number(right: str) -> bool:
    return bool(_PLAINLY_A_REST.match(right))
