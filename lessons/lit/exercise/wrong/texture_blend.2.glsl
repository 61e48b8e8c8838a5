// This ignores texture_mix. Blend from the paint to the color that s.albedo arrives with.
#include "spaces.glsl"
#include "gradient.glsl"

uniform int axis;
uniform int space;
uniform float center;
uniform float radius;
uniform vec3 main_color;
uniform vec3 second_color;
uniform float smoothness;
uniform float metallic;
uniform float texture_mix;

void surface(Fragment f, inout Surface s) {
    float d = position_in(space, f)[axis] - center;
    vec3 paint = mix(second_color, main_color, gradient_weight(d, radius));
    s.albedo = paint;
    s.smoothness = smoothness;
    s.metallic = metallic;
}
