// This sweeps from the model's min to its max, so both ends are left half painted: the wave must
// overshoot by the radius. It should also run the other way, from high to low.
#include "spaces.glsl"
#include "gradient.glsl"
#include "easing.glsl"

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
uniform float duration;
uniform vec3 extent_min;
uniform vec3 extent_max;

void surface(Fragment f, inout Surface s) {
    float progress = eased(clamp(time / duration, 0.0, 1.0));
    float wave = mix(extent_min[axis], extent_max[axis], progress);
    float d = position_in(space, f)[axis] - wave;
    vec3 paint = mix(second_color, main_color, gradient_weight(d, radius));
    s.albedo = mix(paint, s.albedo, texture_mix) * intensity;
    s.smoothness = smoothness;
    s.metallic = metallic;
}
