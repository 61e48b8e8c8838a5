// This carries the box's corners through a matrix. Turned corners are not the extents of the turned
// model, and extent_min and extent_max are already measured in the chosen space.
#include "spaces.glsl"

uniform int space;
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    vec3 position = position_in(space, f);
    vec3 low = (model_to_world * vec4(extent_min, 1.0)).xyz;
    vec3 high = (model_to_world * vec4(extent_max, 1.0)).xyz;
    vec3 share = (position - low) / (high - low);
    s.albedo = share;
}
