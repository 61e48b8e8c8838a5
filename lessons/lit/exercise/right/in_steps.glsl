// The same surface, built up in place.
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
    vec3 own = s.albedo;
    s.albedo = second_color;
    s.albedo += (main_color - second_color) * gradient_weight(position_in(space, f)[axis] - center, radius);
    s.albedo += (own - s.albedo) * texture_mix;
    s.smoothness = smoothness;
    s.metallic = metallic;
}
