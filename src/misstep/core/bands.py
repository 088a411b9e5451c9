"""Batch sequences of unlike lengths without paying for much padding."""

from collections.abc import Sequence


def bands(lengths: Sequence[int], padding: float) -> list[tuple[slice, int]]:
    """Runs of neighbours that are worth one call, each with its greatest length.

    `padding` is how many wasted positions cost as much as one more call.
    """
    found = [(slice(0, 1), lengths[0])]
    for place, length in enumerate(lengths[1:], 1):
        band, longest = found[-1]
        if max(longest - length, (length - longest) * (place - band.start)) <= padding:
            found[-1] = (slice(band.start, place + 1), max(longest, length))
        else:
            found.append((slice(place, place + 1), length))
    return found
