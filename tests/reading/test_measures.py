"""Model-written questions on measures and data, as different publishers would word them."""

import pytest

from misstep.core.records import Question
from misstep.engine import analyse
from misstep.engine.keys import key_for
from misstep.maths import same_option
from misstep.reading import Trust

SURE = [
    (
        "A right-angled triangle has an angle of 35° and a hypotenuse of 9 cm. Find the "
        "opposite side, to 1 decimal place.",
        "5.2 cm",
    ),
    (
        "A circular pond has a diameter of 8 m. Work out its circumference. Give your "
        "answer to 1 d.p.",
        "25.1 m",
    ),
    ("What is the area of a circle with radius 10 in.? Use 3.14 for π.", "314 square inches"),
    ("The circumference of a circle is 18π. What is the area of the circle?", "81π"),
    (
        "A right circular cylinder has a volume of 72π cubic feet and a height of 8 feet."
        " What is the radius of the base, in feet?",
        "3",
    ),
    (
        "In a circle with radius 12, a central angle of 60° intercepts an arc. What is "
        "the length of the arc?",
        "4π",
    ),
    (
        "A fish tank is a cuboid measuring 50 cm by 30 cm by 40 cm. What is its volume in litres?",
        "60 litres",
    ),
    (
        "Mia's garden is a rectangle 12 feet long and 7 feet wide. How many feet of "
        "fencing does she need to go around it?",
        "38 ft",
    ),
    ("A square has a perimeter of 36 cm. What is its area?", "81 cm^2"),
    (
        "Work out the area of a trapezoid with bases of 7 in and 11 in and a height of 4 in.",
        "36 in^2",
    ),
    ("The legs of a right triangle are 5 and 12. What is the length of the hypotenuse?", "13"),
    (
        "A right triangle has legs of 4 cm and 6 cm. Find the exact length of the hypotenuse.",
        "\\(2\\sqrt{13}\\) cm",
    ),
    ("A train travels 150 km in 1 hour 15 mins. Work out its average speed.", "120 km/h"),
    ("A car travels at 60 mph for 45 minutes. How far does it go?", "45 miles"),
    ("A block has a mass of 240 g and a volume of 30 cm³. What is its density?", "8 g/cm³"),
    ("How many cups are in 3 gallons?", "48 cups"),
    ("A puppy weighs 6 pounds 5 ounces. How many ounces is this?", "101 ounces"),
    ("Convert 72 km/h to m/s.", "20 m/s"),
    (
        "Oscar started his homework at 3:45 P.M. and finished at 5:10 P.M. How long did he work?",
        "1 hour 25 minutes",
    ),
    (
        "A cake needs 50 minutes in the oven and must be ready at 16:20. What time should"
        " it go in?",
        "15:30",
    ),
    ("Write 8:15 pm in 24-hour time.", "20:15"),
    ("Three angles of a quadrilateral are 80°, 95° and 110°. What is the fourth?", "75°"),
    ("The angles of a triangle are x, 2x and 3x. Find the value of x.", "30°"),
    ("What is the complement of a 27° angle?", "63°"),
    ("Each exterior angle of a regular polygon is 24°. How many sides does it have?", "15"),
    ("The bearing of B from A is 070°. What is the bearing of A from B?", "250°"),
    ("Find the median of 12, 5, 9, 20, 7, 15.", "10.5"),
    ("The ages of 7 children are 3, 5, 6, 8, 9, 11, 14. Find the interquartile range.", "6"),
    ("Find the population standard deviation of 2, 4, 4, 4, 5, 5, 7, 9.", "2"),
    (
        "A bag has 4 red, 5 blue and 3 green marbles. What is the probabilty of NOT picking blue?",
        "7/12",
    ),
    (
        "A fair six-sided die is rolled. What is the probability of rolling a number "
        "greater than 4?",
        "1/3",
    ),
    ("Two fair dice are rolled. What is the probability that the sum is 8?", "5/36"),
    (
        "A fair coin is tossed three times. What is the probability of getting exactly two heads?",
        "3/8",
    ),
    ("A and B are independent events with P(A) = 0.4 and P(B) = 0.5. What is P(A or B)?", "0.7"),
    (
        "A drawer has 6 black socks and 4 white socks. Two are drawn without replacement."
        " What is the probability that both are black?",
        "1/3",
    ),
    ("In how many ways can 5 books be arranged on a shelf?", "120"),
    ("What is the volume of a sphere with a diameter of 6 cm, in terms of π?", "36π cm^3"),
    ("Find the surface area of a cube with edges of length 5 m.", "150 m^2"),
    (
        "A rectangle has length 2x + 3 and width 4. Write an expression for its perimeter.",
        "4x + 14",
    ),
    ("How many minutes are there in three quarters of an hour?", "45"),
    ("What is 2.4 kg + 350 g in grams?", "2750 g"),
    (
        "A spinner has 8 equal sections numbered 1 to 8. What is the probability of "
        "landing on a prime number?",
        "1/2",
    ),
]
READ = [
    ("A 9 m by 6 m lawn has a square pond of side 2 m cut from it. What area is left?", "50 m^2"),
    ("A circle of radius 3 is inside a square of side 8. Find the shaded area.", "35.7"),
    ("A cyclic quadrilateral has an angle of 83°. Find the angle opposite it.", "97°"),
    ("An isosceles triangle has an apex angle of 48°. Find the angle beside its base.", "114°"),
    ("A regular pentagon and a square meet at a point. Find the angle of the gap.", "162°"),
    ("In a histogram, the bar from 30 to 50 has a density of 1.4. Find its frequency.", "28"),
    ("![A table. Cars: 0, 1, 2. Frequency: 7, 11, 2.]() What is the mean number of cars?", "0.75"),
    ("![A bar chart. Red is at 12 and blue is midway between 4 and 6]() How many are blue?", "5"),
    ("![A dial has 5 intervals from 20 to 30. It points to the 2nd mark]() Read it.", "24"),
    ("3.2 hours is equal to", "3 hours 12 minutes"),
    ("How many months are in 3 and a half years?", "42"),
    ("Angle PQR is 125°, and its part PQS is 48°. What is angle SQR?", "77°"),
    ("The sides of a square are tripled. By what factor does its area grow?", "9"),
    ("How many 4-digit codes are possible?", "10000"),
    ("A bus leaves at 6:00 am and arrives at 8:30 am. How many hours does it take?", "2.5"),
    (
        "A 13-foot ladder leans against a wall. Its foot is 5 feet from the wall. How "
        "high up the wall does it reach?",
        "12 feet",
    ),
    ("In how many ways can a president and a vice president be chosen from 8 members?", "56"),
    (
        "Test scores are normally distributed with a mean of 70 and a standard deviation "
        "of 5. About what percent of scores lie between 60 and 80?",
        "95%",
    ),
    ("x | P(x)\n0 | 0.2\n1 | 0.5\n4 | 0.3\nFind the expected value of X.", "1.7"),
    (
        "Gender | Under 40 | 40 or older | Total\nMale | 12 | 2 | 14\nFemale | 8 | 3 | 11\n"
        "Total | 20 | 5 | 25\nIf a contestant is selected at random, what is the "
        "probability that the contestant is a female under 40?",
        "8/25",
    ),
    (
        "Sam scored 82, 90 and 76 on three tests. What must he score on the fourth test "
        "to have a mean of 85?",
        "92",
    ),
    (
        "The probability that a bus is late is 0.15. Estimate the number of late buses out of 200.",
        "30",
    ),
]
# Each looks like a simpler question with another answer.
TRAPS = [
    ("An L-shaped hexagon has sides 8 m, 5 m, 3 m and 2 m marked. Find its perimeter.", "26 m"),
    ("Four sides of a pentagon, 8 m, 5 m, 3 m and 2 m, are marked. Find its perimeter.", "26 m"),
    ("A square has sides of 2x + 3. What is its area?", "4x^2 + 12x + 9"),
    ("A rectangle has sides x + 2 and 5. Its area is 40. What is its length?", "8"),
    ("A right triangle has legs x + 2 and 5, where x = 10. Find the hypotenuse.", "13"),
    ("For 3 days, Al works 8 hours each day and Bo 6 hours. How many hours in total?", "42"),
    ("Find the mean of 5, 5, 5, 5, 5, 5, 5, 6.", "5.1"),
    ("Find the mean of 4, 4, 5, 4, 5.", "A little more than 4"),
    (
        "A rectangle is 8 cm long and 3 cm wide. What is the area of 2 of these rectangles?",
        "48 cm^2",
    ),
    (
        "A rectangular room is 5 m long and 4 m wide. Carpet comes in square metre tiles."
        " What is the area of the room in cm^2?",
        "200000 cm^2",
    ),
    (
        "A square is drawn with sides of 6 cm. A circle fits exactly. What is the area of"
        " the circle in terms of π?",
        "9π",
    ),
    (
        "A rectangular field 30 m by 20 m is fenced on three sides. What is the perimeter"
        " of the fence?",
        "70 m",
    ),
    ("A square has a diagonal of 10 cm. What is its area?", "50 cm^2"),
    ("A triangle has sides 3 cm, 4 cm and 5 cm. What is its area?", "6 cm^2"),
    ("An equilateral triangle has a height of 6 cm. What is its perimeter?", "20.8 cm"),
    ("A cube has a volume of 64 cm^3. What is the area of one face?", "16 cm^2"),
    ("A cube has a volume of 64 cm^3. What is its surface area?", "96 cm^2"),
    ("A cube has a volume of 64 cm^3. What is the total length of its edges?", "48 cm"),
    (
        "A circle has radius 5 cm. What is the area of a quarter of the circle in terms of π?",
        "6.25π",
    ),
    ("A rectangle has an area of 48 cm^2 and a length of 8 cm. What is its perimeter?", "28 cm"),
    (
        "A rectangle is 8 m by 3 m. It is split into four equal parts. What is the area "
        "of each part?",
        "6 m^2",
    ),
    (
        "A rectangular garden is 8 m by 3 m. One third of it is grass. What is the area "
        "of the grass?",
        "8 m^2",
    ),
    (
        "A wheel is a circle with diameter 50 cm. What distance does it go in one turn, "
        "in metres to 2 dp?",
        "1.57 m",
    ),
    ("The radius of a circle is 7 cm. What is the ratio of its area to its circumference?", "7:2"),
    ("A cone has radius 3 cm and slant height 5 cm. Find its volume in terms of π.", "12π"),
    ("Jo runs 3 km on Monday and the same on Tuesday. How many metres does she run?", "6000"),
    ("A jug holds 2 litres. How many 250 ml glasses can be filled?", "8"),
    ("A bag of flour is 2 kg. How many grams are in a dozen bags?", "24000"),
    ("Ben walks 2 km to school and back again. How many metres does he walk?", "4000"),
    ("A film lasts 2 hours. A quarter of it is adverts. How many minutes are adverts?", "30"),
    ("A string of 3 m is shared by four children. How many cm does one get?", "75"),
    ("Round 2450 m to the nearest km.", "2 km"),
    ("Amy is 1.2 m tall. Bo is 15 cm taller. How tall is Bo in cm?", "135"),
    ("Amy is 1.2 m tall. Bo is 15 cm shorter. How tall is Bo in cm?", "105"),
    ("A rope has 2 m left after 30 cm was cut off. How long was it in cm?", "230"),
    ("How many more minutes than 2 hours is 150 minutes?", "30"),
    ("How many full hours are in 150 minutes?", "2"),
    ("It is 3:20 pm. What time was it 45 minutes ago?", "2:35 pm"),
    ("A lesson ended at 11:15 am. It lasted 50 minutes. When did it begin?", "10:25 am"),
    ("Tom got home at 5:00 pm after a 40 minute walk. What time did he leave school?", "4:20 pm"),
    ("Tom woke at 7:00 am after sleeping for 9 hours. What time did he go to sleep?", "10:00 pm"),
    (
        "A shop opens at 9:00 am and closes at 5:30 pm, with an hour for lunch. How long "
        "is it open?",
        "7 hours 30 minutes",
    ),
    (
        "A triangle has angles of 50° and 60°. What is the exterior angle at the third vertex?",
        "110°",
    ),
    ("Two angles of a triangle are 50° and 60°. What is their sum?", "110°"),
    ("Angle A is 40°. What is the complement of the supplement of its supplement?", "50°"),
    ("In a triangle, the angles are 2x, 3x and 4x. What is the size of the middle angle?", "60°"),
    ("A kite has angles of 100°, 100° and 50°. Find the last angle.", "110°"),
    ("Angles on a straight line are 3x and 60°. Find x.", "40°"),
    ("Two supplementary angles are equal. One is x. Find x.", "90"),
    ("The mean of 2, 4, 6, 8 is 5. What is the median?", "5"),
    ("What is the mean of the first three of these: 2, 4, 6, 8, 10?", "4"),
    ("What is the mean of the two largest of 2, 4, 6, 8, 10?", "9"),
    ("How many of the numbers 2, 4, 6, 8, 15 are above the mean?", "2"),
    ("The range of 3, 7, 9 and n is 10. Find n.", "13"),
    ("What is the range of the relation {(1, 2), (3, 4), (5, 6)}?", "{2, 4, 6}"),
    ("Find the mean of 1,200, 1,400 and 1,900.", "1500"),
    (
        "A bag has 3 red and 5 blue balls. One red is lost. What is the probability of "
        "picking a blue?",
        "5/7",
    ),
    ("A bag has 3 red and 5 blue balls. What are the chances against red, as odds?", "5:3"),
    (
        "A bag has 3 red and 5 blue balls and some green balls. What is the probability of red?",
        "Not enough information",
    ),
    (
        "A class has 12 boys and 18 girls. 4 boys wear glasses. What is the probability "
        "that a boy wears glasses?",
        "1/3",
    ),
    (
        "A bag has 3 red balls, 5 blue balls and a green ball. What is the probability of red?",
        "1/3",
    ),
    (
        "There are 20 sweets in a bag and 5 lemon sweets among them. What is the "
        "probability of lemon?",
        "1/4",
    ),
    ("A fair die is rolled. What is the probability of not getting a 3 or a 4?", "2/3"),
    ("A fair die is rolled 60 times. What is the probability of a 6 on the next roll?", "1/6"),
    ("Two fair dice are rolled. What is the probability that the difference is 2?", "2/9"),
    ("Two fair dice are rolled. What is the probability of getting exactly one 6?", "5/18"),
    (
        "The probability of rain on a day is 0.3. What is the probability it does not "
        "rain on Saturday nor Sunday?",
        "0.49",
    ),
    ("A car goes 100 km in 2 hours. At that speed how far does it go in a day?", "1200 km"),
    ("A runner does four laps of a 400 m track in 200 seconds. What is her speed?", "8 m/s"),
    ("How many faces of a cube meet at a vertex?", "3"),
    ("How many edges does the base of a hexagonal prism have?", "6"),
    ("How many rectangular faces does a triangular prism have?", "3"),
    ("How many sides do three hexagons have?", "18"),
    ("How many lines of symmetry does a semicircle on a square have?", "1"),
    (
        "The hypotenuse of a right triangle is 13 and a leg is 5. What is the ratio of the legs?",
        "5:12",
    ),
    (
        "A right triangle has a hypotenuse of 10 and a leg of 6. What is the altitude to "
        "the hypotenuse?",
        "4.8",
    ),
    ("What is the sum of the interior angles of two pentagons?", "1080°"),
]


