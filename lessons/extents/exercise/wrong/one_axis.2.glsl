// This uses the extents of Y for all three axes. A car is longer than it is wide or tall, so each axis
// needs its own min and max.
#include "spaces.glsl"

uniform int space;
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    vec3 position = position_in(space, f);
    float size = extent_max.y - extent_min.y;
    vec3 share = (position - extent_min.y) / size;
    s.albedo = share;
}
