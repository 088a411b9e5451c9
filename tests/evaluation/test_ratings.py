from collections import Counter
from math import sqrt
from pathlib import Path

import pytest
from openpyxl import Workbook

import misstep
from misstep.core.errors import InputError
from misstep.evaluation.rating_sheet import draw_items, write_sheet
from misstep.evaluation.ratings import analyse, kappa, t_test
from misstep.formats import read_table
from support.runs import command, result, sums

KEY = "item,author\na,generated\nb,generated\nc,generated\nd,teacher\ne,teacher\nf,teacher\n"
RATED = "item,validity,plausibility\na,1,3\nb,2,3\nc,3,3\nd,3,3\ne,4,3\nf,5,3\n"


def files(folder, *contents):
    paths = [folder / f"{number}.csv" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_text(content)
    return paths


def test_kappa_matches_examples_worked_by_hand():
    # Observed squared gaps: (0 + 0 + 9 + 0) / 4.
    # By chance, over the 16 pairings: (33 + 19 + 19 + 25) / 16.
    # Nobody used 3 or 4, and 2 and 5 are three apart all the same.
    assert kappa([1, 2, 2, 5], [1, 2, 5, 5]) == pytest.approx(1 - (9 / 4) / (96 / 16))
    assert kappa([1, 3, 5], [1, 3, 5]) == 1
    assert kappa([1, 5], [5, 1]) == -1


def test_the_t_test_matches_an_example_worked_by_hand():
    # Means 2 and 5 with a pooled variance of 2. On two degrees of freedom, p = 1 - |t| / √(2 + t²).
    t = -3 / sqrt(2 * (1 / 2 + 1 / 2))
    assert t_test([1, 3], [4, 6]) == pytest.approx((t, 1 - abs(t) / sqrt(2 + t**2)))


def test_table_7_counts_each_distractor_once_and_omits_what_is_undefined(tmp_path):
    key, *sheets = files(tmp_path, KEY, RATED, RATED)
    table = analyse(key, sheets)
    assert (table["validity_mean_generated"], table["validity_mean_teacher"]) == (2, 4)
    assert table["validity_t"] == pytest.approx(-2 / sqrt(1 / 3 + 1 / 3))
    assert table["validity_kappa_teacher"] == 1
    assert not {"plausibility_kappa_teacher", "plausibility_p"} & table.keys()
    assert "validity_kappa_teacher" not in analyse(key, sheets[:1])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("b,2,3", "b,,3", "validity of b is blank"),
        ("b,2,3", "b,2", "plausibility of b is blank"),
        ("b,2,3", "b,2.5,3", "validity of b is '2.5'"),
        ("b,2,3", "b,2,6", "plausibility of b is '6'"),
        ("b,2,3\n", "", "no row for b"),
        ("b,2,3", "a,2,3", "two rows for 'a'"),
        ("b,2,3", "z,2,3", "'z' is not in the key"),
        ("validity", "valid", "no header with the columns"),
    ],
)
def test_a_faulty_rating_is_named(tmp_path, old, new, message):
    key, sheet = files(tmp_path, KEY, RATED.replace(old, new))
    with pytest.raises(InputError, match=message):
        analyse(key, [sheet])


def test_one_file_cannot_pass_for_two_raters(tmp_path):
    key, sheet = files(tmp_path, KEY, RATED)
    with pytest.raises(InputError, match="given twice"):
        analyse(key, [sheet, sheet])


def test_the_sheet_is_balanced_and_shuffled_and_leaves_out_what_both_wrote():
    offers = [["1", "2", "3"], ["1", "2", "$9$"], ["1", "8", "9"], ["7", "8", "9"], []]
    results = [result(offers[i % 5], ["7", "8", "9"], stem=f"Sum {i}") for i in range(60)]
    items = draw_items(results)
    counts = Counter((item.question, item.author) for item in items)
    assert len(counts) == 2 * 20
    assert all(counts[question, "teacher"] == count for (question, _), count in counts.items())
    assert set(counts.values()) == {2, 3}
    assert not any(item.text == "$9$" for item in items)
    assert len({item.author for item in {i.question: i for i in items}.values()}) == 2
    assert draw_items(results) == items != draw_items(results, seed=1)
    with pytest.raises(InputError, match="teacher's distractors"):
        draw_items([result(["1"], [])])


def test_notation_does_not_give_an_author_away_and_a_key_is_never_replaced(tmp_path):
    items = draw_items([result(["3/7"], [r"\( \frac{2}{7} \)"])])
    handout, key = write_sheet(items, tmp_path, ".csv")
    assert {row[3] for row in read_table(handout / "sheet.csv")[1:]} == {"3/7", "2/7"}
    assert not any("teacher" in file.read_text() for file in handout.iterdir())
    assert handout not in key.parents
    with pytest.raises(InputError, match="already holds"):
        write_sheet(items, tmp_path)


def test_from_a_run_through_two_spreadsheets_to_a_tracked_table(store, capsys):
    offered = [misstep.Distractor(text=text) for text in ("-1", "-2", "-3")]
    run = misstep.run(misstep.chain(lambda _: {"distractors": offered}), sums(5))
    assert command(capsys, "rate", "sheet", run.id, "--questions", 4)[0] == 0
    header, *rows = read_table("rating/for-raters/sheet.xlsx")
    scores = [abs(int(row[3])) if int(row[3]) < 0 else 2 + int(row[3][0]) for row in rows]

    # One rater sorts a workbook under a title. The other's spreadsheet writes 4,0 and semicolons.
    book = Workbook()
    rated = [[*row[:4], score, score] for row, score in zip(rows, scores, strict=True)]
    for row in [["My ratings"], [name.title() for name in header], *rated[::-1]]:
        book.active.append(row)
    book.save("first.xlsx")
    lines = [header, *([*row[:4], f"{row[4]},0", "3"] for row in rated), [""] * 6]
    Path("second.csv").write_text("\r\n".join(map(";".join, lines)), encoding="utf-8-sig")

    _, printed, said = command(
        capsys, "rate", "analyse", "rating/key.csv", "first.xlsx", "second.csv"
    )
    assert "Validity 1.00 1.00 2.00 4.00" in " ".join(printed.split())
    data = store.client.get_run(said.split()[-1]).data
    assert (data.metrics["items"], data.metrics["plausibility_mean_teacher"]) == (24, 3.5)
    assert data.tags["misstep.rates"] == run.id
