#include "spaces.glsl"

uniform int space = 2;    // @enum(object, rest, model, world, view, screen) Where positions are measured
uniform vec3 extent_min;  // Measured for you: the lowest X, Y and Z in that space
uniform vec3 extent_max;  // Measured for you: the highest

void surface(Fragment f, inout Surface s) {
    vec3 position = position_in(space, f);
    vec3 size = extent_max - extent_min;
    vec3 share = (position - extent_min) / size;
    s.albedo = share;
}
