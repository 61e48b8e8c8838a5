// The same choice, as a dot product with the axis's direction.
uniform int axis;

vec4 vertex(inout Vertex v) {
    vec3 direction = vec3(axis == 0, axis == 1, axis == 2);
    return vec4(dot(v.position, direction), 0.0, 0.0, 0.0);
}
