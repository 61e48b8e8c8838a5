// This paints the edge where the depth equals edge_width, as step(depth, edge_width) and <= do, so a
// face that lies exactly there is wrongly painted. Use <, or 1.0 - step(edge_width, depth).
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

    float on_edge = step(depth, edge_width);
    float fade = clamp(1.0 - (depth - edge_width) / max(glow, 1e-20), 0.0, 1.0) * sign(glow);
    s.albedo = mix(s.albedo, edge_color, on_edge);
    s.emission = (s.emission + edge_color * fade * fade) * (1.0 - on_edge);
    s.unlit = on_edge;
}
