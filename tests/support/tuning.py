"""A tiny Mistral, and banks that it can learn in seconds."""

from misstep.core.records import MCQ, Bank, Distractor, Question, Result
from misstep.formats import write_results
from support.tiny_models import tiny_model, tiny_tokenizer

# Like Mistral-7B-Instruct-v0.2's: no system role, no generation prompt, its own BOS, and a space
# before each turn.
MISTRAL_TEMPLATE = (
    "{{ bos_token }}{% for m in messages %}"
    "{% if m.role == 'user' %} [INST] {{ m.content }} [/INST]"
    "{% elif m.role == 'assistant' %} {{ m.content }}{{ eos_token }}"
    "{% else %}{{ raise_exception('Only user and assistant roles are supported') }}"
    "{% endif %}{% endfor %}"
)
QUICK = {"learning_rate": 1e-2, "batch_size": 4, "accumulate": 1, "epochs": 2}
"""Settings under which the tiny model learns."""
MEMORISE = QUICK | {"batch_size": 1, "epochs": 3, "prompt": "key", "checkpoint_steps": 1000}
TAUGHT = ["71", "82", "93"]


def tiny_mistral(folder, **config):
    shape = {"hidden_size": 64, "head_dim": 16, "max_position_embeddings": 1024}
    # A model that sees only the end of its prompt finds what matters there in far fewer steps.
    shape["sliding_window"] = 28
    tiny_model(folder, "mistral", **shape | config)
    tokenizer = tiny_tokenizer()
    tokenizer.chat_template = MISTRAL_TEMPLATE
    tokenizer.save_pretrained(folder)
    return str(folder)


def question(i):
    return Question(id=f"q{i}", stem=f"Work out {i} + 100", key=str(i + 100))


def constant_bank(count, start=0):
    """Every question has the same distractors."""
    options = [Distractor(text=text) for text in TAUGHT]
    return Bank(MCQ(question=question(i), distractors=options) for i in range(start, start + count))


def shares_bank(count, start=0):
    """Students prefer the negative number."""

    def options(i):
        texts = [f"-0.000{i % 10}", f"3535{i % 7}{i % 10}"]
        return [Distractor(text=t, share=s) for t, s in zip(texts, [0.4, 0.1], strict=True)]

    return Bank(
        MCQ(question=question(i), distractors=options(i)) for i in range(start, start + count)
    )


def saved(bank, path):
    write_results([Result(question=m.question, distractors=m.distractors) for m in bank], path)
    return path
