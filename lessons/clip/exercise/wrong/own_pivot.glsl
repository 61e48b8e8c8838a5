// Each part measures this cut from its own pivot, so the plane steps from part to part. Count from the
// model's origin, which all the parts share.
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
    vec3 pivot = (model_to_world * object_to_model)[3].xyz;
    float origin = follow ? (space == 3 ? pivot : model_origin_in(space))[axis] : 0.0;
    float depth = cut + origin - coordinate;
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
