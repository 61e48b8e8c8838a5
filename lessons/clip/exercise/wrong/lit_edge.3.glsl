// This leaves the mesh's own emission in the edge, so the band changes color where it crosses a lamp.
// Set s.emission to vec3(0.0) too.
#include "spaces.glsl"

uniform int axis;
uniform int space;
uniform float cut;
uniform bool follow;
uniform bool flip;
uniform float edge_width;
uniform vec3 edge_color;
uniform float glow;

void surface(Fragment f, inout Surface s) {
    float coordinate = position_in(space, f)[axis];
    float origin = follow ? model_origin_in(space)[axis] : 0.0;
    float depth = cut + origin - coordinate;
    if (flip) depth = -depth;
    if (depth < 0.0) discard;

    if (depth < edge_width) {
        s.albedo = edge_color;
        s.unlit = 1.0;
    } else if (depth < edge_width + glow) {
        float fade = 1.0 - (depth - edge_width) / glow;
        s.emission += edge_color * fade * fade;
    }
}
