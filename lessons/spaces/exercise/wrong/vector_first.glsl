// This puts the position on the left of its matrices, which multiplies by their transposes. In GLSL
// the matrix goes on the left.
uniform int space;

vec4 vertex(inout Vertex v) {
    vec4 object = vec4(v.position, 1.0);
    vec4 rest = object_to_rest * object;
    vec4 model = object * object_to_model;
    vec4 world = model * model_to_world;
    vec4 view = world * world_to_view;
    vec4 clip = view * view_to_clip;
    vec4 screen = vec4(0.5 * (clip.xyz + clip.w), clip.w);

    vec4 positions[6] = vec4[](object, rest, model, world, view, screen);
    return positions[space];
}
