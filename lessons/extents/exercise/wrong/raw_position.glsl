// This paints the position itself. Below 0 it is black and above 1 it is clipped, so most of the model
// has no gradient.
#include "spaces.glsl"

uniform int space;
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    s.albedo = position_in(space, f);
}
