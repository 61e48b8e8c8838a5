// This divides all three axes by the size along X. A car is longer than it is wide or tall, so each
// axis needs its own min and max.
#include "spaces.glsl"

uniform int space;
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    vec3 position = position_in(space, f);
    float size = extent_max.x - extent_min.x;
    vec3 share = (position - extent_min) / size;
    s.albedo = share;
}
