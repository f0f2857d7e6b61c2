layout(constant_id = SPEC_ALPHA_TEST) const bool ALPHA_TEST = false;

// A soft disc on a flat mesh, and a lattice on a solid one.
float opacity() {
    vec2 from_centre = in_surface.xy * 2.0 - 1.0;
    float disc = clamp(1.0 - dot(from_centre, from_centre), 0.0, 1.0);
    vec2 cell = abs(fract(in_surface.xy * 4.0) - 0.5);
    return in_shape.x > 0.5 ? disc : 0.2 + 1.2 * max(cell.x, cell.y);
}

void cut_holes() {
    if (ALPHA_TEST && opacity() < 0.45)
        discard;
}
