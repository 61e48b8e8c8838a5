// This cuts in object space whatever `space` says, so each part measures the cut from its own pivot.
// Use the position in the chosen space, and count from the model's origin.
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
    float coordinate = f.object[axis];
    float depth = cut - coordinate;
    if (flip) depth = -depth;
    if (depth < 0.0) discard;

    if (depth < edge_width) {
        s.albedo = edge_color;
        s.emission = vec3(0.0);
        s.unlit = 1.0;
    } else if (depth < edge_width + glow) {
        float fade = 1.0 - (depth - edge_width) / glow;
        s.emission += edge_color * fade * fade;
    }
}
