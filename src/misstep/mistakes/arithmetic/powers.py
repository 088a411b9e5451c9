"""Working out powers and roots."""

from collections.abc import Iterator

from misstep.maths import Expr, Op, fraction, num, recurring, root, show
from misstep.mistakes import mistake
from misstep.tasks import Calculation, Slip, exact
from misstep.tasks.calculation import Power, Root, is_tidy
from misstep.tasks.notation import over

mistake(
    "powers.multiplies_by_index",
    "a^b -> a*b",
    on=Power,
    when=lambda b: b not in (0, 1),
    misconception="Multiplies the base by the index",
    feedback="An index is not a multiplier. It tells you how the base is multiplied by itself.",
    prior=0.88,
    example=("Work out 5^3", "15"),
)
mistake(
    "powers.adds_index",
    "a^k -> a + k",
    on=Power,
    when=lambda a, k: k > 1 and a > 0 and a % 1 == 0,
    misconception="Adds the index to the base",
    feedback="The index counts how many times the base appears in a multiplication.",
    prior=0.36,
    example=("Work out 5^3", "8"),
)
mistake(
    "powers.swaps_base_and_index",
    "m^k -> k^m",
    on=Power,
    when=lambda m, k: 1 < m < 7 and k > 1,
    misconception="Swaps the base and the index",
    feedback="The large number is the one to multiply. The small raised one says how many times.",
    prior=0.3,
    example=("Work out 2^5", "25"),
)
mistake(
    "powers.miscounts_factors",
    "a^k -> a^[k - 1] | a^[k + 1]",
    on=Power,
    when=lambda a, k: k > 1 and abs(a) < 13,
    misconception="Multiplies by the base once too often or once too few",
    feedback="Write the multiplication out in full, and count the factors against the index.",
    prior=0.2,
    variants={"2": 0.7},
    example=("Work out 4^3", "16"),
)
mistake(
    "powers.one_part_of_fraction",
    "(m/n)^k -> m^k/n | m/n^k",
    on=Power,
    misconception="Raises only one part of a fraction to the power",
    feedback="The whole fraction is multiplied by itself, so the top and the bottom both change.",
    prior=0.55,
    variants={"2": 0.5},
    example=("Work out (2/5)^2", "4/5"),
)
mistake(
    "powers.scales_fraction_by_index",
    "(m/n)^k -> (m*k)/(n*k)",
    on=Power,
    misconception="Multiplies both parts of a fraction by the index",
    feedback="Multiply the fraction by itself: top by top, and bottom by bottom.",
    prior=0.4,
    example=("Work out (3/5)^2", "6/10"),
)
mistake(
    "powers.mixed_parts_apart",
    "mixed(p, m, n)^k -> p^k + m^k/n^k | [p*n + m]^k/n",
    on=Power,
    misconception="Raises the whole number and the fraction to the power separately",
    feedback="Write the mixed number as an improper fraction first.",
    prior=0.7,
    variants={"2": 0.6},
    example=("Work out (2 1/3)^2", "5 4/9", "4 1/9"),
)
mistake(
    "powers.zero_index",
    "a^0 -> a*0 | a | 1/a",
    on=Power,
    misconception="Thinks that a power of zero gives zero, or changes nothing",
    feedback="Any number but zero, raised to the power 0, is 1.",
    prior=0.9,
    variants={"3": 0.4},
    example=("Work out 9^0", "0"),
)
mistake(
    "powers.negative_index_negates",
    "A^-b -> -(A^b) | -(1/A^b)",
    on=Power,
    misconception="Thinks that a negative index makes the answer negative",
    feedback="A negative index means the reciprocal. It does not change the sign.",
    prior=0.75,
    variants={"2": 0.5},
    example=("Work out 4^-2", "-16"),
)
mistake(
    "powers.ignores_negative_index",
    "A^-b -> A^b",
    on=Power,
    misconception="Ignores the minus sign in an index",
    feedback="A negative index means the reciprocal of the positive power.",
    prior=0.5,
    example=("Work out 4^-2", "16"),
)
mistake(
    "powers.inverts_and_multiplies",
    "m^-b -> 1/(m*b)",
    on=Power,
    misconception="Takes the reciprocal for a negative index, but multiplies by the index",
    feedback="The reciprocal is right. Underneath goes the power, not the base times the index.",
    prior=0.6,
    example=("Work out 5^-2", "1/10"),
)
mistake(
    "powers.part_of_fractional_index",
    "a^(m/n) -> root(a, n) | a^m; a^-(m/n) -> 1/root(a, n); (m/n)^-k -> n/m",
    on=Power,
    misconception="Uses only part of a fractional index",
    feedback="The bottom of the index is a root, and the top is a power. Use both.",
    prior=0.3,
    variants={"2": 0.6},
    example=("Work out 8^(2/3)", "2"),
)
mistake(
    "powers.fractional_index_scales",
    "a^(m/n) -> root(a, n)*m | a^m ÷ n | a ÷ m*n",
    on=Power,
    when=lambda m: m > 1,
    misconception="Treats part of a fractional index as a multiplier or a divisor",
    feedback="The bottom of the index is a root, and the top is a power. Neither is a factor.",
    prior=0.55,
    variants={"2": 0.65, "3": 0.5},
    example=("Work out 27^(2/3)", "6"),
)
mistake(
    "powers.fractional_index_inverts",
    "a^(m/n) -> a^(n/m) | 1/a^m | 1/a^(m/n)",
    on=Power,
    misconception="Turns a fractional index upside down, or confuses it with a negative one",
    feedback="The bottom of the index gives the root. Only a minus sign means a reciprocal.",
    prior=0.33,
    variants={"3": 1.1},
    example=("Work out 49^(1/2)", "1/49"),
)


