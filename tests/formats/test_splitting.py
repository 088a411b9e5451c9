import pytest

from misstep.core.errors import InputError
from misstep.core.records import Bank, Question
from misstep.formats import as_bank, split


def ids(bank):
    return {mcq.question.id for mcq in bank}


def test_the_split_is_80_20_and_depends_on_the_seed_alone():
    bank = as_bank(Question(stem=f"Double {n}", key=str(2 * n)) for n in range(100))
    train, test = split(bank, seed=1)
    assert (len(train), len(test)) == (80, 20)
    assert ids(train) | ids(test) == ids(bank)
    assert ids(split(Bank(reversed(bank.mcqs)), seed=1)[1]) == ids(test) != ids(split(bank, 2)[1])


@pytest.mark.parametrize("seed", range(5))
def test_a_repeat_in_another_notation_stays_with_its_twin(seed):
    bank = as_bank(
        Question(id=f"{n}{form}", stem=stem, key=key)
        for n in range(1, 21)
        for form, stem, key in [
            ("a", f"Work out {n} × 1/2", f"{n}/2"),
            ("b", rf"work out \( {n} \times \frac{{1}}{{2}} \)", str(n / 2)),
        ]
    )
    train, test = split(bank, seed)
    assert len(test) == 8
    assert not {name[:-1] for name in ids(train)} & {name[:-1] for name in ids(test)}


def test_a_shared_stem_without_numbers_is_no_repeat():
    bank = as_bank(Question(stem="Which is prime?", key=key) for key in ["2", "3", "5", "7", "11"])
    assert [len(part) for part in split(bank)] == [4, 1]


def test_one_question_cannot_be_split():
    with pytest.raises(InputError, match="two different questions"):
        split(as_bank([Question(stem="Double 1", key="2")] * 3))
