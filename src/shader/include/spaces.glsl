// Selects a space by its index: 0 object, 1 rest, 2 model, 3 world, 4 view, 5 screen.

// The fragment's position in `space`.
vec3 position_in(int space, Fragment f) {
    if (space == 0) return f.object;
    if (space == 1) return f.rest;
    if (space == 2) return f.model;
    if (space == 3) return f.world;
    if (space == 4) return f.view;
    return f.screen;
}

// The model's origin in `space`. The first three spaces move with the model, so in them it is zero.
vec3 model_origin_in(int space) {
    vec4 world = model_to_world * vec4(0.0, 0.0, 0.0, 1.0);
    vec4 view = world_to_view * world;
    vec4 clip = view_to_clip * view;
    if (space == 3) return world.xyz;
    if (space == 4) return view.xyz;
    if (space == 5) return 0.5 + 0.5 * clip.xyz / clip.w;
    return vec3(0.0);
}
