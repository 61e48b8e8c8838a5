// This sweeps from end to end whatever `center` is. The wave should pass the center at half time, so
// go `farthest + radius` to each side of it.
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
    float wave = mix(extent_max[axis] + radius, extent_min[axis] - radius, progress);
    float d = position_in(space, f)[axis] - wave;
    vec3 paint = mix(second_color, main_color, gradient_weight(d, radius));
    s.albedo = mix(paint, s.albedo, texture_mix) * intensity;
    s.smoothness = smoothness;
    s.metallic = metallic;
}
