// This writes the paint to emission, so it glows on top of the mesh's own color and takes no light or
// shadow. Paint is albedo. Set smoothness and metallic too.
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
    s.emission = mix(paint, s.albedo, texture_mix);
}
