"""The parts of the quadratic formula and of a completed square, for ax² + bx + c = 0."""

from misstep.tasks.formula import formula

formula("discriminant", "b^2 - 4*a*c", "the discriminant of ax² + bx + c")
formula("quadratic_minus_b", "-b", "what comes before ± in the quadratic formula")
formula("quadratic_b_squared", "b^2", "the first term under the quadratic formula's root")
formula("quadratic_4ac", "4*a*c", "what is subtracted under the quadratic formula's root")
formula("quadratic_2a", "2*a", "the denominator of the quadratic formula")
formula("completing_term", "(b ÷ 2)^2", "to complete the square, halve b and then square it")
