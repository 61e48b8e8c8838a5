// The same remap, measured from the middle of the box.
#include "spaces.glsl"

uniform int space;
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    vec3 middle = 0.5 * (extent_min + extent_max);
    s.albedo = 0.5 + (position_in(space, f) - middle) / (extent_max - extent_min);
}
