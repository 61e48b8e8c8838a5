#include "spaces.glsl"

uniform int axis;
uniform int space;
uniform float cut;
uniform bool follow;
uniform bool flip;
uniform float edge_width;
uniform vec3 edge_color;
uniform float glow;

void surface(Fragment f, inout Surface s) {
    float coordinate = position_in(space, f)[axis];
    float origin = follow ? model_origin_in(space)[axis] : 0.0;
    // TODO: how far below the plane is it? The plane is `cut` from origin.
    float depth = 1000.0;
    if (flip) depth = -depth;
    // TODO: discard it if it is above the plane.
    // TODO: if it is less than edge_width below, make it exactly edge_color.

    if (depth >= edge_width && depth < edge_width + glow) {
        float fade = 1.0 - (depth - edge_width) / glow;
        s.emission += edge_color * fade * fade;
    }
}
