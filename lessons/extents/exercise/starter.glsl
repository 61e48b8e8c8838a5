#include "spaces.glsl"

uniform int space;
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    vec3 position = position_in(space, f);
    // TODO: make this 0 at extent_min and 1 at extent_max.
    vec3 share = vec3(0.5);
    s.albedo = share;
}
