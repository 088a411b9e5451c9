import json
from pathlib import Path

import pytest
from transformers import AutoTokenizer

import misstep
from misstep.core.errors import InputError
from misstep.core.records import MCQ, Bank, Distractor, Question
from misstep.formats.files import read_toml
from misstep.plugins.weights import prompt_ids
from misstep.training import write_hosted_files
from misstep.training.accuracy import pair_accuracy
from misstep.training.model import completed
from misstep.training.recipe import Recipe, make_recipe
from misstep.training.tasks import TASKS, lessons_of, split_lessons
from support.runs import texts
from support.server import Server
from support.tuning import TAUGHT, constant_bank, question, shares_bank

RECIPES = Path(__file__).parents[2] / "training"


def with_shares(**shares):
    options = [Distractor(text=text, share=share) for text, share in shares.items()]
    return MCQ(question=question(1), distractors=options)


def test_pairs_come_in_both_orders_without_ties_or_unknown_shares():
    (lessons,) = lessons_of("ranker", [with_shares(w=0.3, x=0.1, y=0.1, z=None)])
    pairs = {tuple(each.request.prompt.split()[-4::3]): each.reply[-1] for each in lessons}
    assert pairs == {("w", "x"): "A", ("x", "w"): "B", ("w", "y"): "A", ("y", "w"): "B"}


def test_accuracy_is_given_overall_and_by_margin():
    lessons = lessons_of("ranker", [with_shares(x=0.40, y=0.20, z=0.16)])

    def prefers_z_then_x(pairs):
        order = "zxy".index
        return [float(order(a) < order(b)) for a, b in (p.prompt.split()[-4::3] for p in pairs)]

    # Right about x and y alone, whose gap is exactly 20 points.
    assert pair_accuracy(prefers_z_then_x, lessons) == pytest.approx(
        {"pairs": 6, "accuracy": 100 / 3, "pairs_over_20": 2, "accuracy_over_20": 0}
        | {"pairs_over_5": 4, "accuracy_over_5": 50, "pairs_over_10": 4, "accuracy_over_10": 50}
    )


def test_no_question_is_on_both_sides_of_the_validation_split():
    bank = Bank([*shares_bank(25), *shares_bank(25)])
    seen, held = (
        [lesson.request.prompt.partition("Answer")[0] for group in part for lesson in group]
        for part in split_lessons("ranker", bank, Recipe())
    )
    assert (len(seen), len(held)) == (80, 20)
    assert not set(seen) & set(held)


def test_pictures_are_not_taught():
    drawn = MCQ(
        question=Question(stem="Which?", key="![a kite]()"), distractors=[{"text": "![]()"}]
    )
    assert lessons_of("distractors", [drawn]) == lessons_of("answers", [drawn]) == [[]]


@pytest.mark.parametrize("task", ["distractors", "answers"])
@pytest.mark.parametrize("real", [False, True])
def test_the_loss_covers_the_reply_and_its_end_after_the_tokens_of_inference(base, task, real):
    tokenizer = AutoTokenizer.from_pretrained(
        "HuggingFaceTB/SmolLM2-135M-Instruct" if real else base
    )
    ((lesson,),) = lessons_of(task, constant_bank(1), "key")
    prompt, reply = completed(tokenizer, lesson)
    asked = prompt_ids(tokenizer, lesson.request)
    assert tokenizer.decode(reply) == " " * (not real) + lesson.reply + tokenizer.eos_token
    assert (prompt + reply)[: len(asked)] == asked
    if not real:
        assert tokenizer.decode(prompt) == f"<s> [INST] {lesson.request.prompt} [/INST]"


def test_hosted_files_hold_the_prompts_that_the_graph_sends_to_the_tuned_model(tmp_path):
    bank = constant_bank(10)
    files = write_hosted_files("distractors", bank, out=tmp_path)
    seen, held = ([json.loads(x)["messages"] for x in f.read_text().splitlines()] for f in files)
    assert (len(seen), len(held)) == (8, 2)

    replies = {json.dumps(chat[:-1], sort_keys=True): chat[-1] for chat in seen + held}
    model = "ft:gpt-6-luna:my-school:v1:abc123"
    with Server(lambda b: replies[json.dumps(b["messages"], sort_keys=True)]["content"]) as server:
        llm = misstep.load_llm(f"openai:{model}", base_url=server.url)
        result = misstep.generate(misstep.load_graph("ft", llm=llm), bank[0].question)
    assert texts([result]) == [TAUGHT]
    assert server.requests[0]["model"] == model
    with pytest.raises(InputError, match="exists already"):
        write_hosted_files("answers", bank, out=tmp_path)


@pytest.mark.parametrize(
    ("name", "task", "base", "epochs", "rate"),
    [
        ("ft", "distractors", "Mistral-7B-Instruct-v0.2", 8, 8e-5),
        ("sb", "answers", "Mistral-7B-Instruct-v0.2", 8, 8e-5),
        ("ranker", "ranker", "Mistral-7B-v0.1", 10, 3e-5),
    ],
)
def test_the_mistral_recipes_and_the_defaults_are_the_papers(name, task, base, epochs, rate):
    paper = {"rank": 32, "alpha": 16, "dropout": 0.05, "batch_size": 16, "accumulate": 4}
    paper |= {"epochs": epochs, "learning_rate": rate, "validation": 0.2}
    paper |= {"weight_decay": 0, "gradient_clip": 1}
    recipe = make_recipe(read_toml(RECIPES / f"mistral-{name}.toml"))
    assert recipe.model_dump(include=set(paper)) == paper
    assert make_recipe(TASKS[task].defaults).model_dump(include=set(paper)) == paper
    assert (recipe.base, recipe.eight_bit) == (f"mistralai/{base}", True)
    assert "SmolLM2" in make_recipe(read_toml(RECIPES / f"smol-{name}.toml")).base
