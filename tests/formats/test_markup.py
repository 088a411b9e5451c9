from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from misstep.formats import NUMBER_BANK, read_bank
from misstep.formats.markup import page_html, quiz_html


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("text", ["Pens cost $3 and books cost $5", "I have $4", "$1.50"])
def test_dollars_are_money(text):
    assert page_html(text) == quiz_html(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Solve $2x<6$", r"Solve \(2x&lt;6\)"),
        (r"x=\frac{1}{2}", r"\(x=\frac{1}{2}\)"),
        (r"\frac{1}{3} of the class", r"\(\frac{1}{3}\) of the class"),
        (r"\(15% + 5\degree\)", r"\(15\% + 5{}^{\circ}\)"),
        ("So\n\\[y\n=1\\]\nthen", r"So<div>\(\displaystyle y =1\)</div>then"),
        (r"A stray \( sign", r"A stray <span>\</span>( sign"),
    ],
)
def test_a_quiz_gets_the_delimiters_that_mathjax_knows(text, expected):
    assert quiz_html(text) == expected


def test_a_tabular_becomes_a_table_with_maths_in_its_cells():
    page = Markup(
        page_html(
            r"Fill in \begin{tabular}{|c|p{2cm}|}\hline \multicolumn{2}{|c|}{R\&D} \\ "
            r"\hline \( \begin{array}{cc} 1 & 2 \\ 3 & 4 \end{array} \) & gap \\ \hline"
            r"\end{tabular} now"
        )
    )
    assert [page.tags.count(tag) for tag in ("table", "tr", "td", "mtable")] == [1, 2, 3, 1]
    assert page.text == "Fill in R&D1234gap now"


def test_a_picture_is_described_and_never_fetched():
    page = Markup(page_html(r"![A side of \( 4 \) cm](kite.png)"))
    assert page.text == "Picture: A side of 4 cm kite.png"
    assert "img" not in page.tags


@pytest.mark.parametrize(
    "latex",
    [
        r"\href{page.html}{x}",
        r"\eqref{a}",
        r"\style{position:fixed}{x}",
        r"\newcommand{\a}{\a\a}\a",
        r"\frac{1",
        "{" * 9000 + "}" * 9000,
    ],
    ids=lambda latex: latex[:12],
)
def test_what_is_not_plain_maths_is_shown_as_typed(latex):
    for html in (page_html, quiz_html):
        shown = Markup(html(rf"\({latex}\)"))
        assert (shown.tags[0], shown.text) == ("code", latex)


PIECES = [
    *["<script>", "<a href=x>", "</math>", "<!--", "&lt;", '"', "\0", "0", "x", "\n", "$", "&"],
    *[r"\(", r"\)", r"\[", r"\]", "{", "}", "![", "](", ")", "\\\\", r"\text{", r"\color{"],
    *[r"\begin{tabular}{c}", r"\end{tabular}", r"\multicolumn{2}{c}{", r"\operatorname{"],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_becomes_markup(text):
    own = {"br", "b", "div", "span", "code", "table", "tr", "td"}
    for html in (page_html(text), quiz_html(text)):
        shown = Markup(html)
        assert all(tag in own or tag.startswith("m") for tag in shown.tags)
        assert "href" not in shown.attributes
        assert "<!--" not in html


def test_all_of_the_bundled_banks_maths_is_typeset():
    for mcq in read_bank(NUMBER_BANK):
        for text in (mcq.question.stem, mcq.question.key, *(d.text for d in mcq.distractors)):
            assert "\\" not in page_html(text)
