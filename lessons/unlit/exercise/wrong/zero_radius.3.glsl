// This divides by zero when the radius is 0. GLSL leaves the result unspecified: it can look right, but
// with a radius of -0 it is wrong. Make a hard split in that case.
#include "spaces.glsl"

uniform int axis;
uniform int space;
uniform float center;
uniform float radius;
uniform vec3 main_color;
uniform vec3 second_color;

void surface(Fragment f, inout Surface s) {
    float coordinate = position_in(space, f)[axis];
    float d = coordinate - center;
    float weight = clamp(0.5 + d / (2.0 * radius), 0.0, 1.0);
    s.albedo = mix(second_color, main_color, weight);
}
