uniform int space = 0;  // @enum(object, rest, model, world, view, screen) Where the paint is measured

vec4 vertex(inout Vertex v) {
    vec4 object = vec4(v.position, 1.0);
    vec4 rest = object_to_rest * object;
    vec4 model = object_to_model * object;
    vec4 world = model_to_world * model;
    vec4 view = world_to_view * world;
    vec4 clip = view_to_clip * view;
    // Clip space runs from -w to w. This runs from 0 to w, ready for the division.
    vec4 screen = vec4(0.5 * (clip.xyz + clip.w), clip.w);

    vec4 positions[6] = vec4[](object, rest, model, world, view, screen);
    return positions[space];
}
