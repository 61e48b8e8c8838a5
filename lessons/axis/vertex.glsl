uniform int axis = 2;  // @enum(x, y, z) Which way the paint runs

vec4 vertex(inout Vertex v) {
    float coordinate = v.position[axis];
    return vec4(coordinate, 0.0, 0.0, 0.0);
}
