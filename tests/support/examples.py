"""The worked examples that the built-in mistakes carry."""

from functools import cache

from misstep.core.records import Question
from misstep.engine.keys import key_for
from misstep.mistakes import catalogue


def built_in_mistakes():
    return [
        rule
        for rule in catalogue().rules.values()
        if rule.family == "mistake" and rule.run.__module__.startswith("misstep.")
    ]


def question_of(rule):
    stem, *key, _ = rule.example
    return Question(stem=stem, key=key[0] if key else key_for(Question(stem=stem)))


@cache
def worked_examples():
    return sorted(set(map(question_of, built_in_mistakes())), key=lambda q: (q.stem, q.key))
