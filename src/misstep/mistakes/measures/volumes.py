"""Volumes and surface areas."""

from misstep.mistakes.measures.areas import LATER
from misstep.mistakes.rules import mistake

_BOX = "A cuboid is 7 cm long, 2 cm wide and 5 cm high."

mistake(
    "volumes.adds_lengths",
    "cuboid_volume -> a + b + h | a*b + h | (a + b)*h; cube_volume -> a + a + a | 12*a;"
    "prism_volume -> A + h; wedge_volume -> b + h + l",
    misconception="Adds measurements where a volume needs them multiplied",
    feedback="A volume counts the cubes in a layer and then the layers, so multiply throughout.",
    prior=0.65,
    variants={"2": 0.5, "3": 0.3},
    example=(f"{_BOX} Find its volume.", "14 cm^3"),
)
mistake(
    "volumes.volume_for_surface",
    "cuboid_volume -> 2*(a*b + a*h + b*h); cube_volume -> 6*a^2; cuboid_surface -> a*b*h;"
    "cube_surface -> a^3; wedge_surface -> b*h ÷ 2*l; cylinder_volume -> 2*pi*r*h;"
    "cylinder_surface, cylinder_curved -> pi*r^2*h; sphere_volume -> 4*pi*r^2;"
    "sphere_surface -> 4/3*pi*r^3",
    misconception="Mixes up volume and surface area",
    feedback="Volume is the space inside a solid. Surface area is what covers its outside.",
    prior=0.52,
    example=(f"{_BOX} Find its surface area.", "70 cm^2"),
)
mistake(
    "volumes.misses_a_dimension",
    "cuboid_volume -> a*b | a*h | b*h; cube_volume -> a^2; wedge_volume -> b*h ÷ 2;"
    "cylinder_volume -> pi*r*h | pi*r^2; cone_volume -> pi*r*h ÷ 3; sphere_volume -> 4/3*pi*r^2;"
    "square_pyramid_volume -> a*h ÷ 3; hemisphere_volume -> 2/3*pi*r^2",
    misconception="Leaves out one of a solid's three dimensions",
    feedback="A volume has three lengths multiplied together. Two make only an area.",
    prior=0.45,
    variants=LATER,
    example=("Find the volume of a cube with edges of 4 m.", "16 m^3"),
)
mistake(
    "volumes.wrong_fraction",
    "wedge_volume -> b*h*l | b*h*l ÷ 3; prism_volume -> A*h ÷ 2 | A*h ÷ 3;"
    "cone_volume -> pi*r^2*h | pi*r^2*h ÷ 2; pyramid_volume -> a*b*h | a*b*h ÷ 2;"
    "square_pyramid_volume -> a^2*h | a^2*h ÷ 2; apex_volume -> A*h | A*h ÷ 2;"
    "sphere_volume -> 4*pi*r^3 | 3/4*pi*r^3; hemisphere_volume -> 4/3*pi*r^3 | 2*pi*r^3;"
    "sphere_surface -> pi*r^2 | 4/3*pi*r^2",
    misconception="Gets the number in a solid's formula wrong",
    feedback="Check the formula for this solid, and the number or fraction that is in it.",
    prior=0.7,
    variants=LATER,
    example=("A cone has radius 3 m and height 5 m. Find its volume in terms of π.", "45π m^3"),
)
mistake(
    "volumes.wrong_measurement",
    "cone_volume -> pi*r^2*s ÷ 3; prism_volume -> A^2*h;"
    "wedge_volume -> b*s ÷ 2*l | b*h*s*l; square_pyramid_volume -> a^2*s ÷ 3",
    misconception="Puts the wrong measurement into a formula for a solid",
    feedback="Find the area of the base first, and then use the length at right angles to it.",
    prior=0.6,
    variants=LATER,
    example=("A cone has radius 3, height 4 and slant 5. Find its volume in terms of π.", "15π"),
)
mistake(
    "volumes.miscounts_faces",
    "cuboid_surface -> a*b + a*h + b*h | 2*(a*h + b*h) | 6*a*b; cube_surface -> a^2 | 4*a^2;"
    "wedge_surface -> 2*b*h + (b + h + c)*l | b*h ÷ 2 + (b + h + c)*l | b*h + 3*b*l;"
    "cylinder_surface -> 2*pi*r*h | pi*r^2 + 2*pi*r*h; cone_surface -> pi*r*l | pi*r^2;"
    "cylinder_curved -> 2*(pi*r^2) + 2*pi*r*h; cone_curved -> pi*r^2 + pi*r*l",
    misconception="Adds up the wrong faces in a surface area",
    feedback="Sketch the net, and find the area of each face that is asked for.",
    prior=0.65,
    variants={"2": 0.75, "3": 0.5},
    example=(f"{_BOX} Find its surface area.", "59 cm^2"),
)
