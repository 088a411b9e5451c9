"""The records that pass between readers, graphs, scorers and writers."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

MAX_TEXT = 20_000
"""The most characters in a stem, a key or an explanation."""

TOO_FEW = "Only "
"""Starts the note that says why a result has too few distractors."""

Text = Annotated[str, Field(max_length=MAX_TEXT)]
FilledText = Annotated[Text, Field(pattern=r"\S")]


def _whole_characters(text: object) -> object:
    """A server may cut a reply in the middle of an emoji, and no file can hold the half."""
    return text.encode(errors="ignore").decode() if isinstance(text, str) else text


ModelText = Annotated[str, BeforeValidator(_whole_characters)]


class Record(BaseModel):
    """Frozen, so that parallel branches of a graph can share it."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Question(Record):
    """What a graph sees. It holds no teacher's distractors, so they cannot leak into a score."""

    id: str = ""
    stem: FilledText
    key: Text = ""
    """If it is blank, the engine works it out where it is sure."""
    explanation: Text = ""
    topics: tuple[str, ...] = ()
    """From broad to narrow."""
    task: dict[str, Any] | None = None
    """What is asked, as data. It is used in place of the readers, if it gives the key."""
    calculation: Text = ""
    """The arithmetic that the question comes down to, used in the same way."""

    def __hash__(self) -> int:
        # A task is a dict, which has no hash.
        return hash((self.id, self.stem, self.key))


class Distractor(Record):
    """A wrong option, and what is known of the mistake behind it."""

    text: str
    misconception: str = ""
    feedback: str = ""
    """Addressed to the student who chose it."""
    working: str = ""
    proof: str = ""
    """Why it is certainly wrong, if that is known."""
    source: str = ""
    """`teacher`, `llm`, `mistake:NAME`, `analogy:QUESTION_ID`, `near-miss:NAME` and the like."""
    score: float | None = None
    """The ranker's estimate that a teacher would offer it."""
    share: Annotated[float, Field(ge=0, le=1)] | None = None
    """The fraction of students who chose it."""
    count: Annotated[int, Field(ge=0)] | None = None
    """How many students gave it."""
    letter: str = ""
    """Its place in its author's list, where an option such as "Both A and B" depends on that."""


class MCQ(Record):
    """A question with its teacher's distractors, for banks, training and scoring."""

    question: Question
    distractors: tuple[Distractor, ...] = ()


class Dropped(Record):
    """A candidate that `check` removed."""

    text: str
    reason: str
    source: str = ""


class Call(Record):
    """One request to a model, and its reply."""

    prompt: ModelText
    reply: ModelText
    context: str = ""
    """A digest of the turns before the prompt, such as a system message, if there were any."""
    finish_reason: str = "stop"
    """`length` when the token limit cut the reply off, or the server's word for another cut."""
    input_tokens: int = 0
    output_tokens: int = 0
    cached: bool = False
    model: str = ""
    ignored: tuple[str, ...] = ()
    """The settings that the server refused, and the call went without, such as `temperature`."""
    tool_calls: tuple[tuple[str, str, ModelText], ...] = ()
    """Each an id, a tool's name, and its arguments as JSON."""


class Result(Record):
    """What a graph made of one question."""

    question: Question
    distractors: tuple[Distractor, ...] = ()
    runners_up: tuple[Distractor, ...] = ()
    """Checked candidates that missed the cut, best first."""
    dropped: tuple[Dropped, ...] = ()
    task: dict[str, Any] | None = None
    """The engine's reading of the question, if the key confirmed one."""
    calculation: str = ""
    """That reading as arithmetic over the stem's own numbers, where it comes down to some."""
    notes: tuple[str, ...] = ()
    """What needs a person's attention: why there are too few distractors, or a doubtful key."""
    examples: tuple[str, ...] = ()
    """The ids of the bank's questions that served as examples."""
    calls: tuple[Call, ...] = ()
    reference: tuple[Distractor, ...] = ()
    """The teacher's distractors, attached after the graph has run, for scoring and review."""
    error: str | None = None

    @property
    def doubts(self) -> tuple[str, ...]:
        """The notes that say something may be wrong, which a count of distractors cannot show."""
        return tuple(note for note in self.notes if not note.startswith(TOO_FEW))


class Bank:
    """The questions of one file. `problems` describes each row that was left out."""

    def __init__(self, mcqs: Iterable[MCQ], source: str = "", problems: Iterable[str] = ()) -> None:
        self.mcqs = tuple(mcqs)
        self.source = source
        self.problems = tuple(problems)

    @cached_property
    def digest(self) -> str:
        """Identifies the content, however the file was saved."""
        digest = sha256()
        for mcq in self.mcqs:
            digest.update(mcq.model_dump_json(exclude_defaults=True).encode())
        return digest.hexdigest()[:32]

    def __len__(self) -> int:
        return len(self.mcqs)

    def __iter__(self) -> Iterator[MCQ]:
        return iter(self.mcqs)

    def __getitem__(self, index: int) -> MCQ:
        return self.mcqs[index]

    def __repr__(self) -> str:
        return f"Bank({self.source!r}, {len(self)} questions)"
