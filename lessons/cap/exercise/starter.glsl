#include "spaces.glsl"
#include "plane.glsl"
#include "cap.glsl"

uniform int axis;
uniform int space;
uniform float cut;
uniform bool follow;
uniform bool flip;
uniform float tilt;
uniform float tilt_turn;
uniform float edge_width;
uniform vec3 edge_color;
uniform float glow;

void surface(Fragment f, inout Surface s) {
    vec3 direction = tilted_axis(axis, tilt, tilt_turn);
    float coordinate = dot(position_in(space, f), direction);
    float origin = follow ? dot(model_origin_in(space), direction) : 0.0;
    float depth = cut + origin - coordinate;
    if (flip) depth = -depth;
    if (depth < 0.0) discard;

    // TODO: true only if `method` is 1 and this is inside a closed part.
    bool is_inside = false;
    if (is_inside) {
        // TODO: give it the cap's paint, and a normal that looks flat.
        s.emission = vec3(0.0);
        s.smoothness = 0.0;
        s.metallic = 0.0;
    } else if (depth < edge_width) {
        s.albedo = edge_color;
        s.emission = vec3(0.0);
        s.unlit = 1.0;
    } else if (depth < edge_width + glow) {
        float fade = 1.0 - (depth - edge_width) / glow;
        s.emission += edge_color * fade * fade;
    }
}
