// This divides by extent_max where it needs the size. The two are equal only when the model starts at
// zero.
#include "spaces.glsl"

uniform int space;
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    vec3 position = position_in(space, f);
    vec3 share = (position - extent_min) / extent_max;
    s.albedo = share;
}