@pytest.mark.parametrize(("stem", "key"), SURE + READ)
def test_a_question_is_read_and_gets_worked_mistakes(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    readings = analysis.judge.understanding.readings
    assert readings[0].trust >= (Trust.SURE if (stem, key) in SURE else Trust.FITS)
    assert len({d.text for d in analysis.mistakes}) >= 2
    assert not any(same_option(d.text, key) for d in analysis.mistakes)
    assert not analysis.faults


@pytest.mark.parametrize(("stem", "key"), TRAPS)
def test_a_right_key_is_not_doubted(stem, key):
    analysis = analyse(Question(stem=stem, key=key))
    assert not analysis.judge.understanding.dispute
    assert not analysis.faults


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Find the area of a square with sides of 7 cm.", "49 cm^2"),
        ("A cuboid is 2 m by 50 cm by 10 cm. What is its volume in litres?", "100 l"),
        ("A right triangle has legs of 2 and 4. Find the exact length of the hypotenuse.", "2√5"),
    ],
)
def test_a_blank_key_is_written_with_its_unit_and_form(stem, key):
    assert key_for(Question(stem=stem)) == key


@pytest.mark.parametrize("wrong", ["49 cm", "28 cm^2", "49 m^2"])
def test_a_key_with_the_wrong_number_or_unit_is_doubted(wrong):
    analysis = analyse(Question(stem="Find the area of a square with sides of 7 cm.", key=wrong))
    assert analysis.notes[0].startswith("Check the key")


