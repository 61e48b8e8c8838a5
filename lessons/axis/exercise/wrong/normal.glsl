// This takes the normal, which says which way the surface faces, not where it is.
uniform int axis;

vec4 vertex(inout Vertex v) {
    float coordinate = v.normal[axis];
    return vec4(coordinate, 0.0, 0.0, 0.0);
}
