"""Standard results of geometry, rates and statistics that a single formula gives."""

from misstep.tasks.formula import formula

_TABLE = """
crossing_chords    | a*b ÷ c                 | The two parts of each chord have the same product
rhombus_perimeter  | 4*sqrt((a ÷ 2)^2 + (b ÷ 2)^2) | Half diagonals are the legs of a right triangle
side_ratio         | a/sqrt(a^2 + b^2)       | Divide by the hypotenuse, found by Pythagoras
working_together   | 1 ÷ (1/a + 1/b)         | Add the shares of the job done in one unit of time
pen_by_a_wall      | (p ÷ 4)*(p ÷ 2)         | It is largest with half the fence facing the wall
largest_rectangle  | (p ÷ 4)^2               | The area is greatest for a square
square_area_rate   | 2*a*v                   | dA/dt = 2s × ds/dt
cube_volume_rate   | 3*a^2*v                 | dV/dt = 3s² × ds/dt
sliding_ladder     | x*v ÷ sqrt(c^2 - x^2)   | x × dx/dt + y × dy/dt = 0
binomial_variance  | n*p*(1 - p)             | Variance = np(1 - p)
proportion_error   | sqrt(p*(1 - p) ÷ n)     | Standard error = √(p(1 - p) ÷ n)
combined_deviation | sqrt(a^2 + b^2)         | The variances of independent variables add
scaled_variance    | a^2*v                   | Var(aX + b) = a² × Var(X)
upper_fence        | b + 1.5*(b - a)         | Upper fence = Q3 + 1.5 × IQR
lower_fence        | a - 1.5*(b - a)         | Lower fence = Q1 - 1.5 × IQR
poisson            | exp(-m)*m^k ÷ factorial(k) | P(X = k) = e^(-λ) × λ^k ÷ k!
first_success      | (1 - p)^(k - 1)*p       | Every earlier trial fails, and then one succeeds
bayes              | p*q ÷ (p*q + (1 - p)*r) | Divide one branch by the sum of both branches
weighted_mean      | a*p + b*q               | Multiply each value by its weight, and add
"""

for _row in _TABLE.strip().splitlines():
    _name, _text, _meaning = map(str.strip, _row.split("|"))
    formula(_name, _text, _meaning, positive=True)