def test_no_slip_is_offered_where_the_key_is_the_one_calculation_that_fails():
    stem = "Which does not give the area of an L-shape with sides of 8 m, 7 m, 3 m and 2 m?"
    assert not analyse(Question(stem=stem, key="8 × 7 - 3 × 2")).mistakes


def test_options_are_given_in_the_keys_units():
    stem = "A show starts at 2:50 pm and ends at 4:15 pm. How long does it last?"
    for key, option in (("85 minutes", "125 minutes"), ("1 h 25 min", "2 h 5 min")):
        assert option in [d.text for d in analyse(Question(stem=stem, key=key)).mistakes]


@pytest.mark.parametrize(
    ("stem", "key", "option"),
    [
        ("Work out 5 ft 2 in - 1 ft 9 in.", "3 ft 5 in", "4 ft 7 in"),
        ("What is 4 ft 8 in + 2 ft 7 in?", "7 ft 3 in", "6 ft 3 in"),
        ("Convert 30 in into feet.", "2.5 ft", "360 ft"),
        ("How many grams are in 1/4 of a kilogram?", "250", "400"),
        ("Write 4:40 in words.", "Twenty to five", "Twenty to four"),
        ("What is half past nine in figures?", "9:30", "9:50"),
        ("Write ten past three in the afternoon as a digital time.", "3:10 pm", "2:50 pm"),
        ("What is the three-figure bearing of south-west?", "225°", "135°"),
        ("A robot pointing N rotates 135° clockwise. Which way does it point?", "SE", "SW"),
        ("Mo faces east and turns 90° left. Which way does he face?", "North", "South"),
        ("A 4 cm side is enlarged to 12 cm. What is the scale factor?", "3", "1/3"),
        ("In a pictogram a star means 6 books. Lia has 3 1/2 stars. How many books?", "21", "3.5"),
        ("On a picture graph each sun means 10 days. May has 4 suns. How many days?", "40", "14"),
        (
            "A number line from 0 to 50 has 10 equal parts. What number is at the third mark "
            "after 0?",
            "15",
            "3",
        ),
        (
            "A bag has 3 red and 4 blue beads. Two are taken. Find the probability of one of each.",
            "24/42",
            "12/42",
        ),
        (
            "A car goes 120 miles on 5 gallons. Which equation finds g, the gallons for 300 miles?",
            "120/5 = 300/g",
            "120/5 = g/300",
        ),
    ],
)
def test_a_well_known_mistake_is_made(stem, key, option):
    assert option in [d.text for d in analyse(Question(stem=stem, key=key)).mistakes]


