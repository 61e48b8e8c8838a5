// The same chain, left as soon as it reaches the space.
uniform int space;

vec4 vertex(inout Vertex v) {
    vec4 position = vec4(v.position, 1.0);
    if (space == 0) return position;
    if (space == 1) return object_to_rest * position;
    position = object_to_model * position;
    if (space == 2) return position;
    position = model_to_world * position;
    if (space == 3) return position;
    position = world_to_view * position;
    if (space == 4) return position;
    position = view_to_clip * position;
    position.xyz = position.xyz / 2.0 + position.w / 2.0;
    return position;
}