@mistake(
    "Reads the index as another digit of the number",
    "The small raised number is an index. It says how many times the base is multiplied.",
    id="powers.index_as_digit",
    prior=0.28,
    variants={"repeats": 0.6},
    example=("Work out 7^2", "72"),
)
def index_as_digit(step: Power) -> Iterator[Slip]:
    if step.alone and step.in_figures and step.a % 1 == 0 < step.a < 100 and step.b in (2, 3):
        yield step.gives(step.a * 10 + step.b, "read as one number")
        yield step.gives(int(str(step.a) * int(step.b)), "repeating the digits", "repeats")


@mistake(
    "Confuses a power with its root",
    "A root undoes a power. Find the number whose power is the one under the sign.",
    id="powers.power_for_root",
    prior=0.5,
    variants={"large": 0.4},
    example=("Work out √25", "625"),
)
def power_for_root(step: Root) -> Iterator[Slip]:
    if step.b in (2, 3):
        yield Slip(None, step.left**step.right, variant="large" * (step.a**step.b > 10**4))


@mistake(
    "Treats every power as a multiplication, and every root as a division",
    "An index says how many times a number is multiplied by itself, and a root undoes that.",
    id="powers.every_index_a_factor",
    prior=0.65,
    example=("Work out 4^2 + 5^3", "23"),
)
def every_index_a_factor(task: Calculation) -> Iterator[Expr]:
    def scaled(expr: Expr) -> Expr:
        if not isinstance(expr, Op):
            return expr
        op = "*" if expr.op == "^" else "÷" if expr.op == "root" else expr.op
        return Op(op, tuple(map(scaled, expr.args)))

    if sum(node.op in ("^", "root") for _, node in task.operations) > 1:
        yield scaled(task.expr)


@mistake(
    "Divides in place of taking a root, such as halving for a square root",
    "A root is not a division. It undoes a power, so check by raising your answer to that power.",
    prior=0.8,
    variants={"halves": 0.45, "quarters": 0.25, "both": 0.6},
    id="roots.divides_for_root",
    example=("Work out √36", "18"),
)
def divides_for_root(step: Root) -> Iterator[Slip]:
    for top, bottom in over(step.left):
        yield Slip(None, fraction(num(top) / step.right, num(bottom) / step.right), variant="both")
    yield Slip(recurring(step.a / step.b, 1) if step.alone else None, step.left / step.right)
    if step.b > 2:
        yield Slip(None, step.left / 2, variant="halves")
    elif is_tidy(step.a / 4, 0):
        yield Slip(None, step.left / 4, variant="quarters")


mistake(
    "roots.multiplies_for_root",
    "root(a, k) -> a*k",
    on=Root,
    misconception="Multiplies by the order of the root, such as doubling for a square root",
    feedback="A root undoes a power, so check by raising your answer to that power.",
    prior=0.46,
    example=("Work out √36", "72"),
)
mistake(
    "roots.one_part_of_fraction",
    "root(m/n, k) -> root(m, k)/n | m/root(n, k)",
    on=Root,
    misconception="Takes the root of only one part of a fraction",
    feedback="Take the root of the top and of the bottom.",
    prior=0.7,
    variants={"2": 0.85},
    example=("Work out √(4/25)", "2/25"),
)
mistake(
    "roots.root_of_negative",
    "sqrt(-a) -> -sqrt(a) | sqrt(a) | -a ÷ 2",
    misconception="Gives a real square root for a negative number",
    feedback="Square your answer to check it. No real number has a negative square.",
    prior=0.8,
    variants={"3": 0.6},
    example=("What is √(-49)?", "There is no real answer", "-7"),
)


@mistake(
    "Takes a different root from the one asked for",
    "Look at the small number on the root sign. With none, it is one square root.",
    prior=0.42,
    variants={"once": 0.6},
    id="roots.wrong_root",
    example=("Work out ∛64", "8"),
)
def wrong_root(step: Root) -> Iterator[Expr | Slip]:
    for degree in (2, 3, 4):
        if degree != step.b and exact(wrong := root(step.left, degree)) is not None:
            yield wrong
    if step.b == 3 and step.alone:
        yield step.gives(step.result**2, "undoing only one of the multiplications", "once")


@mistake(
    "Ignores the root sign",
    "There is still a root to take. Which number has this one as its power?",
    prior=0.22,
    variants={"last": 3},
    id="roots.ignores_root",
    example=("Work out √(5^2)", "25"),
)
def ignores_root(step: Root) -> Iterator[Slip]:
    is_last = step.last and not step.alone
    yield Slip(step.a, note=f"Leaving the root off {show(step.expr)}", variant="last" * is_last)