@pytest.mark.parametrize(
    ("stem", "key", "option"),
    [
        ("A right triangle has a hypotenuse of 13 and a leg of 5. Find the other.", "12", "164"),
        ("Write ten past three in the afternoon as a digital time.", "3:10 pm", "5:10 pm"),
        ("Write 9:30 in words.", "half past nine", "half past nine"),
        ("Mo faces east and makes a half turn. Which way does he face?", "West", "West"),
    ],
)
def test_no_mistake_gives_what_no_student_would_get_wrongly(stem, key, option):
    assert option not in [d.text for d in analyse(Question(stem=stem, key=key)).mistakes]


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("A 4 cm side is enlarged to 12 cm. What is the scale factor?", "scale_factor"),
        ("A side is enlarged by scale factor 4 to 12 cm. How long was it?", "enlarged_length"),
    ],
)
def test_only_a_number_that_is_called_a_scale_factor_is_one(stem, name):
    assert analyse(Question(stem=stem, key="3")).readings[0].task.name == name


def test_no_conversion_is_stopped_after_where_the_answer_keeps_both_units():
    found = analyse(Question(stem="Work out 3 h 20 min - 1 h 45 min.", key="1 h 35 min")).mistakes
    assert found
    assert not any("leaves_out_an_amount" in d.source for d in found)
