import pytest

from misstep.maths import Segment, is_picture, plain, same_option, segments


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\( \frac{x+1}{2 x} \)", "(x+1)/(2x)"),
        (r"2\frac{3}{5}", "2 3/5"),
        (r"$\dfrac12 \div \frac{3}{4}$", "1/2 ÷ 3/4"),
        (r"\( \frac{1}{2} x-7 \)", "(1/2)x - 7"),
        (r"\( 3^{n+1} \times 10^{-2} \)", "3^(n+1) × 10^(-2)"),
        (r"\( \sqrt[3]{64}+\sqrt{x+1} \)", "∛64 + √(x+1)"),
        (r"\( 14 \mathrm{~cm}^{2} \)", "14 cm^2"),
        (r"\( 14 m \)", "14m"),
        (r"\( -6^{\circ} \mathrm{C} \)", "-6°C"),
        (r"\( 9^{\text {th }} \) term", "9th term"),
        (r"\( \color{red}\bigstar \leq 12 \% \)", "□ ≤ 12%"),
        (r"\( 4\;: 7 \)", "4:7"),
        (r"\( \mathbf{1 . 2 5} \)", "1.25"),
        (r"\( 31\,000+1{,}500 \)", "31000 + 1500"),
        (r"\( 0.\overline{27} \)", "0.2\u03077\u0307"),
        (r"\( \begin{array}{l}a=1 \\ b=-2\end{array} \)", "a = 1\nb = -2"),
        (r"\( \begin{pmatrix}1 \\ -2\end{pmatrix} \)", "(1; -2)"),
        (r"\begin{tabular}{|c|c|}\hline\( x \) & \( 1 \) \\ y & 2\end{tabular}", "x | 1\ny | 2"),
        ("![A [big] fan]() How many?", "[picture: A (big) fan] How many?"),
        ("It costs $1,200.50 or $5.", "It costs $1200.50 or $5."),
        ("(1,200) and 100,200,300,...", "(1, 200) and 100, 200, 300, …"),
        ("3 x 4 – 2*5 = ?", "3 × 4 - 2 × 5 = □"),
        ("Is 2+x>0?", "Is 2 + x > 0?"),
        ("2 and 1 over 2", "2 1/2"),
        ("between 1/3 and 1/2", "between 1/3 and 1/2"),
        ("between 2 and 5/6", "between 2 and 5/6"),
        ("1½ + 2³", "1 1/2 + 2^3"),
        ("a 3-digit number on the x-axis", "a 3-digit number on the x-axis"),
        ("7 + ___ = 12 500", "7 + □ = 12500"),
    ],
)
def test_plain_is_one_notation(text, expected):
    assert plain(text) == expected
    assert plain(expected) == expected


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (r"\( \frac{1}{2} \)", "1/2"),
        (r"\( 2 \times 3 \)", "2×3"),
        (r"\( 5 \mathrm{~cm} \)", "5cm"),
        ("5 metres", "5 m"),
        ("12,000", "12000"),
        ("Only\nAnn", "only ann."),
        ("A square", "a square"),
        (r"\( -\frac{3}{4} \)", r"\frac{-3}{4}"),
        (r"\$4", "$4"),
        (".5", "0.5"),
    ],
)
def test_notation_does_not_make_another_option(a, b):
    assert same_option(a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("6/10", "60/100"),
        ("2 3/5", "23/5"),
        ("4.4", "4.40"),
        ("2³", "23"),
        ("a + 1", "A + 1"),
        (r"\frac{x+1}{2}", "x + 1/2"),
        (r"\frac{1}{2x}", r"\frac{1}{2}x"),
        ("![](a.png)", "![](b.png)"),
    ],
)
def test_different_writing_is_another_option(a, b):
    assert not same_option(a, b)


@pytest.mark.parametrize(
    "text", ["Pens cost $3 and books cost $5", "It is $4", "$3,$4", "5$ or 6$"]
)
def test_dollars_can_be_money(text):
    assert segments(text) == [Segment("prose", text)]


def test_segments_tell_prose_from_maths_and_pictures():
    assert segments(r"Pay $3 for $2x$: \[y\]![a cat](cat.png)") == [
        Segment("prose", "Pay $3 for "),
        Segment("maths", "2x"),
        Segment("prose", ": "),
        Segment("maths", "y", display=True),
        Segment("picture", "a cat", url="cat.png"),
    ]
    assert segments(r"x=\frac{1}{2}") == [Segment("maths", r"x=\frac{1}{2}")]
    assert is_picture("![a cat]()")
    assert not is_picture("5![")
