// An axis, rotated by `tilt` degrees toward the next axis, then around the first by `tilt_turn` degrees.
vec3 tilted_axis(int axis, float tilt, float tilt_turn) {
    vec3 along = vec3(axis == 0, axis == 1, axis == 2);
    vec3 sideways = cos(radians(tilt_turn)) * along.zxy + sin(radians(tilt_turn)) * along.yzx;
    return tilt == 0.0 ? along : cos(radians(tilt)) * along + sin(radians(tilt)) * sideways;
}

// A plane's normal, transformed from `space` to world space by the inverse transpose of the matrix.
// Screen space is treated as view space.
vec3 normal_in_world(int space, vec3 normal) {
    mat3 to_world = mat3(model_to_world);
    if (space == 0) to_world *= mat3(object_to_model);
    if (space == 1) to_world *= mat3(object_to_model) * inverse(mat3(object_to_rest));
    if (space == 3) to_world = mat3(1.0);
    if (space >= 4) to_world = transpose(mat3(world_to_view));
    return normalize(normal * inverse(to_world));
}
