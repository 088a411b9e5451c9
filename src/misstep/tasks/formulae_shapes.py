"""The formulas of lengths, areas, volumes, right-angled triangles, polygons and rates."""

from misstep.tasks.formula import formula

_TABLE = """
rectangle_area        | a*b                   | Area = length × width
square_area           | a^2                   | Area = side × side
parallelogram_area    | b*h                   | Area = base × perpendicular height
triangle_area         | b*h ÷ 2               | Area = base × perpendicular height ÷ 2
trapezium_area        | (a + b)*h ÷ 2         | Area = sum of the parallel sides × height ÷ 2
kite_area             | a*b ÷ 2               | Area = product of the diagonals ÷ 2
counted_squares       | a + b ÷ 2             | Two half squares make one whole square
border_area           | (a + 2*c)*(b + 2*c) - a*b | Area = outer rectangle - inner rectangle
tiles                 | a*b ÷ c^2             | Number of tiles = area to cover ÷ area of a tile
cubes                 | a*b*h ÷ c^3           | Number of cubes = volume ÷ volume of a cube
rectangle_perimeter   | 2*(a + b)             | Perimeter = 2 × (length + width)
square_perimeter      | 4*a                   | Perimeter = 4 × side
regular_perimeter     | n*a                   | Perimeter = number of sides × side
isosceles_perimeter   | 2*a + b               | Perimeter = the two equal sides + the base
triangle_perimeter    | a + b + c             | Perimeter = sum of the sides
quadrilateral_perimeter | a + b + c + e       | Perimeter = sum of the sides
pentagon_perimeter    | a + b + c + e + f     | Perimeter = sum of the sides
hexagon_perimeter     | a + b + c + e + f + g | Perimeter = sum of the sides
whole_side            | a + b                 | The whole side is the sum of its parts
three_parts           | a + b + c             | The whole side is the sum of its parts
diameter              | 2*r                   | Diameter = 2 × radius
circumference         | 2*pi*r                | Circumference = π × diameter
circle_area           | pi*r^2                | Area = π × radius²
semicircle_area       | pi*r^2 ÷ 2            | Area = half of π × radius²
semicircle_perimeter  | 2*pi*r ÷ 2 + 2*r      | Perimeter = half the circumference + the diameter
quadrant_area         | pi*r^2 ÷ 4            | Area = a quarter of π × radius²
quadrant_perimeter    | 2*pi*r ÷ 4 + 2*r      | Perimeter = a quarter of the circumference + 2 radii
arc                   | t/360*(2*pi*r)        | Arc = angle/360 × circumference
sector_area           | t/360*pi*r^2          | Area = angle/360 × π × radius²
sector_perimeter      | t/360*(2*pi*r) + 2*r  | Perimeter = the arc + 2 radii
arc_in_radians        | r*t                   | Arc = radius × angle in radians
sector_in_radians     | r^2*t ÷ 2             | Area = radius² × angle in radians ÷ 2
cuboid_volume         | a*b*h                 | Volume = length × width × height
cube_volume           | a^3                   | Volume = edge³
prism_volume          | A*h                   | Volume = area of the cross-section × length
wedge_volume          | b*h ÷ 2*l             | Volume = area of the triangle × length
cylinder_volume       | pi*r^2*h              | Volume = π × radius² × height
cone_volume           | pi*r^2*h ÷ 3          | Volume = π × radius² × height ÷ 3
pyramid_volume        | a*b*h ÷ 3             | Volume = area of the base × height ÷ 3
square_pyramid_volume | a^2*h ÷ 3             | Volume = area of the base × height ÷ 3
apex_volume           | A*h ÷ 3               | Volume = area of the base × height ÷ 3
sphere_volume         | 4/3*pi*r^3            | Volume = 4/3 × π × radius³
hemisphere_volume     | 2/3*pi*r^3            | Volume = 2/3 × π × radius³
cuboid_surface        | 2*(a*b + a*h + b*h)   | Surface area = the areas of three pairs of faces
cube_surface          | 6*a^2                 | Surface area = 6 × edge²
wedge_surface         | b*h + (b + h + c)*l   | Surface area = two triangles + three rectangles
cylinder_surface      | 2*(pi*r^2) + 2*pi*r*h | Surface area = two circles + the curved surface
cylinder_curved       | 2*pi*r*h              | Curved surface = circumference × height
cone_surface          | pi*r^2 + pi*r*l       | Surface area = the circle + the curved surface
cone_curved           | pi*r*l                | Curved surface = π × radius × slant height
sphere_surface        | 4*pi*r^2              | Surface area = 4 × π × radius²
pythagoras            | sqrt(a^2 + b^2)       | Hypotenuse² = sum of the other sides' squares
space_diagonal        | sqrt(a^2 + b^2 + h^2) | Diagonal² = length² + width² + height²
sine                  | c*sin(degrees(t))     | Opposite = hypotenuse × sine of the angle
cosine                | c*cos(degrees(t))     | Adjacent = hypotenuse × cosine of the angle
tangent               | c*tan(degrees(t))     | Opposite = adjacent × tangent of the angle
angle_sum             | (n - 2)*180           | Sum of the interior angles = (sides - 2) × 180°
interior_angle        | 180 - 360 ÷ n         | Interior angle = 180° - 360° ÷ sides
exterior_angle        | 360 ÷ n               | Exterior angle = 360° ÷ sides
exterior_sum          | n*(360 ÷ n)           | The exterior angles make one full turn
diagonals             | n*(n - 3) ÷ 2         | Each diagonal joins two vertices
diagonals_at_vertex   | n - 3                 | No diagonal joins a vertex to itself or a neighbour
triangles_in_polygon  | n - 2                 | There are two fewer triangles than sides
equal_share           | 360 ÷ n               | A full turn of 360° is shared equally
turn                  | f*360                 | A full turn is 360°
scale_factor          | b ÷ a                 | Scale factor = new length ÷ original length
area_factor           | (b ÷ a)^2             | Areas scale by the square of the scale factor
volume_factor         | (b ÷ a)^3             | Volumes scale by the cube of the scale factor
similar_length        | c*(b ÷ a)             | Every length is multiplied by the scale factor
similar_area          | c*(b ÷ a)^2           | Areas scale by the square of the scale factor
similar_volume        | c*(b ÷ a)^3           | Volumes scale by the cube of the scale factor
enlarged_length       | c*k                   | Every length is multiplied by the scale factor
enlarged_area         | c*k^2                 | Areas scale by the square of the scale factor
enlarged_volume       | c*k^3                 | Volumes scale by the cube of the scale factor
converted_at_rate     | c ÷ a*b               | Both measures are multiplied by the same number
speed                 | a ÷ t                 | Speed = distance ÷ time
two_stage_speed       | (a + b) ÷ (a ÷ u + b ÷ v) | Average speed = total distance ÷ total time
density               | a ÷ t                 | Density = mass ÷ volume
pressure              | a ÷ t                 | Pressure = force ÷ area
steady_change         | (u + v) ÷ 2*t         | Distance = the area under the speed-time graph
from_rest             | v*t ÷ 2               | Distance = the area under the speed-time graph
acceleration          | (v - u) ÷ t           | Acceleration = change in speed ÷ time
"""

for _row in _TABLE.strip().splitlines():
    _name, _text, _meaning = map(str.strip, _row.split("|"))
    formula(_name, _text, _meaning, positive=_name != "acceleration")
