// This brightens main_color alone. Multiply after the colors are mixed.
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
uniform float intensity;

void surface(Fragment f, inout Surface s) {
    float d = position_in(space, f)[axis] - center;
    vec3 paint = mix(second_color, main_color * intensity, gradient_weight(d, radius));
    vec3 base = mix(paint, s.albedo, texture_mix);
    s.albedo = base;
    s.smoothness = smoothness;
    s.metallic = metallic;
}
