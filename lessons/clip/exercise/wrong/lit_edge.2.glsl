// This makes the edge glow, but the mesh's own color is still lit beneath it. Set s.albedo to the
// color, s.emission to zero and s.unlit to 1.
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
        s.emission = edge_color;
    } else if (depth < edge_width + glow) {
        float fade = 1.0 - (depth - edge_width) / glow;
        s.emission += edge_color * fade * fade;
    }
}
