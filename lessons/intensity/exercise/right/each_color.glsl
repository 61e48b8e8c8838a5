// The same albedo, with each color scaled before they are mixed.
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
    float weight = gradient_weight(position_in(space, f)[axis] - center, radius);
    vec3 paint = mix(intensity * second_color, intensity * main_color, weight);
    s.albedo = mix(paint, intensity * s.albedo, texture_mix);
    s.smoothness = smoothness;
    s.metallic = metallic;
}
