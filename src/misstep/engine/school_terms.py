"""The terms of school maths, in groups whose members exclude each other.

A line is a group, and the terms that students reach for most come first. A pattern before a colon
must be found in the stem or the key. A key's term belongs to the first group that applies, but for
those after a semicolon, which are only offered. `/` parts the forms of one term, and its rival
takes the form in the same place, or else its first. `|` adds other ways to say one form.
"""

ANSWERS = r"""
root|discrim: two distinct real roots|two real roots|two different real roots,
  one repeated real root|one real root|one repeated root|two equal real roots|a repeated root,
  two complex roots|no real roots|two nonreal complex roots|two non-real roots|two imaginary roots;
  one real and one complex root
root|discrim: real and distinct|real and unequal, real and equal, not real|complex|imaginary
how many|number of|describe|discrim: exactly one real solution|one real solution,
  exactly two real solutions|two real solutions|two distinct real solutions,
  no real solutions|no real solution; infinitely many solutions
how many|number of|system|=.*=: no solution|no solutions,
  infinitely many solutions|infinite solutions|infinitely many,
  exactly one solution|one solution|a unique solution, exactly two solutions|two solutions
domain: all real numbers; all real numbers except 0, all positive numbers, all non-negative numbers
converges absolutely/absolutely convergent, converges conditionally/conditionally convergent;
  diverges to infinity/divergent, diverges by oscillation/oscillating
diverges; converges absolutely, converges conditionally, converges to zero
converges; diverges to infinity, diverges by oscillation, diverges to negative infinity
reject the null hypothesis/reject H0/reject H₀, fail to reject the null hypothesis|
  do not reject the null hypothesis/fail to reject H0|do not reject H0/fail to reject H₀|
  do not reject H₀; conclude that the null hypothesis is true, reject the alternative hypothesis
skew|distrib|histogr|data|plot: skewed right/right-skewed/positively skewed/skewed to the right/
  positive skew, skewed left/left-skewed/negatively skewed/skewed to the left/negative skew,
  symmetric, uniform
slope|gradient: positive, negative, zero, undefined
correl: positive, negative; no correlation
increasing, decreasing, constant|staying the same; increasing then decreasing
concave up/concave upward, concave down/concave downward; linear, changing in concavity
function|\(x\): even, odd, neither|neither even nor odd|neither odd nor even; both even and odd
system|=: parallel, intersecting, coincident|the same line, perpendicular
parabola|\^2: upward/upwards/up, downward/downwards/down; to the left, to the right
overestimate, underestimate; exact value
numerator, denominator; quotient, reciprocal
consistent and independent, consistent and dependent; inconsistent, inconsistent and dependent
directly proportional/direct proportion/direct variation,
  inversely proportional/inverse proportion/inverse variation; unrelated/no relationship
point|\(: on the x-axis, on the y-axis; in Quadrant I, in Quadrant III
"""
"""Each of these ends its key, which has no more than a subject before it."""
NAMES = r"""
conic|\^2: ellipse, hyperbola, parabola, circle; straight line
sampl: stratified|stratified random, cluster, systematic|systematic random,
  simple random, convenience
stud|research: observational study, experiment, simulation
level|scale: nominal, ordinal, interval, ratio
parameter, statistic, population; sample
variable: explanatory/independent, response/dependent, confounding; control
Type I error/Type 1 error, Type II error/Type 2 error
distribut|variable: binomial, normal, geometric, Poisson, uniform
left-tailed, right-tailed, two-tailed
permutation/permutations, combination/combinations
degree|polynomial: quadratic, cubic, linear, quartic
^(?!.*sequence): linear, quadratic, exponential, cubic, logarithmic
monomial, binomial, trinomial, polynomial with four terms
=.*\^2|quadr|parab: vertex form, standard form, factored form|intercept form, slope-intercept form
slope-intercept form, point-slope form, standard form, vertex form
expanded form, standard form, word form, scientific notation
conditional|contradiction|classify.*=: conditional equation, identity, contradiction
÷|divi.*\d: dividend, divisor, quotient, remainder
proper fraction, improper fraction, mixed number; whole number
decimal: terminating, repeating/recurring, non-repeating/non-recurring
additive inverse, multiplicative inverse, additive identity, multiplicative identity
identity property, inverse property; commutative property, associative property
propert: reflexive, symmetric, transitive, substitution
\bif\b|statement: converse, inverse, contrapositive, negation
centroid, incenter/incentre, circumcenter/circumcentre, orthocenter/orthocentre
triangle: altitude; median, angle bisector, perpendicular bisector
circle: secant; tangent, radius, diameter
line: skew; parallel, perpendicular, intersecting
SAS, SSS, ASA, RHS
law of sines/sine rule, law of cosines/cosine rule; Pythagorean theorem, angle sum of a triangle
amplitude, period, phase shift, midline
chain rule, product rule, quotient rule; sum rule, L'Hôpital's rule
standard deviation, variance, interquartile range; range, mean
irrational; rational, whole, natural
linear, quadratic, geometric, Fibonacci
arithmetic; geometric, quadratic, Fibonacci
direct, inverse
Intermediate Value Theorem, Mean Value Theorem, Extreme Value Theorem, Squeeze Theorem
velocity, displacement; acceleration, jerk
coin|cent: penny/pennies, nickel/nickels, dime/dimes, quarter/quarters
quadrilateral, triangle; pentagon, hexagon
cylinder, cone, sphere; circle
cuboid, cube; rectangle, cylinder
triangular prism, triangular-based pyramid, square-based pyramid; cuboid, triangle
tetrahedron, triangular prism, square-based pyramid, cone
square pyramid, triangular pyramid, triangular prism, cube, cone
rectangular prism, rectangular pyramid, cube, triangular prism, cylinder
hexagonal prism, hexagonal-based pyramid; hexagon, pentagonal prism
pentagonal prism, pentagonal-based pyramid; hexagonal prism, pentagon
radius, diameter, chord, tangent, circumference, arc
sector, segment, arc, chord, circumference
face, edge, vertex
area, perimeter, volume
ray, line segment, line, point
protractor, compass, ruler, set square
speed, acceleration, distance, time
outlier; median, mode, range
bar chart, pie chart, line graph, pictogram, scatter graph
bar graph, line graph, circle graph, line plot
scatterplot, dot plot, stem-and-leaf plot, bar graph
property tax, sales tax, income tax, payroll tax
debit card, credit card, check, cash
gross income, net income, profit, savings
interest, income, profit, savings
fixed expense, variable expense, income, profit
expression, equation, term, formula, variable, identity
coefficient, constant, variable, term
exponent|index, base, coefficient, root
domain, range, intercept, asymptote
intercept; gradient
centimetres/centimeters, metres/meters, millimetres/millimeters, kilometres/kilometers
inches, feet, yards, miles
grams, kilograms, milligrams, tonnes
millilitres/milliliters, litres/liters; millimetres/millimeters, grams
ounces, pounds, tons
cups, pints, quarts, gallons
minutes, hours, seconds, days
"""
"""These have rivals only in a short key with no numbers. In a sentence they are just its nouns."""
TERMS = r"""
triangle: acute, obtuse, right; equilateral
(?:kind|type|classify).*angle: acute, obtuse, right, straight, reflex
system|solution: independent, dependent, inconsistent
event: independent; dependent, mutually exclusive, complementary
discontinu: removable, jump, infinite
alternate interior, alternate exterior, same-side interior; corresponding, vertical
acute/acute angle, obtuse/obtuse angle, reflex/reflex angle; right angle
right angle, straight angle; acute angle, obtuse angle, reflex angle
corresponding, alternate, co-interior, vertically opposite
isosceles, equilateral, scalene, right-angled
rectangle, rhombus, parallelogram, square, kite, trapezium
trapezoid, parallelogram, rhombus, rectangle, square
hexagon, pentagon, octagon, heptagon, decagon, nonagon, dodecagon
rectangles, triangles
circles, rectangles
hexagonal, pentagonal, octagonal
faces, edges, vertices
reflection, rotation, translation, enlargement|dilation
parallel, perpendicular, intersecting, equal
perpendicular bisector, angle bisector, midpoint
transversal, parallel, perpendicular, corresponding
hypotenuse, opposite, adjacent
mean, median, mode, range
discrete, continuous, qualitative
categorical, discrete, continuous, quantitative
random sample, stratified sample, systematic sample, census
unlikely, likely, impossible, certain, even chance
slope/gradient, y-intercept, x-intercept
square numbers, cube numbers, triangular numbers, prime numbers, Fibonacci numbers
triangle numbers, square numbers, cube numbers, Fibonacci numbers
square number, cube number, triangle number, prime number
sum, difference, product, quotient
highest common factor/greatest common factor, lowest common multiple/least common multiple;
  product, sum
factor/factors, multiple/multiples
squaring, square rooting, doubling, halving, cubing
addition, subtraction, multiplication, division
tens, hundreds, thousands, ones, ten thousands
north, south, east, west
north-east, north-west, south-east, south-west
quarter past, quarter to, half past
complementary, supplementary; equal, vertical
angles|∠: vertical; complementary, supplementary, corresponding
horizontal, vertical, diagonal
congruent, similar
sin/sine, cos/cosine, tan/tangent
positive correlation, negative correlation, no correlation
increases/increased, decreases/decreased, stays the same/stayed the same; doubles/doubled
doubles/doubled, halves/halved, quadruples/quadrupled; stays the same/unchanged
(?:shift|translat|move)(?!.*(?:place|axis)): left, right, up, down
mutually exclusive, independent, exhaustive, equally likely
prime, composite
add, subtract, multiply, divide
numerator, denominator
propert|law: commutative, associative, distributive; identity
commutative/commutativity, associative/associativity, distributive/distributivity
tenths, hundredths, thousandths, ones
local maximum/relative maximum, local minimum/relative minimum, point of inflection, discontinuity
exponential growth, exponential decay, linear growth, linear decay
"""
ALSO_LISTED = """
january, february, march, april, may, june, july, august, september, october, november, december
centimetres, grams, litres, inches, kilograms, miles, metres, millilitres, pounds, kilometres, hours
centimeters, grams, liters, inches, kilograms, miles, meters, milliliters, pounds, kilometers, hours
pints, litres, kilograms, metres, millilitres, gallons, ounces
square, rectangle, rhombus, parallelogram, kite, trapezium, triangle, pentagon, hexagon, octagon
cube, cuboid, cylinder, cone, sphere, triangular prism, square-based pyramid, tetrahedron
"""
"""Wider families, whose members are offered only where a condition proves them wrong."""
OPPOSITES = """
left right, up down, clockwise anticlockwise, counterclockwise clockwise, above below,
increase decrease, increases/increasing decreases/decreasing, more less, greater less, fewer more,
larger smaller, longer shorter, higher lower, faster slower,
hotter/warmer colder, wider narrower, heavier lighter, positive negative, odd even, true false,
correct incorrect, maximum minimum, interior exterior, overestimate underestimate,
accelerating decelerating, before after, double halve, rational irrational, regular irregular,
primary secondary, qualitative quantitative, ascending descending, x-axis y-axis,
tens/hundreds/thousands tenths/hundredths/thousandths, prism pyramid, term-to-term position-to-term,
largest smallest, morning evening, convergent divergent, growth decay, strong weak, rises falls,
upward/upwards downward/downwards, horizontal/horizontally vertical/vertically, open closed,
solid dashed, profit loss, biased unbiased, singular invertible,
stretch/stretched/stretches compress/compressed/compresses, compression/shrink stretch
"""
IS_ALSO = """
square: rectangle, rhombus, parallelogram, kite, trapezium; rectangle: parallelogram, trapezium;
rhombus: parallelogram, kite, trapezium; parallelogram: trapezium; cube: cuboid, rectangular prism;
equilateral: isosceles; right-angled: isosceles, scalene; acute: equilateral; diameter: chord;
term: expression; variable: term, expression; constant: term; equation: formula; formula: equation;
identity: equation; congruent: similar; circle: ellipse; ruler: set square, protractor;
perpendicular: intersecting; intersecting: perpendicular; coincident: parallel, intersecting;
increases: doubles; increased: doubled; certain: likely; impossible: unlikely; symmetric: uniform;
uniform: symmetric; quantitative: discrete, continuous; convenience: cluster;
product rule: chain rule; quotient rule: chain rule, product rule
"""
"""What else may be true of a thing of which the first term is."""
OVERLAPS = r"""
45|90|right: isosceles, right-angled
\d|right: scalene, right-angled
^(?!.*(?:arrow|dash)).*(?:square|rectang|rhomb|parallelog|kite|trapez): parallel, perpendicular,
  equal
congruen|preserv|same (?:size|shape)|could|can\b: reflection, rotation, translation
^(?!.*\[picture).*(?:equal|same size): alternate, corresponding, vertically opposite
^\D*(\d+)\D+\1\D*$: factor, multiple
outlier|extreme|affected: median, mode
suit|appropriate|best|could|would: bar chart, bar graph, pie chart, pictogram, circle graph
\b(?:0|1|3|36|64)\b: square number, cube number, triangle number, prime number
cross.section|could|roll|curved|a circular: cuboid, cube, cylinder, cone, sphere
three sides|all.* sides: SSS, RHS, SAS
^[^(]*$: vertex form, standard form
\(0, ?0\)|origin: on the x-axis, on the y-axis
45|isosceles|bisect|square: complementary, equal, vertical
90|right|perpendicular|square|rectangle: supplementary, equal, vertical
isosceles|equilateral|=|≅: altitude, median, angle bisector, perpendicular bisector
coin|toss|\bdic?e\b|spin|card: mutually exclusive, exhaustive, equally likely
"""
"""Where the stem matches the pattern, any of these terms may be as right as any other."""
