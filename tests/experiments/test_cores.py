import os
from threading import Event

import psutil
import pytest

import misstep
from misstep.choosing import precedents
from misstep.core.child import Child
from misstep.core.records import MCQ
from misstep.experiments import cores
from misstep.experiments.job import Job
from misstep.nodes import check, run_mistakes
from support.chat import MINILM
from support.runs import spawn, sums, sums_file, until

pytestmark = [
    pytest.mark.usefixtures("store"),
    pytest.mark.skipif(psutil.cpu_count() < 2, reason="needs two cores"),
]


class Watch:
    """Holds this process's first question until a helper has had its chance."""

    def __init__(self, monkeypatch, after_reply):
        self.helped, released = [], Event()
        submit, answer = Child.submit, cores.answer

        def asked(helper, function, request, *more):
            reply = submit(helper, function, request, *more)
            if function.__module__ != cores.__name__ or reply.exception():
                return reply
            if isinstance(request, MCQ):
                self.helped.append(request)
            if after_reply(helper, self.helped):
                released.set()
            return reply

        monkeypatch.setattr(cores, "QUESTIONS_EACH", 10)
        monkeypatch.setattr(Child, "submit", asked)
        monkeypatch.setattr(cores, "answer", lambda *given: released.wait(120) and answer(*given))


def helpers_of(pid):
    def is_helper(child):
        return child.status() != psutil.STATUS_ZOMBIE and cores.__name__ in str(child.cmdline())

    return list(filter(is_helper, psutil.Process(pid).children()))


def test_helpers_give_the_results_and_traces_of_one_process(monkeypatch, store):
    job = {"bank": sums(40)[20:], "encoder": MINILM, "n": 4}
    alone = misstep.run("ranked", sums(20), concurrency=1, **job)
    watch = Watch(monkeypatch, lambda _, helped: len(helped) >= 5)
    shared = misstep.run("ranked", sums(20), **job)
    assert len(watch.helped) >= 5
    assert shared.results == alone.results
    assert len(store.traces(shared.id)) == 20
    assert not helpers_of(os.getpid())


def test_a_dead_helpers_questions_are_answered_here(monkeypatch):
    alone = misstep.run("mistakes", sums(20), concurrency=1)
    watch = Watch(monkeypatch, lambda helper, helped: helped and not helper._process.kill())
    assert misstep.run("mistakes", sums(20)).results == alone.results
    assert 0 < len(watch.helped) < 19


def test_a_helper_that_lacks_one_of_our_rules_is_given_no_question(monkeypatch):
    monkeypatch.setattr(precedents, "rules_digest", lambda: "with a rule from the user's script")
    watch = Watch(monkeypatch, lambda *_: True)
    assert not misstep.run("mistakes", sums(20)).failed
    assert not watch.helped


def test_only_a_long_run_of_a_built_in_graph_with_no_model_is_shared():
    def own():
        return misstep.chain(run_mistakes(), check())

    assert cores._helpers_for(Job("ranked"), 1000, 20) > 0
    for job, questions, concurrency in [
        (Job("ranked"), 499, 20),
        (Job("ranked"), 1000, 1),
        (Job("ranked", llm="openai:test"), 1000, 20),
        (Job(own), 1000, 20),
        (Job(misstep.load_graph("ranked")), 1000, 20),
    ]:
        assert cores._helpers_for(job, questions, concurrency) == 0


def test_helpers_end_when_the_run_is_killed():
    with spawn("run", sums_file("sums.jsonl", 5000), "--out", "out.jsonl") as process:
        helpers = until(lambda: helpers_of(process.pid))
        process.kill()
    until(lambda: all(not h.is_running() or h.status() == psutil.STATUS_ZOMBIE for h in helpers))
