// The same chain, gathered into one matrix.
uniform int space;

vec4 vertex(inout Vertex v) {
    mat4 to_space = space == 0 ? mat4(1.0) : space == 1 ? object_to_rest : object_to_model;
    if (space >= 3) to_space = model_to_world * to_space;
    if (space >= 4) to_space = world_to_view * to_space;
    if (space == 5) to_space = mat4(0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0.5, 0.5, 0.5, 1) * view_to_clip * to_space;
    return to_space * vec4(v.position, 1.0);
}
