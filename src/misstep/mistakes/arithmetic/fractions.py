"""Adding and subtracting fractions."""

from misstep.mistakes import mistake

mistake(
    "fractions.combines_denominators",
    "k/m ± p/q -> (k ± p)/(m ± q)",
    misconception="Adds or subtracts the denominators as well as the numerators",
    feedback="The denominator names the size of the parts. Make it the same, then work on the "
    "tops alone.",
    prior=0.75,
    example=("1/2 + 1/3", "2/5"),
)
