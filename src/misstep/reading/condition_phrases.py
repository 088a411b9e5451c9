"""The phrases that state a condition. In a pattern, `#` is a piece of maths."""

from fractions import Fraction

from misstep.maths import Clock, Quantity, Relation, Var, num
from misstep.reading.clauses import (
    ANY_MEASURE,
    ORIGIN,
    STEPS,
    UNIT_KINDS,
    Build,
    away,
    axis,
    counted,
    counted_in,
    denominators,
    digit,
    each,
    in_turn,
    listed_term,
    measured,
    nearer,
    number,
    of_rule,
    one_side,
    quadrant,
    remainder,
    rounding,
    rounds_alike,
    stepped_term,
    test,
    together,
    unit_kind,
    with_the_option,
    within,
    worded_relation,
    zero_of,
)
from misstep.tasks.clause import Clause

_LIST = r"(?:both |either )?#(?:(?:,| and|, and| or|, or| nor)(?: of| by| also| the)? #)*"
_EXACTLY = r"(?: exactly| evenly| equally)?"
_PLACE = (
    r"(?P<place>(?:(?:ten|hundred)[- ])?(?:unit|one|ten|hundred|thousand|million)" r"(?:th)?s?)"
)
_MORE = "(?:greater|more|higher|longer|heavier|taller|warmer|hotter|faster|older|further|later)"
_LESS = "(?:less|fewer|smaller|lower|shorter|lighter|colder|cooler|slower|younger|cheaper|earlier)"
_NO_AMOUNT = r"\b(?<!# )(?<!times )(?<!much )(?<!many )"
_OBJECT = r"(?:the )?(?:(?:straight )?(?:line|point|ratio|fraction|expression|number)s?:? )?"
_OBJECT += r"(?:with equation )?"
_RESULT = r"#(?! ?(?:decimal pl|sig|places))"
_INTERIOR = Clause("factor", (number(360),), on=Quantity(180 - Var("a")))
_FRACTIONS = ("rational", "irrational", "improper")
_KINDS = ("prime", "composite", "fibonacci", "negative", "positive", "acute", "obtuse", "reflex")

