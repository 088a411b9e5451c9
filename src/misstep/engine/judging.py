"""Decide whether an option is right, wrong with a proof, or not known to be either."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from misstep.core.records import Question
from misstep.engine import contradicting, uniqueness
from misstep.engine.families import is_other_member
from misstep.engine.proposing import propose
from misstep.engine.symmetries import is_mirror, is_part, is_recast, is_roughly_the_key, is_twin
from misstep.engine.understanding import Understanding, understand
from misstep.maths import (
    Answer,
    Quantity,
    Relation,
    Several,
    Words,
    plain,
    provably_differ,
    read_answer,
    same_option,
)
from misstep.maths.paraphrases import paraphrases
from misstep.maths.solving import unknowns
from misstep.reading import Reading, Trust
from misstep.reading.asking import Asking, asking
from misstep.reading.claims import claim_in
from misstep.reading.constraints import suggested
from misstep.reading.forms import forms_asked
from misstep.reading.stories.story import may_be_answer
from misstep.tasks import Task, Verdict
from misstep.tasks.clause import letters_in
from misstep.tasks.forms import Form
from misstep.tasks.select import UNKNOWN, Select

DIFFERS = Verdict("unknown", "it differs from the key, and the question has one answer")
"""Not proved wrong, since the question was not solved, but fit to offer."""

_ASKS_FOR_A_STATEMENT = r"\b(?:true|false|why|statement|type|kind|sort)\b"
_ASKS_WHAT_IS_TRUE = r"^(?!.*\b(?:not|false|incorrect|could|might)\b).*\b(?:true|correct|why)\b"


class Judge:
    """Knows the right answers to one question."""

    def __init__(self, understanding: Understanding) -> None:
        self.understanding = understanding
        self._problem = understanding.problem
        self.stem, self.key = self._problem.stem, self._problem.key
        self.verdict = lru_cache(maxsize=512)(self._verdict)

    def why_right(self, option: str) -> str | None:
        """Why the question would accept `option`, if it is known to be right."""
        verdict = self.verdict(option)
        return verdict.reason if verdict.status == "right" else None

    def allows(self, option: str) -> bool:
        """Whether it is proved wrong, or differs from the key where there is plainly one answer."""
        verdict = self.verdict(option)
        return verdict.status == "wrong" or verdict == DIFFERS

    def doubts(self, option: str) -> bool:
        """Whether it might be right, though that is not known."""
        return self.verdict(option) == UNKNOWN

    @cached_property
    def condition(self) -> Select | None:
        """What the stem requires of an answer, where that was read and the key meets it."""
        return next((task for task in self._tasks if isinstance(task, Select)), None)

    @cached_property
    def one_answer(self) -> bool:
        """Whether a task that was solved, or else the wording, shows that there is one answer."""
        if any(task.one_answer for task in self._tasks):
            return True
        return not self.understanding.too_long and uniqueness.has_one_answer(
            self._problem, self.asked, bool(self.understanding.readings or self.hidden)
        )

    @property
    def tests_claims(self) -> bool:
        """Whether the key is a statement that could be tested, as its rivals may be."""
        return self._wanted_truth is not None

    @property
    def is_solved(self) -> bool:
        """Whether it has a task, for all of the question, by which to prove an option wrong."""
        return any(not (isinstance(task, Select) and task.partial) for task in self._tasks)

    @property
    def vague(self) -> bool:
        """Nothing shows how many answers there are."""
        return self.open_ended and not self._is_open

    @cached_property
    def open_ended(self) -> bool:
        """Other answers could be right, and they cannot be recognised."""
        return not (self.one_answer or self._tasks or self.tests_claims)

    @cached_property
    def asked(self) -> Asking:
        return asking(propose(self.stem).stem)

    def proof(self, task: Task, option: str) -> str:
        """Why an option that differs from the task's one answer is wrong, if that is trusted."""
        return (
            "" if self._may_fit(read_answer(option, self.stem)) else self._proofs.get(id(task), "")
        )

    @cached_property
    def _proofs(self) -> dict[int, str]:
        present = self.understanding.presenter.option
        solved = {id(t): present(t.solution) for t in self._tasks if t.one_answer and t.solution}
        return {
            at: f"worked correctly, the answer is {text}" for at, text in solved.items() if text
        }

    @cached_property
    def hidden(self) -> list[Reading]:
        """Where the key is "None of these", the sure readings of the answer that it stands for."""
        proposed = self.understanding.proposed if contradicting.is_unlisted(plain(self.key)) else []
        return [reading for reading in proposed if reading.trust == Trust.SURE]

    @cached_property
    def _is_open(self) -> bool:
        return uniqueness.leaves_it_open(self._problem, self.asked)

    @cached_property
    def _tasks(self) -> list[Task]:
        """Those that can prove. Where several answers would do, one may give the key by chance."""
        if dispute := self.understanding.dispute:
            return [dispute]
        readings, proposed = self.understanding.readings or self.hidden, self.understanding.proposed
        # A search among a stem's numbers can reach nearly any number.
        is_picked = any(ask.is_choice or ask.locates for ask in self.asked.asks)
        is_cheap = is_picked and self._problem.literal is not None and not self.asked.for_one
        is_loose = readings and (self._is_open or (is_cheap and readings[0] not in proposed))
        least = Trust.SURE if is_loose and not self.asked.has_picture else Trust.FITS
        is_unfixed = least == Trust.SURE and uniqueness.is_unfixed(self._problem, self.asked)
        found = [
            task
            for task, trust in ((reading.task, reading.trust) for reading in readings)
            if trust >= (least if task.one_answer else Trust.FITS)
            and (isinstance(task, Select) or not is_unfixed)
        ]
        return sorted(found, key=lambda task: not isinstance(task, Select))

    @cached_property
    def _forms(self) -> list[Form]:
        if self.understanding.dispute:
            return []
        key, text = self._problem.answer, plain(self.key)
        forms = [form for form in forms_asked(self._problem) if form.holds(key, key, text)]
        own = getattr(key, "unit", "")
        units = [form for form in forms if form.name == "unit"]
        units = [form for form in units if form.detail == own or (not own and len(units) == 1)]
        return [form for form in forms if form.name != "unit"] + units

    def _verdict(self, option: str) -> Verdict:
        is_equation = isinstance(self._problem.answer, Relation)
        if same_option(option, self.key) or (is_equation and option.lower() == self.key.lower()):
            return Verdict("right", "the key")
        answer, understanding = read_answer(option, self.stem), self.understanding
        if contradicting.stands_as_it_is(self._problem, plain(option)):
            return Verdict("right", "true, since the key is the stem's own expression")
        if understanding.same(self._problem.answer, answer) or is_roughly_the_key(
            self._problem, answer
        ):
            return self._by_its_form(option, answer)
        for task in [understanding.dispute] if understanding.dispute else self._unlisted:
            right = understanding.presenter.option(task.solution) if task.solution else ""
            if right and understanding.same(read_answer(right, self.stem), answer):
                return Verdict("right", "the true answer, which the key is not")
        if not understanding.believed and self._may_be_meant(answer):
            return UNKNOWN
        verdicts = [*self._checked(answer), *self._as_a_claim(option)]
        if self._may_fit(answer):
            return next((each for each in verdicts if each.status == "right"), UNKNOWN)
        # A key that fails the condition may show that it was misread, and then it proves nothing.
        is_misread = isinstance(understanding.dispute, Select)
        for status in ("right",) if is_misread else ("right", "wrong"):
            if found := next((each for each in verdicts if each.status == status), None):
                return found
        if is_misread or (understanding.dispute and not understanding.dispute.solution):
            return UNKNOWN
        return self._by_difference(option, answer, is_doubted=bool(verdicts))

    def _may_be_meant(self, answer: Answer) -> bool:
        """Nothing bears the key out, so what the wording suggests may be the true answer."""
        return answer in self._suggested or may_be_answer(
            self.asked.stem, self._problem.answer, answer
        )

    @cached_property
    def _suggested(self) -> list[Answer]:
        """The answer to each reader's likeliest task."""
        understanding = self.understanding
        if understanding.dispute or contradicting.denies(plain(self.key)):
            return []
        first = {r.reader: r.task for r in understanding.proposed[::-1] if r.trust > Trust.GUESS}
        worked = (task.solution for task in first.values() if task.one_answer and task.solution)
        return [read_answer(understanding.presenter.option(each), self.stem) for each in worked]

    @cached_property
    def _unlisted(self) -> list[Task]:
        return [reading.task for reading in self.hidden]

    def _by_its_form(self, option: str, answer: Answer) -> Verdict:
        """The verdict on an option with the key's value."""
        for form in self._forms:
            if not form.holds(answer, self._problem.answer, plain(option)):
                return Verdict("wrong", f"it has the right value, but is not {form.wanted}")
        is_settled = (self._forms or isinstance(answer, Several)) and not self.condition
        # A reading that the key merely fits has taken its form from the key, and not the stem.
        is_firm = self.condition or self._is_sure
        is_firm = is_firm and not (self._wants_any_form and not self.condition)
        verdicts = list(self._checked(answer)) if is_firm and not is_settled else []
        if verdicts and all(verdict.status == "wrong" for verdict in verdicts):
            return verdicts[0]
        return Verdict("right", "the key's value")

    @property
    def _wants_any_form(self) -> bool:
        """Whether it asks for "an expression", and for nothing to be done to it."""
        asks = self.asked.asks
        return all(ask.opener != "do" and ask.noun in ("expression", "formula") for ask in asks)

    def _checked(self, answer: Answer) -> Iterator[Verdict]:
        """What the tasks say of it. A condition that settles the matter is asked alone."""
        key, faults = self._problem.answer, self.understanding.faults
        readings = paraphrases(answer.text, self.stem) if isinstance(answer, Words) else ()
        for task in self._tasks:
            found = faults.collect(task.context, map, task.beside, [answer], [key])
            if isinstance(task, Select):
                others = (task.beside(reading, key) for reading in readings)
                found = [*(v for v in others if v.status == "right"), *found]
            yield from filter(None, found[:1])
            if isinstance(task, Select) and (task.best or found[:1] != [UNKNOWN]):
                return

    def _as_a_claim(self, option: str) -> Iterator[Verdict]:
        """Where the key is a statement that can be tested, and the option is one too."""
        if self._wanted_truth is not None and (claim := claim_in(plain(option), self._problem)):
            verdict = claim.verdict
            if verdict.status == "unknown":
                return
            if (verdict.status == "right") != self._wanted_truth:
                yield Verdict("wrong", verdict.reason if self._wanted_truth else "it is true")
            elif self.asked.says(_ASKS_FOR_A_STATEMENT) and not self.condition:
                yield Verdict("right", f"also {'true' if self._wanted_truth else 'false'}")

    @cached_property
    def _wanted_truth(self) -> bool | None:
        """Whether the key is a true statement or, where one is asked for, a false one."""
        key = self._problem.answer
        if not (isinstance(key, Words) or (isinstance(key, Relation) and not unknowns(key))):
            return None
        claim = claim_in(plain(self.key), self._problem)
        wanted = not self.asked.says(r"\b(?:not|false|incorrect|wrong|untrue|mistake)\b")
        return (
            wanted if claim and claim.verdict.status == ("right" if wanted else "wrong") else None
        )

    def _by_difference(self, option: str, answer: Answer, is_doubted: bool) -> Verdict:
        problem, condition = self._problem, self.condition
        if is_other_member(problem, option):
            return self._different()
        is_denial = contradicting.denies(plain(option))
        if self._tasks and is_denial and contradicting.is_unlisted(plain(option)):
            return Verdict("wrong", f"{self.key} is right")
        is_worked = (self._proofs or self.asked.has_picture) and self.asked.for_one
        if is_doubted and condition and not (condition.names_a_sort or is_denial or is_worked):
            return UNKNOWN
        if not self.one_answer:
            is_false = re.search(_ASKS_WHAT_IS_TRUE, self.asked.text) and (
                contradicting.contradicts(problem, option, answer, one_answer=False)
            )
            return DIFFERS if is_false else UNKNOWN
        own, other = letters_in(problem.answer), letters_in(answer)
        is_relettered = own - other and other - own and not (own ^ other) & {"x", "y"}
        if is_relettered and (not self._proofs or problem.says("diameter")):
            return UNKNOWN  # The stem may relate their letters, as it does a radius and a diameter.
        if self.hidden:
            return UNKNOWN if isinstance(answer, Words) else self._different()
        differs = provably_differ(problem.answer, answer, self.understanding.same) and not (
            isinstance(problem.answer, Words) and isinstance(answer, Words)
        )
        if differs or contradicting.contradicts(problem, option, answer, one_answer=True):
            return self._different()
        return UNKNOWN

    def _may_fit(self, answer: Answer) -> bool:
        """Whether it may do all that the key is known to do, whatever the wording says."""
        status = self._hint.check(answer).status if self._hint else "wrong"
        is_item = isinstance(self._problem.answer, Several) and isinstance(answer, Quantity)
        is_hinted = status == "right" or (status == "unknown" and is_item)
        is_restated = any(test(self._problem, self.asked, answer) for test in (is_part, is_recast))
        is_mirrored = not (self._is_sure or self.condition) and is_mirror(self._problem, answer)
        return is_hinted or is_restated or is_mirrored or is_twin(self._problem, answer)

    @cached_property
    def _is_sure(self) -> bool:
        return any(reading.trust == Trust.SURE for reading in self.understanding.readings)

    @cached_property
    def _hint(self) -> Select | None:
        """What the key is like, where that may be all that is asked.

        A task that gives the key may have taken the least of many answers, if the stem's numbers
        do nothing but constrain.
        """
        if self._is_sure or self.understanding.dispute:
            return None
        if condition := self.condition:
            # A reading that merely fits may have taken one solution of an equation for them all.
            is_equation = any(clause.test == "satisfies" for clause in condition.clauses)
            return replace(condition, partial=False) if is_equation and self._proofs else None
        hint, is_all = suggested(self.asked.stem, self._problem.answer)
        is_idle = replace(hint, partial=True).names_a_sort or (self._proofs and not is_all)
        return None if is_idle else hint

    def _different(self) -> Verdict:
        proof = next(iter(self._proofs.values()), "")
        return Verdict("wrong", proof) if proof else DIFFERS


def judge_of(question: Question) -> Judge:
    """The Judge of a question, shared between callers."""
    return _judge(understand(question))


def judge(stem: str, key: str) -> Judge:
    """The Judge of a stem and its key, shared between callers."""
    return judge_of(Question.model_construct(stem=stem, key=key))


_judge = lru_cache(maxsize=512)(Judge)
