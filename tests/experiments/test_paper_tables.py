from pathlib import Path

import pytest

from misstep.formats import NUMBER_BANK
from support.runs import command, reply, sums_file
from support.server import Server

GRAPHS = Path(__file__).parents[2] / "graphs"


@pytest.mark.parametrize(
    ("table", "models", "rows"),
    [
        (1, "chat strong ft sb", 5),
        (2, "chat strong ft ft_local", 11),
        (3, "chat strong ft local ft_local", 11),
    ],
)
def test_every_row_of_the_papers_tables_can_be_built(store, capsys, table, models, rows):
    with Server(reply) as server:
        line = [f"--set={model}=openai:{model}" for model in models.split()]
        line += [f"--set=llm.base_url={server.url}", "--bank", NUMBER_BANK, "--dry-run"]
        questions = ["--questions", sums_file("sums.jsonl", 2)]
        status, printed, _ = command(
            capsys, "sweep", GRAPHS / f"table{table}.toml", *questions, *line
        )
    assert (status, printed.count("openai:")) == (0, rows)


def test_a_table_shows_the_papers_figures_beside_the_measured(store, capsys):
    with Server(reply) as server:
        line = ["--set=ft=openai:tuned", f"--set=llm.base_url={server.url}"]
        questions = ["--questions", sums_file("sums.jsonl", 4)]
        _, printed, _ = command(capsys, "sweep", GRAPHS / "table1.toml", *questions, *line)
    (row,) = (line for line in printed.splitlines() if line.startswith("FT"))
    assert " 50.0 [" in row
    assert "2.83 / 57.95 / 25.32" in row
