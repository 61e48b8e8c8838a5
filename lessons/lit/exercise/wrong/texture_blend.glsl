// This blends the wrong way. At a texture_mix of 0 the paint shows, so it comes first in mix().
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
    s.albedo = mix(s.albedo, paint, texture_mix);
    s.smoothness = smoothness;
    s.metallic = metallic;
}
