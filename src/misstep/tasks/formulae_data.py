"""The formulas of probability, counting, statistics and growth."""

from misstep.tasks.formula import formula

_TABLE = """
complement        | 1 - p               | The probabilities of all the outcomes add up to 1
complement_of_two | 1 - (p + q)         | The probabilities of all the outcomes add up to 1
complement_of_three | 1 - (p + q + r)   | The probabilities of all the outcomes add up to 1
both              | p*q                 | For one event and then another, multiply
neither           | (1 - p)*(1 - q)     | Multiply the probabilities that each does not happen
either_exclusive  | p + q               | Events that cannot both happen are added
either_independent | p + q - p*q        | P(A or B) = P(A) + P(B) - P(A) × P(B)
either            | p + q - b           | P(A or B) = P(A) + P(B) - P(A and B)
exactly_one       | p*(1 - q) + (1 - p)*q | Add the two ways in which just one happens
two_branches      | p*q + r*u           | Multiply along each branch, and add the branches
conditional       | b ÷ q               | P(A given B) = P(A and B) ÷ P(B)
every_time        | p^n                 | Multiply the probability by itself for each trial
never             | (1 - p)^n           | Multiply the probability of failure for each trial
at_least_once     | 1 - (1 - p)^n       | Take the probability that it never happens from 1
binomial          | C(n, k)*p^k*(1 - p)^[n - k] | Number of orders × the probability of each
expected_count    | p*n                 | Expected number = probability × trials
binomial_deviation | sqrt(n*p*(1 - p))  | Standard deviation = √(np(1 - p))
z_score           | (x - m) ÷ sd        | z = (value - mean) ÷ standard deviation
standard_error    | sd ÷ sqrt(n)        | Standard error = standard deviation ÷ √n
two_choices       | a*b                 | Multiply the numbers of choices
three_choices     | a*b*c               | Multiply the numbers of choices
four_choices      | a*b*c*e             | Multiply the numbers of choices
repeated_choice   | n^k                 | Each place has the same number of choices
arrangements      | factorial(n)        | Each place has one choice fewer than the last
permutations      | P(n, k)             | The order matters
combinations      | C(n, k)             | The order does not matter
two_sets          | a + b - c + e       | Total = one set + the other - both + neither
pie_angle         | f/n*360             | Angle = the fraction of the total × 360°
pie_frequency     | t/360*n             | Frequency = angle/360 × the total
pie_other         | t ÷ u*f             | Angles and frequencies are in proportion
pie_share         | t/360               | The whole pie is 360°
frequency_density | f ÷ w               | Frequency density = frequency ÷ class width
class_total       | (a + b) ÷ 2*f       | A class's total is about its midpoint × its frequency
tally_marks       | 5*a + b             | Each bundle of tally marks stands for 5
spread            | b - a               | The spread is the upper value less the lower
relative_frequency | f/n                | Relative frequency = successes ÷ trials
total_from_mean   | m*n                 | Total = mean × number of values
combined_mean     | (a*m + b*n) ÷ (a + b) | Mean = both totals ÷ both numbers of values
new_mean          | (m*n + x) ÷ (n + 1) | Mean = the new total ÷ the new number of values
margin_of_error   | z*sd ÷ sqrt(n)      | Margin of error = critical value × standard error
test_statistic    | (x - m) ÷ (sd ÷ sqrt(n)) | (sample mean - claimed mean) ÷ standard error
table_freedom     | (a - 1)*(b - 1)     | Degrees of freedom = (rows - 1) × (columns - 1)
repeated_growth   | a*b^(t ÷ p)         | Multiply by the factor once for each period
compounded        | a*(1 + r/n)^(n*t)   | Each of the n periods of a year adds r/n
continuous_growth | a*exp(r*t)          | Continuous growth multiplies by e^(rt)
doubling_time     | ln(2) ÷ r           | Solve e^(rt) = 2
circle_area_rate  | 2*pi*r*v            | dA/dt = 2πr × dr/dt
sphere_volume_rate | 4*pi*r^2*v         | dV/dt = 4πr² × dr/dt
joining_value     | b*(n + 1) - m*n     | The new value is the new total less the old one
"""

for _row in _TABLE.strip().splitlines():
    _name, _text, _meaning = map(str.strip, _row.split("|"))
    formula(_name, _text, _meaning, positive=_name not in ("z_score", "joining_value"))
