// The same edge, as emission on a surface that reflects nothing.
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
    float plane = cut;
    if (follow) plane += model_origin_in(space)[axis];
    float above = (position_in(space, f)[axis] - plane) * (flip ? -1.0 : 1.0);
    if (above > 0.0) discard;
    if (-above < edge_width) {
        s = Surface(vec3(0.0), edge_color, 0.0, 0.0, f.normal, 1.0);
        return;
    }
    if (glow > 0.0) s.emission += edge_color * pow(max(1.0 + (above + edge_width) / glow, 0.0), 2.0);
}
