"""Whether a stem asks for no more than a reader of measures or data has understood."""

import re

from misstep.reading.stem import Stem, compiled

ALGEBRA = r"\d[abknpxy]\b|\b[a-z] [-+] \d|\d [-+] [a-z]\b"
"""An amount in letters, whose figures are not measurements."""

_INDIRECT = re.compile(
    r"\bsays?\b|\bthinks?\b|\bwho (?:is|do|has|was)\b|\bstep\b|estimat|statement|"
    r"\btrue\b|\bfalse\b|wrong|mistake|"
    r"incorrect|\bbounds?\b|could be|possible|which (?:ratio|formula|equation|unit|diagram|shape)|"
    r"in the formula|heading|represent\?|\bwhy\b|explain|closest|always|never|denominator|"
    r"numerator|\bratio\b|\bodds\b"
)
_QUALIFIED = re.compile(r"\bnot\b(?! (?:drawn )?to scale)|\bfirst\b(?! quartile)")
_UNCOUNTED = re.compile(
    r"\b(?:half|halves|(?:one|a)[ -](?:third|quarter|fourth|fifth)|thirds|quarters|dozen|twice|"
    r"double[ds]?|triple[ds]?|again|and back|the same(?! as| length| size| time| unit)|pairs?|"
    r"some(?! (?:children|students|people|pupils|friends|families|adults|cars))|"
    r"several|two|three|four|five|six|seven|eight|nine|ten|twelve|"
    r"an? (?:hour|day|week|month|year|minute))\b"
)
_HARMLESS = re.compile(
    r"\w+ (?:decimal|significant)|\w+[ -](?:sided|dimensional)|"
    r"(?:the|these|its|has|^|\.) ?(?:two|three|four) (?:\w+ )?(?:sides|legs|angles|bases)"
)
_EVERYDAY = """
    what which find calculate how many much give write show state express convert change the this
    that these those its his her their they she are was were will would should does did has have had
    there for from with into and your answer answers value size exact total measure number amount
    equal equivalent same long nearest decimal places significant figures terms whole tenth
    hundredth use using round rounded correct correctly calculation expression following shown below
    above marked labelled labeled replace star missing diagram shape figure square cubic units
    fraction percentage simplest form without calculator please random chosen selected picked
"""
_KNOWN = frozenset(word[:4] for word in _EVERYDAY.split())
_SENTENCE = re.compile(r"[^.?!]*(?:(?<=\d)\.(?=\d)[^.?!]*)*[.?!]?")
_ASIDE = re.compile(r"3\.14\d*|22/7|\d (?:decimal|significant)|nearest \d+")
_ASKS = re.compile(r"\b(?:what|which|find|calculate|how|when)\b")


def asks_directly(stem: Stem, events: bool = False) -> bool:
    """Whether it wants one value, and not a judgement of a claim, a method or an estimate.

    Among `events`, "not" and "first" only say which one is meant.
    """
    question = stem.question
    is_qualified = not events and _QUALIFIED.search(question)
    return not is_qualified and not _INDIRECT.search(question) and question.count("?") < 2


def is_plain(stem: Stem, topic: str, read: str = "(?!)", events: bool = False) -> bool:
    """Whether it asks directly, with no amount hidden in words, and about nothing new.

    The pattern `read` matches the amounts in words that the reader has used. The sentence that asks
    may have only everyday words, those that match `topic`, and those that the story has used.
    """
    if not asks_directly(stem, events):
        return False
    if _UNCOUNTED.search(_HARMLESS.sub("", compiled(read).sub(" ", stem.question))):
        return False
    if compiled(ALGEBRA).search(compiled(read).sub(" ", stem.wording)):
        return False
    asking = [sentence for sentence in _SENTENCE.findall(stem.question) if _ASKS.search(sentence)]
    story = stem.wording.replace(asking[-1].strip(), " ") if asking else ""
    if not re.search(r"\d", _ASIDE.sub("", story)):
        return True
    told = {word[:4] for word in re.findall(r"[a-z]{3,}", story)}

    words = re.findall(r"[a-z]{3,}", compiled(rf"\b(?:{topic})\w*").sub(" ", asking[-1]))
    return all(word[:4] in _KNOWN or word[:4] in told or word[:3] in told for word in words)
