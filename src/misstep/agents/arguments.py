"""What the tools take and return, whether a model, an MCP client or an HTTP client calls them."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, Field

# Pydantic refuses typing.TypedDict on Python 3.11.
from typing_extensions import TypedDict

from misstep.graphs.loading import MAX_N

# Models often send the key 12 as a number.
Text = Annotated[str, Field(coerce_numbers_to_str=True)]
Stem = Annotated[Text, Field(description="The whole question, in plain text or LaTeX. No options.")]
Key = Annotated[
    Text,
    Field(
        description="The correct answer as shown, such as 5/6 or 12 cm. If it is empty, it is "
        "worked out where that can be done with certainty."
    ),
]
Explanation = Annotated[Text, Field(description="How the key is reached. May be empty.")]
Keep = Annotated[
    Sequence[Text],
    Field(description="Wrong options that the question already has, to be kept. May be empty."),
]
Count = Annotated[
    int | None, Field(description=f"How many distractors, from 1 to {MAX_N}. Usually 3.")
]
Topics = Annotated[Sequence[Text], Field(description="From broad to narrow. May be empty.")]
Calculation = Annotated[
    Text,
    Field(
        description="For a word problem, the arithmetic that it comes down to, over its own "
        "numbers, such as (50 - 14) ÷ 4. May be empty."
    ),
]
StudentAnswer = Annotated[
    Text, Field(description="What the student wrote, not an option's letter.")
]


class Arguments(BaseModel):
    """A question that needs distractors."""

    model_config = ConfigDict(extra="forbid")

    stem: Stem
    key: Key = ""
    explanation: Explanation = ""
    keep: Keep = ()
    n: Count = None
    topics: Topics = ()
    calculation: Calculation = ""


class DiagnosisArguments(BaseModel):
    """A question, and one student's answer to it."""

    model_config = ConfigDict(extra="forbid")

    stem: Stem
    answer: StudentAnswer
    key: Key = ""
    topics: Topics = ()
    calculation: Calculation = ""


class Option(TypedDict):
    """A wrong option. `proof` says why it is certainly wrong."""

    text: str
    misconception: NotRequired[str]
    feedback: NotRequired[str]
    working: NotRequired[str]
    proof: NotRequired[str]
    source: NotRequired[str]


class Answer(TypedDict):
    """The distractors, best first, the key if it was worked out, and what needs attention."""

    distractors: list[Option]
    key: NotRequired[str]
    notes: NotRequired[list[str]]
    error: NotRequired[str]


class Mistake(TypedDict):
    """One way to reach the student's answer. `score` is the share of belief in it."""

    misconception: str
    working: str
    feedback: str
    source: str
    score: float


class Finding(TypedDict):
    """The verdict on an answer, and the mistakes that lead to it, likeliest first."""

    verdict: Literal["right", "wrong", "unknown"]
    mistakes: list[Mistake]
    reason: NotRequired[str]
    key: NotRequired[str]
    notes: NotRequired[list[str]]
    error: NotRequired[str]
