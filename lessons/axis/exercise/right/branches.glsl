// The same choice, with branches.
uniform int axis;

vec4 vertex(inout Vertex v) {
    if (axis == 0) return vec4(v.position.x);
    if (axis == 1) return vec4(v.position.y);
    return vec4(v.position.z);
}
