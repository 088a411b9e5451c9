"""Units of measure and money: their spellings and exact sizes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from misstep.maths.tree import MathsError

CURRENCIES = "£$€¥₹"
"""The signs that stand before their number."""


@dataclass(frozen=True, slots=True)
class Unit:
    symbol: str
    """The canonical spelling: `cm`, `cm^2`, `km/h`, `min`, `£`, `p`, `°`."""
    dimension: str
    """Units convert to one another when this is the same: `length`, `length^2`, `mass`, ..."""
    size: Fraction
    """In metres, grams, seconds, degrees or whole pounds and dollars."""
    singular: str
    plural: str


# symbol, size, singular, plural, other spellings
_TABLE = {
    "length": """mm 1/1000 millimetre millimetres; cm 1/100 centimetre centimetres cms;
        dm 1/10 decimetre decimetres; m 1 metre metres; km 1000 kilometre kilometres kms;
        in 0.0254 inch inches; ft 0.3048 foot feet; yd 0.9144 yard yards yds;
        mi 1609.344 mile miles""",
    "length^2": "ha 10000 hectare hectares; acre 4046.8564224 acre acres",
    "length^3": """ml 1/1000000 millilitre millilitres; cl 1/100000 centilitre centilitres;
        l 1/1000 litre litres; kl 1 kilolitre kilolitres""",
    # Pints differ between countries, so they convert among themselves and not to litres.
    "capacity": """fl_oz 1/16 fluid_ounce fluid_ounces; cup 1/2 cup cups; pt 1 pint pints;
        qt 2 quart quarts; gal 8 gallon gallons""",
    "mass": """mg 1/1000 milligram milligrams; g 1 gram grams; kg 1000 kilogram kilograms kgs;
        t 1000000 tonne tonnes; oz 28.349523125 ounce ounces; lb 453.59237 pound pounds lbs;
        ton 907184.74 ton tons""",
    "time": """ms 1/1000 millisecond milliseconds; s 1 second seconds sec secs;
        min 60 minute minutes mins; h 3600 hour hours hr hrs; day 86400 day days;
        week 604800 week weeks""",
    "calendar": """month 1 month months; year 12 year years yr yrs; decade 120 decade decades;
        century 1200 century centuries""",
    "angle": "° 1 degree degrees deg",
    "radians": "rad 1 radian radians rads",
    "force": "N 1 newton newtons; kN 1000 kilonewton kilonewtons",
    "force/length^2": "Pa 1 pascal pascals; kPa 1000 kilopascal kilopascals",
    "energy": "J 1 joule joules; kJ 1000 kilojoule kilojoules",
    "celsius": "°C 1 degree_Celsius degrees_Celsius degrees_C",
    "fahrenheit": "°F 1 degree_Fahrenheit degrees_Fahrenheit degrees_F",
    "sterling": "£ 1 pound pounds; p 1/100 penny pence",
    "dollars": "$ 1 dollar dollars; ¢ 1/100 cent cents",
    "euros": "€ 1 euro euros",
    "yen": "¥ 1 yen yen",
    "rupees": "₹ 1 rupee rupees",
    "number": """thousand 1000 thousand thousand; million 1000000 million million;
        billion 1000000000 billion billion""",
}

UNITS: dict[str, Unit] = {}
"""The simple units by symbol. `unit_of` also reads their squares, cubes and rates."""
_SPELLINGS: dict[str, Unit] = {}

for _dimension, _rows in _TABLE.items():
    for _row in _rows.split(";"):
        _symbol, _size, *_names = (cell.replace("_", " ") for cell in _row.split())
        UNITS[_symbol] = Unit(_symbol, _dimension, Fraction(_size), _names[0], _names[1])
        for _name in (_symbol, *_names, *(re.sub(r"tre(s?)$", r"ter\1", n) for n in _names)):
            _SPELLINGS.setdefault(_name.lower(), UNITS[_symbol])


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words, with what they begin with written only once.

    Dozens of patterns hold it, and a plain list of words is slow both to compile and to match.
    """
    ends: dict[str, list[str]] = {}
    for word in words:
        ends.setdefault(word[:1], []).append(word[1:])
    ways = [re.escape(first) + _any_of(rest) for first, rest in ends.items() if first]
    ways += [""] * ("" in ends)
    return ways[0] if len(ways) == 1 else f"(?:{'|'.join(ways)})"


_RATES = {"mph": "mi/h", "kph": "km/h", "kmh": "km/h"}
_LONG = _any_of(s for s in _SPELLINGS if len(s) > 1)
_NAME = rf"(?:(?i:{_LONG})|[mglLtshpNJ°¢{CURRENCIES}])(?![A-Za-z])"
_POWERED = rf"(?:(?:square|sq\.?|cubic) )?{_NAME}(?:\^[23](?!\d)| squared| cubed)?"
UNIT = re.compile(rf"(?:mph|kph|kmh)\b|{_POWERED}(?:(?:/| per ){_POWERED})?")
"""Matches a unit in plain text."""


@lru_cache(maxsize=1024)
def unit_of(spelling: str) -> Unit | None:
    """The unit that `spelling` names (`feet`, `cm^2`, `square metres`, `km per hour`), if any."""
    text = spelling.strip().lower()
    text = _RATES.get(text, text)
    if text in _SPELLINGS:
        return _SPELLINGS[text]
    if len(parts := re.split(r"/| per ", text)) == 2:
        top, bottom = map(unit_of, parts)
        if not top or not bottom:
            return None
        symbol = f"{top.symbol}/{bottom.symbol}"
        return Unit(
            "mph" if symbol == "mi/h" else symbol,
            f"{top.dimension}/{bottom.dimension}",
            top.size / bottom.size,
            f"{top.singular} per {bottom.singular}",
            f"{top.plural} per {bottom.singular}",
        )
    name = re.sub(r"^(?:square|sq\.?|cubic) |(?:\^[23]| squared| cubed)$", "", text)
    if (base := _SPELLINGS.get(name)) is None:
        return None
    power, word = (3, "cubic") if re.search("cub|3", text) else (2, "square")
    return Unit(
        f"{base.symbol}^{power}",
        f"{base.dimension}^{power}",
        base.size**power,
        f"{word} {base.singular}",
        f"{word} {base.plural}",
    )


def convert(value: Fraction | int, source: str, target: str) -> Fraction:
    """`value` in `source` units, as a number of `target` units."""
    old, new = unit_of(source), unit_of(target)
    if not old or not new or old.dimension != new.dimension:
        raise MathsError(f"{source!r} does not convert to {target!r}.")
    return value * old.size / new.size
