// This multiplies the matrices in the wrong order, from left to right. The one nearest the position
// acts first, so the chain reads backwards: view_to_clip * world_to_view * model_to_world *
// object_to_model * object.
uniform int space;

vec4 vertex(inout Vertex v) {
    vec4 object = vec4(v.position, 1.0);
    vec4 rest = object_to_rest * object;
    vec4 model = object_to_model * object;
    vec4 world = object_to_model * model_to_world * object;
    vec4 view = object_to_model * model_to_world * world_to_view * object;
    vec4 clip = object_to_model * model_to_world * world_to_view * view_to_clip * object;
    vec4 screen = vec4(0.5 * (clip.xyz + clip.w), clip.w);

    vec4 positions[6] = vec4[](object, rest, model, world, view, screen);
    return positions[space];
}