# Where two phrases overlap, the earlier has the words.
PHRASES: list[tuple[str, Build]] = [
    (r"remainder (?:of |is )?#[^#.]{0,40}\bdivid\w+(?: it)? by #", remainder),
    (r"(?<!# )# more than a multiple of #", remainder),
    (
        r"(?P<by>divid|shar|split|put|pack|arrang)\w+[^#.]{0,40} #[^#.]{0,60}"
        r"(?:remainder (?:of |is )?#|#(?: \w+){0,2} left(?: over)?)",
        remainder,
    ),
    (rf"(?:{ANY_MEASURE}) of #(?:, #)*,? and (?:[a-z]|an\w* number) is #", with_the_option),
    (r"the same (?=(?:when|to|if) )", rounds_alike),
    (
        r"\b(?:round(?:s|ed)?(?: up| down| off)? to|giv\w+|(?:result|answer) (?:is|was)|is"
        r"|was|are|as"
        rf"|equals?(?: to)?|gets?|got|be(?:comes?)?|weighs|measures) {_RESULT}",
        rounding,
    ),
    (
        r"(?:(?<=has )|(?<=gives # )|(?<=have )|(?<=with )|(?<=and )|(?<=but )|(?<=have # ))"
        r"(?:(?P<exactly>exactly |only |just )|(?P<floor>at least ))?"
        rf"(?P<count>#|no|an?|one) (?:{ANY_MEASURE})\b(?! of\b)",
        counted,
    ),
    (
        r"(?:\b(?:an?|whose|its|their|has|with|of(?= degree)) |\bthe (?=\w+ (?:\w+ )?of \w+"
        rf"(?: \w+)? numbers? is))(?:{ANY_MEASURE})"
        r"(?: of \w+(?: \w+)? numbers?)?(?: of| is| equal to)? #(?!,| and #)",
        measured,
    ),
    (
        rf"{_LIST} (?:is an?|are|as an?|(?:is|as) one of its|as)(?: common)? factors?(?! of #)",
        each("multiple"),
    ),
    (rf"(?:has|have|with) (?:a |the )?factors? (?:of )?{_LIST}", each("multiple")),
    (
        rf"(?:common )?multiples? (?:common )?(?:of|to) {_LIST}|{_LIST} times[- ]?tables?",
        each("multiple"),
    ),
    (
        rf"(?:divisible{_EXACTLY}|divide[ds]? \w+ly|(?<=ly )divided"
        rf"|(?<=be )divided) by {_LIST}(?!,? (?:gives|is"
        r"|equals) #)",
        each("multiple"),
    ),
    (rf"{_LIST} (?:goes|go|divides?){_EXACTLY} into(?! #)", each("multiple")),
    (
        r"(?:starts?|starting|begins?) (?:at|with|from) #,? (?:and )?(?:keeps? |then )?"
        r"(?:add|subtract|(?:go|count)\w* (?:up|down|on|back)|(?:in|de)creas)\w*(?: by| in)? #s?"
        r"(?: each time)?|(?P<step>count)\w* (?:up |on |back )?(?:by|in(?: steps of)?) #s?,? "
        r"(?:starting )?(?:from|at) #",
        stepped_term,
    ),
    (r"count\w* (?:up )?(?:by|in(?: steps of)?) #s?", each("multiple")),
    (rf"count\w* (?:up |on )?(?:by|in) (?P<step>{'|'.join(STEPS)})", counted_in),
    (rf"(?:evenly|equally) (?:among|between|into) {_LIST}", each("multiple")),
    (
        r"(?:teams|groups|boxes|packs|packets|rows|bags|bundles|trays|sets) of #|(?:only"
        r"|some) # (?:coins|notes|bills|stamps)",
        each("multiple"),
    ),
    (
        rf"common denominator[a-z ]{{0,25}} (?:of|for|to \w+) {_LIST}"
        r"|(?:add|subtract) # \w+ #[^#]*common denominator",
        denominators,
    ),
    (rf"(?:common )?(?:factor|divisor)s? (?:common )?(?:of|to):? {_LIST}", each("factor")),
    (rf"(?:(?:goes|go){_EXACTLY} into|divides?{_EXACTLY}(?: into)?) {_LIST}", each("factor")),
    (
        rf"{_LIST} (?:is|are|(?:can )?be)(?: not| both| all)?(?: an?)? "
        rf"(?:multiples? of|(?:divisible|divided){_EXACTLY} by)(?! #)|# divides{_EXACTLY} by(?! #)"
        rf"|{_LIST} (?:is|are)(?: both| all)? in (?:which|what|the) times[- ]?table"
        r"|(?<=is )# (?:a multiple of|divisible by)(?! #)"
        r"|#(?= \w+[^#?]{0,60}\b(?:same number (?:of \w+ )?in each|equal (?:groups|rows|teams"
        r"|piles|bags)|equally|evenly)\b"
        r"(?![^.?]*#))",
        each("factor"),
    ),
    (r"powers? of #", test("power")),
    (
        r"factor pairs? (?:of|for) #|multipl\w+ (?:together )?to(?: make| give)? #",
        test("equal", measure="product"),
    ),
    (
        r"(?<!digits )(?:adds? (?:up |together )?to(?: make| give)?|makes? exactly|totals?) #",
        test("equal", measure="sum"),
    ),
    (r"digits (?:that |which )?(?:add|sum)(?: up)? to #", test("equal", measure="digit_sum")),
    (r"differ by #", test("equal", measure="range")),
    (
        r"(?:goes|go|going|increases?) (?:up )?(?:in|by) #s?(?![^.?]*\. )",
        test("equal", measure="step"),
    ),
    (r"ends? (?:in|with)(?: an?)? #", test("equal", measure="last_digit")),
    (r"#[- ]digits?\b(?! (?:add|sum))", test("equal", measure="digits")),
    (rf"(?:digit )?# (?:is )?in (?:the|its) {_PLACE} (?:place|column|position)", digit),
    (rf"{_PLACE} digit (?:of|is) #", digit),
    (rf"(?<=has )# {_PLACE}\b", digit),
    (
        r"(?:digit )?# (?:is |has |have |with |that is )?(?:worth|represents?|(?:a"
        r"|the) value of|stands? for) #",
        digit,
    ),
    (
        r"(?:sequence|pattern|series)[^#]{0,40}#(?:, #){2,}(?:,? …)?(?: and [a-z ]+ by #)?"
        r"|#(?:, #){2,}(?:,? …)?"
        r"(?=.*(?:sequence|pattern))",
        listed_term,
    ),
    (r"\b(?:terms?|in|belongs? to|part of|members? of)\b[^.?#]{0,20}\bsequence", of_rule("term")),
    (
        r"(?:triangle|\bsides)[^#.]{0,40}# and #(?=.*\b(?:third|other|remaining) side)",
        test("triangle"),
    ),
    (r"right[- ](?:angled )?triang\w+|pythagorean triple", test("right_angled")),
    (
        r"(?:sides?(?: lengths)?|lengths) (?:of|for) a triangle|(?:form|make|construct) a triangle",
        test("triangle"),
    ),
    (
        r"angles (?:\w+ ){1,4}an isosceles triangle",
        together(test("equal", 180, measure="sum"), test("less", 3, measure="different")),
    ),
    (
        r"angles (?:\w+ ){1,5}a (?:triangle|straight line)|supplementary",
        test("equal", 180, measure="sum"),
    ),
    (r"angles (?:\w+ ){1,5}a (?:quadrilateral|point)", test("equal", 360, measure="sum")),
    (r"complementary", test("equal", 90, measure="sum")),
    (r"angles of a polygon \w+ (?:add up|sum|total)(?: to)?", test("multiple", 180)),
    (r"exterior angle of a regular polygon", test("factor", 360)),
    (r"co-?prime|relatively prime", test("equal", 1, measure="hcf")),
    (
        r"(?<!way )(?<!difference )between # and #,? \(?inclusive\)?|(?<!line )(?:from"
        r"|range) # (?:to|until) #",
        test("within"),
    ),
    (r"(?:strictly )?(?<!way )(?<!difference )between # and #", test("between")),
    (
        r"# (?:lies?|falls?|is|be) between(?! #)|between (?:which|what)[^#]{0,40}#",
        test("surrounds"),
    ),
    (
        r"(?P<side>inside|outside|above|below) the (?:circle|line|curve)(?: with equation)? #",
        one_side,
    ),
    (r"(?<!than )#(?: units? away| units?| away) from (?:the point )?(?:#|the origin)", away),
    (r"difference between \w+ number and # is #", lambda hit: [Clause("away", hit.pieces[::-1])]),
    (
        rf"{_NO_AMOUNT}(?:{_MORE} than or equal to|at least|a minimum of) #|# or (?:more|over"
        r"|above)",
        test("at_least"),
    ),
    (
        rf"{_NO_AMOUNT}(?:{_LESS} than or equal to|at most|(?<!add )(?<!adds )(?<!round )up to"
        r"|a maximum of) #|# or (?:less|fewer|under)",
        test("at_most"),
    ),
    (rf"{_NO_AMOUNT}(?:{_MORE} than|above|over) #|exceeds? #(?! by)", test("greater")),
    (rf"{_NO_AMOUNT}(?:{_LESS} than|below|under) #", test("less")),
    (r"\b(?:after|before) #", in_turn),
    (rf"#[^#]{{0,60}}\b(?:is|was|be|gets?|got) {_MORE}(?=[.,])", test("greater")),
    (rf"#[^#]{{0,60}}\b(?:is|was|be|gets?|got) {_LESS}(?=[.,])", test("less")),
    (rf"# (?:is|was) {_MORE} than(?: □|\W*$)", test("less")),
    (rf"# (?:is|was) {_LESS} than(?: □|\W*$)", test("greater")),
    (r"within # of #", within),
    (r"(?:its|their) own inverse|self-inverse", test("self_inverse")),
    (r"unit vectors?", test("equal", 1, measure="absolute")),
    (
        r"february (?:has|had) #(?: days)?",
        lambda hit: [Clause("leap", (), hit.pieces != (number(29),))],
    ),
    (r"(?:closer|nearer) to # than (?:to )?#", nearer),
    (r"coterminal (?:with|to) #", test("coterminal")),
    (r"months? (?:has|have|with) (?:exactly )?#", test("equal", measure="days")),
    (r"(?<=point )# (?:lies?|is|be|sits?) on(?= ?\?| which)", test("solved_by")),
    (r"exponential decay|(?<=is )(?:always )?decreasing|decreasing function", test("decreasing")),
    (r"exponential growth|(?<=is )(?:always )?increasing|increasing function", test("increasing")),
    (r"(?<!no )\bnegative(?: linear)? (?:association|correlation)", test("within", -1, 0)),
    (r"\bpositive(?: linear)? (?:association|correlation)", test("within", 0, 1)),
    (r"in the morning", test("less", Clock(12, 0, "pm"))),
    (r"in the afternoon", test("within", Clock(12, 0, "pm"), Clock(6, 0, "pm"))),
    (r"interior angle of a regular polygon", lambda _: [_INTERIOR]),
    (r"to the left of #", test("less")),
    (r"to the right of #", test("greater")),
    (rf"{_MORE} than a right angle", test("greater", 90)),
    (rf"{_LESS} than a right angle", test("less", 90)),
    (rf"{_MORE} than a (?:straight (?:angle|line)|half[- ]turn)", test("greater", 180)),
    (rf"{_LESS} than a (?:straight (?:angle|line)|half[- ]turn)", test("less", 180)),
    (r"(?<=these is )a right angle", test("equal", 90)),
    (r"below freezing", test("negative")),
    (r"not (?:all|the whole)(?: of it)?", test("at_least", 1)),
    (
        rf"(?:parallel to|same gradient as|never (?:meet|intersect|cross|touch)e?s) {_OBJECT}#",
        test("parallel"),
    ),
    (rf"(?:perpendicular|at right angles) to {_OBJECT}#", test("perpendicular")),
    (r"parallel to the (?P<axis>[xy])[- ]axis", axis("parallel")),
    (r"perpendicular to the (?P<axis>[xy])[- ]axis", axis("perpendicular")),
    (r"on the (?P<axis>[xy])[- ]axis", axis("satisfies")),
    (r"\bhorizontal\b", test("parallel", Relation((Var("y"), num(0))))),
    (r"\bvertical\b", test("parallel", Relation((Var("x"), num(0))))),
    (r"(?:slopes?|gradients?|sloping) down\w*", test("negative", measure="gradient")),
    (r"(?:slopes?|gradients?|sloping) up\w*", test("positive", measure="gradient")),
    (
        r"(?:through|contains?|(?:cross|cut|meet"
        rf"|intersect)\w* the [xy][- ]axis at) {_OBJECT}#(?: and #)?",
        each("solved_by"),
    ),
    (r"through the origin", test("solved_by", ORIGIN)),
    (
        r"# (?:is |as )?(?:an?|the) (?:solution|root)(?! (?:of|to) #)|(?:has|have|with) "
        r"(?:the |a )?(?:solution|root)s? (?:of )?#(?: and #)?|(?:true|satisfied) (?:when|for"
        r"|if|by) #",
        each("solved_by"),
    ),
    (
        r"(?:an? )?x[- ]intercept|(?:cross|cut|meet|touch)\w* the x[- ]axis|(?:\bzeros?"
        r"|(?<=\ba )#) of (?="
        r"(?:the \w+ )?#)",
        zero_of,
    ),
    (r"(?:first|second|third|fourth) quadrant|quadrant (?:iv\b|i{1,3}\b|#)", quadrant),
    (
        r"undefined|not defined|excluded(?: from the domain)?|outside the domain",
        of_rule("defined", negated=True),
    ),
    (r"in the domain|\bdefined", of_rule("defined")),
    (r"in the range(?= of)", of_rule("output")),
    (
        r"even function|(?:(?<=function is )|(?<=functions is )|(?<=functions below is ))even",
        test("even_function"),
    ),
    (
        r"odd function|(?:(?<=function is )|(?<=functions is )|(?<=functions below is ))odd",
        test("odd_function"),
    ),
    (r"(?<=geometric series).{0,60}converges?", test("less", 1, measure="absolute")),
    (r"like terms? (?:of|to|as|for|with) #", test("like_term")),
    (r"(?:fact|same) family (?:as|of) #|related to #", test("related_fact")),
    (
        r"(?:are|pairs? of) (?:equivalent|equal)\b(?! to)|(?:forms?|in) (?:a )?proportion",
        test("alike"),
    ),
    (r"# (?:is )?equals?(?: to)? #", worded_relation),
    (
        r"(?:equivalent(?: \w+)? (?:to|of|for)|equals?(?: to)?|same(?: value| answer"
        r"| amount)? as|in the ratio"
        r"|(?:simplif|cancel|reduc)\w+(?: down)? to|(?:an answer|a value|a result) of|gives"
        rf"|makes):? {_OBJECT}#(?! (?:an?|no|true|even|odd|prime|positive|negative|greater"
        r"|less|_+)\b)",
        test("equivalent"),
    ),
    (
        r"\ba square root of #|multiplied by itself (?:gives|is|makes|equals) #",
        test("equal", measure="squared"),
    ),
    (r"ascending|(?:least|lowest) to \w+|starting with the least", test("ascending")),
    (r"descending|(?:greatest|highest) to \w+|starting with the greatest", test("descending")),
    (
        r"(?:units? (?:of|for)(?: measuring)?|measures?(?: of)?) "
        rf"(?P<kind>{'|'.join(UNIT_KINDS)})",
        unit_kind,
    ),
    (r"\bmetric\b", test("metric")),
    (r"\b(?:imperial|customary)\b", test("metric", negated=True)),
    (r"birthday is on the #(?:st|th)", test("at_least", measure="days")),
    (r"non-?linear", test("equal", 1, measure="degree", negated=True)),
    (r"\blinear\b(?! seq| assoc| corr)", test("equal", 1, measure="degree")),
    (r"\bquadratic\b(?! seq| form)", test("equal", 2, measure="degree")),
    (r"\bcubic (?=expr|func|poly|equa)", test("equal", 3, measure="degree")),
    (r"(?:arithmetic|linear) (?:sequence|progression)", test("linear_sequence")),
    (r"geometric (?:sequence|progression)|(?<=is )geometric", test("geometric_sequence")),
    (r"quadratic sequence", test("quadratic_sequence")),
    (r"fibonacci(?:[- ]type)? sequence(?<!the fibonacci sequence)", test("fibonacci_sequence")),
    (
        r"direct(?:ly)? proportion\w*|varies directly|(?<= a )proportional relationship",
        test("direct"),
    ),
    (r"inverse(?:ly)? proportion\w*|varies inversely", test("inverse")),
    *((rf"\b{kind}\b(?! factoris| func| shape)", test(kind)) for kind in (*_KINDS, *_FRACTIONS)),
    (r"(?<=is a )quadrilateral(?=\?)", test("equal", 4, measure="sides")),
    (r"\bprimes\b", test("prime")),
    (r"square (?:numbers?|array)|perfect squares?|(?<= a )square(?=[?.]|$| and)", test("square")),
    (r"cube numbers?|perfect cubes?|(?<= a )cube(?=[?.]|$| and)", test("cube")),
    (r"triang(?:le|ular) numbers?", test("triangular")),
    (r"\bodd\b(?! (?:#|one) out)", test("odd")),
    (r"(?:double|twice) (?:a whole number|an integer)", test("even")),
    (r"\beven\b(?! chance| if| though)", test("even")),
    (r"(?<!nearest )\bintegers?\b", test("integer")),
    (r"(?<!nearest )whole numbers?", test("whole")),
    (r"(?:natural|counting) numbers?", test("natural")),
    (
        r"(?<=be )(?:a probability|the probability of an event)|(?:valid|possible) probability",
        test("within", 0, 1),
    ),
    (r"\bunlikely\b", test("between", 0, number(Fraction(1, 2)))),
    (r"(?<=is )likely\b", test("between", number(Fraction(1, 2)), 1)),
    (r"terminat\w+", test("terminating")),
    (r"recurring|repeating", test("recurring")),
    (r"leap years?", test("leap")),
    (r"\bsurds?\b", test("irrational")),
    (r"top[- ]heavy", test("improper")),
    (r"\bproper\b", test("proper")),
    (r"unit fractions?", test("unit_fraction")),
    (r"mixed numbers?", test("mixed")),
    (r"simplest form|fully simplified", test("simplest")),
    (r"(?<!to )be (?:simplified|reduced|cancell?ed)", test("simplest", negated=True)),
    (r"standard form", test("standard")),
]
