// The same remap, one axis at a time.
#include "spaces.glsl"

uniform int space;
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    vec3 position = position_in(space, f);
    for (int axis = 0; axis < 3; axis++) {
        s.albedo[axis] = (position[axis] - extent_min[axis]) / (extent_max[axis] - extent_min[axis]);
    }
}
