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
    vec4 model = object_to_model[3];
    vec4 world = model_to_world * model;
    vec4 view = world_to_view * world;
    vec4 clip = view_to_clip * view;
    vec4 pivots[6] = vec4[](vec4(0.0), object_to_rest[3], model, world, view, 0.5 + 0.5 * clip / clip.w);
    float origin = follow ? pivots[space][axis] : 0.0;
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
