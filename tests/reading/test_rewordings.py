import pytest

from misstep.core.records import Question
from misstep.engine.understanding import understand
from misstep.reading import Trust


def believed(stem, key):
    understanding = understand(Question(stem=stem, key=key))
    assert not understanding.faults
    assert not understanding.dispute
    return [task.context for task in understanding.believed]


@pytest.mark.parametrize(
    ("stem", "key", "context"),
    [
        ("Which number y makes 4y - 3 come to 17?", "y = 5", "solve.linear"),
        ("For which x is 4 - 3x less than 10?", "x > -2", "solve.linear.inequality"),
        ("Suppose 5k + 1 and 2k + 13 are equal. Find k.", "k = 4", "solve.linear"),
        ("p and q add up to 20, and p is 6 more than q. Find both.", "p = 13, q = 7", "system"),
        ("Given v = u + at, get t on its own.", "t = (v - u)/a", "solve.formula"),
        ("Put -2 in place of a in 3a². What do you get?", "12", "substitute"),
        ("Which function undoes f(x) = 3x - 5?", "(x + 5)/3", "function.inverse"),
        ("Find the gradient function of the curve y = 4x³ - 2x.", "12x² - 2", "derivative"),
        ("A ramp goes from (1, 3) to (5, 11). What is its rise over run?", "2", "line.gradient"),
        ("(2, 5) is given a half turn around the origin. Where is it?", "(-2, -5)", "image"),
        ("Line m crosses y = 4x - 1 at right angles. Find its slope.", "-1/4", "line.gradient"),
        ("How far apart are the extremes of 8, -5, 13, 2 and 7?", "18", "statistic.range"),
        ("Find the 10th term of 5, 8, 11, 14, ...", "32", "sequence"),
        ("Turn 17/5 into a whole number and a fraction.", "3 2/5", "write_as.fraction.mixed"),
        (
            "Rename eleven quarters as a whole number and a fraction.",
            "2 3/4",
            "write_as.fraction.mixed",
        ),
        ("Which positive number multiplied by itself gives 169?", "13", "calculate"),
        ("Which multiple of 100 is closest to 4,372?", "4400", "round"),
        ("Which is the numeral for six thousand, nine?", "6009", "write_as"),
        ("A ship sails on a course of 040°. What course takes it back?", "220°", "turn"),
        ("When 2/7 has the denominator 35, what is its numerator?", "10", "missing"),
        ("We know that three fifths of a number is 21. What is the number?", "35", "missing"),
        ("A prism has a hexagon as its base. Count its edges.", "18", "shape_fact"),
        ("Add five ninths and three tenths.", "77/90", "calculate"),
        ("What is 16 raised to the three-quarters power?", "8", "calculate"),
        ("Raise 3p² to the third power.", "27p⁶", "rewrite"),
        ("Square the binomial t - 6.", "t² - 12t + 36", "rewrite"),
        ("Distribute the 7 over 3k + 2.", "21k + 14", "rewrite"),
        ("How many times does 2c go into 10c⁴?", "5c³", "rewrite"),
        ("Given u_n = n² - 4, find u_9.", "77", "sequence"),
        ("Which thousand is 27380 closest to?", "27000", "round"),
        ("Cut 72 in two, 7 to 2.", "56 and 16", "share"),
        ("Sam scored 21 of 60. Percent?", "35%", "out_of"),
        ("A 9 cm wiper sweeps 80°. How far does its end move?", "4π cm", "formula.arc"),
        ("By how much does 7 exceed -4?", "11", "calculate"),
        ("How much air fills a ball 6 cm in diameter?", "36π cm³", "formula.sphere_volume"),
        ("A square tile covers 81 cm². How long is each edge?", "9 cm", "formula.square_area"),
        ("Find the circumference of a circle of radius 4 m.", "8π m", "formula.circumference"),
        ("A 13 m pole leans on a wall, 5 m out. How high is it?", "12 m", "formula.pythagoras"),
        ("In △ABC, m∠A = 50° and m∠B = 60°. Find m∠C.", "70°", "angles.triangle"),
        ("What is the price of nine figs, if they are $4 for six?", "$6", "proportion"),
        ("Jo and Al split 63 beads, 2 parts to 7 parts. What does Al get?", "49", "share"),
    ],
)
def test_an_unusual_wording_is_read(stem, key, context):
    assert any(found.startswith(context) for found in believed(stem, key))


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Lee triples a number n and then adds 4. Which expression is the result?", "3n + 4"),
        ("Line m meets y = 4x - 1 at 90°. Find the gradient of m.", "-1/4"),
        ("What equation comes from shifting y = x² left by 5?", "y = (x + 5)²"),
        ("Which family of functions has derivative 6x²?", "2x³ + C"),
    ],
)
def test_no_sure_reading_has_another_answer(stem, key):
    understanding = understand(Question(stem=stem, key=key))
    sure = [reading.task for reading in understanding.proposed if reading.trust == Trust.SURE]
    assert understanding.believed
    assert all(map(understanding.confirms, sure))


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("What is the area of a wheel of radius 5 cm?", "10π cm"),
        ("Roughly speaking, how steep is the line through (1, 2) and (7, 10)?", "10"),
        ("A square photo has area 25 cm². Its sides are doubled. What is its area now?", "100"),
    ],
)
def test_the_last_resort_does_not_answer_another_question(stem, key):
    readings = understand(Question(stem=stem, key=key)).readings
    assert not [reading for reading in readings if reading.reader.startswith("uncued")]
