// This takes the wrong coordinate for some values of `axis`. Index the position: v.position[axis].
uniform int axis;

vec4 vertex(inout Vertex v) {
    float coordinate = v.position.z;
    return vec4(coordinate, 0.0, 0.0, 0.0);
}
