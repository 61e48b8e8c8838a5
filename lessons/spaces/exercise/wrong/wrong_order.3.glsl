// This multiplies the matrices in the wrong order. The one nearest the position acts first, so the
// camera's goes on the left: world_to_view * model_to_world * model.
uniform int space;

vec4 vertex(inout Vertex v) {
    vec4 object = vec4(v.position, 1.0);
    vec4 rest = object_to_rest * object;
    vec4 model = object_to_model * object;
    vec4 world = model_to_world * model;
    vec4 view = model_to_world * world_to_view * model;
    vec4 clip = view_to_clip * view;
    vec4 screen = vec4(0.5 * (clip.xyz + clip.w), clip.w);

    vec4 positions[6] = vec4[](object, rest, model, world, view, screen);
    return positions[space];
}
