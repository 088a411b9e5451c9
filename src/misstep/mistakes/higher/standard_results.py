"""Wrong versions of the standard results of geometry, rates and statistics."""

from misstep.mistakes.rules import mistake

mistake(
    "standard_results.pairs_the_wrong_parts",
    "crossing_chords -> a*c ÷ b | b*c ÷ a | a + b - c",
    misconception="Relates the parts of two crossing chords in the wrong way",
    feedback="Multiply the two parts of one chord. The other chord's parts have that product too.",
    prior=0.55,
    example=("Two chords cross. One has parts 6 and 10, and one part of the other is 4. Find the "
             "other part.", "15", "12"),
)  # fmt: skip
mistake(
    "standard_results.diagonals_for_sides",
    "rhombus_perimeter -> 4*sqrt(a^2 + b^2) | 2*(a + b) | sqrt((a ÷ 2)^2 + (b ÷ 2)^2)",
    misconception="Does not get from a rhombus's diagonals to all four of its sides",
    feedback="Halve the diagonals, use Pythagoras for one side, and then multiply by 4.",
    prior=0.6,
    example=("A rhombus has diagonals of 10 and 24. Find its perimeter.", "52", "104"),
)
mistake(
    "standard_results.other_ratio",
    "side_ratio -> b/sqrt(a^2 + b^2) | a/b | b/a | sqrt(a^2 + b^2)/a",
    misconception="Takes the wrong pair of sides for a trigonometric ratio",
    feedback="Label the sides from the angle. Sine and cosine both divide by the hypotenuse.",
    prior=0.7,
    variants={"4": 0.4},
    example=("A right triangle has legs 8 and 15. Find the sine of its smallest angle.", "8/17",
             "15/17"),
)  # fmt: skip
mistake(
    "standard_results.combines_the_times",
    "working_together -> (a + b) ÷ 2 | a + b | abs(a - b) | (a + b) ÷ 4",
    misconception="Combines the times, and not the rates, of two that work together",
    feedback="Find the share of the job that each does in one unit of time, and add those shares.",
    prior=0.65,
    variants={"3": 0.4, "4": 0.35},
    example=("One tap fills a bath in 12 minutes and another in 6. How long do they take "
             "together?", "4 minutes", "9 minutes"),
)  # fmt: skip
mistake(
    "standard_results.other_rectangle",
    "pen_by_a_wall -> (p ÷ 4)^2 | (p ÷ 3)^2 | (p ÷ 2)^2; largest_rectangle -> (p ÷ 2)^2 | p^2 ÷ 8",
    misconception="Shares the fence among the wrong sides",
    feedback="Write the area in terms of one side, using only the sides that need fence.",
    prior=0.6,
    example=("Find the largest area of a pen against a wall, with 60 m of fence.", "450 m^2",
             "225 m^2"),
)  # fmt: skip
mistake(
    "standard_results.no_chain_rule",
    "square_area_rate -> 2*a | a*v | a^2*v; cube_volume_rate -> 3*a^2 | a^2*v | a^3*v;"
    "sliding_ladder -> v | x*v ÷ c | v*sqrt(c^2 - x^2) ÷ x",
    misconception="Relates two rates without differentiating the equation that links them",
    feedback="Differentiate the equation with respect to time, and only then put in the numbers.",
    prior=0.6,
    example=("A cube's edge grows at a rate of 2 cm/s. How fast is its volume growing when the "
             "edge is 5 cm?", "150 cm^3/s", "75 cm^3/s"),
)  # fmt: skip
mistake(
    "standard_results.variance_or_deviation",
    "binomial_variance -> sqrt(n*p*(1 - p)); proportion_error -> p*(1 - p) ÷ n;"
    "combined_deviation -> a + b | a^2 + b^2 | abs(a - b); scaled_variance -> a*v | v",
    misconception="Treats a variance and a standard deviation as if they followed the same rules",
    feedback="A variance is the square of a standard deviation. It is variances that add.",
    prior=0.65,
    example=("X and Y are independent, with standard deviations 9 and 12. Find the standard "
             "deviation of X + Y.", "15", "21"),
)  # fmt: skip
mistake(
    "standard_results.drops_a_factor",
    "binomial_variance -> n*p | n*p^2; proportion_error -> sqrt(p ÷ n) | sqrt(p*(1 - p));"
    "poisson -> exp(-m)*m^k | exp(-m) | exp(-k)*k^m ÷ factorial(m);"
    "first_success -> (1 - p)^k*p | (1 - p)^(k - 1) | p^k",
    misconception="Misremembers the formula of a distribution",
    feedback="Write the formula out in full, and check what each of its parts stands for.",
    prior=0.55,
    example=("Find the variance of a binomial variable with n = 50 and p = 0.2.", "8", "10"),
)
mistake(
    "standard_results.other_fence",
    "upper_fence -> b + (b - a) | a + 1.5*(b - a) | 1.5*(b - a);"
    "lower_fence -> a - (b - a) | b - 1.5*(b - a) | 1.5*(b - a)",
    misconception="Does not measure 1.5 times the interquartile range from the nearer quartile",
    feedback="The fences are 1.5 × IQR below the lower quartile and above the upper one.",
    prior=0.6,
    example=("The quartiles are 21 and 33. Find the upper fence for outliers.", "51", "45"),
)
mistake(
    "standard_results.ignores_the_other_branch",
    "bayes -> q | p*q | p*q + (1 - p)*r",
    misconception="Does not divide one branch by the total chance of what was seen",
    feedback="The result can arise in two ways. Divide the way that you want by their sum.",
    prior=0.65,
    example=("20% of parts are faulty. A test flags 90% of those and 10% of the rest. Given that "
             "a part is flagged, what is the probability that it is faulty?", "0.692", "0.18"),
)  # fmt: skip
mistake(
    "standard_results.ignores_the_weights",
    "weighted_mean -> (a + b) ÷ 2 | a*q + b*p | a + b",
    misconception="Does not give each value its own weight",
    feedback="Multiply each value by its own weight or probability before adding.",
    prior=0.6,
    example=("A test mark of 60 counts 70% and a project mark of 90 counts 30%. Find the weighted "
             "mean.", "69", "75"),
)  # fmt: skip
