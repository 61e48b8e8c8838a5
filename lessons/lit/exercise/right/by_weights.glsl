// The same surface, as a sum of three weighted colors.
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
    float weight = gradient_weight(position_in(space, f)[axis] - center, radius);
    float painted = 1.0 - texture_mix;
    s.metallic = metallic;
    s.smoothness = smoothness;
    s.albedo = main_color * weight * painted + second_color * (1.0 - weight) * painted + s.albedo * texture_mix;
}
