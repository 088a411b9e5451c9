"""Units, time, shape, angles and transformations."""
