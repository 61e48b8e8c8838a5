uniform int axis;

vec4 vertex(inout Vertex v) {
    // TODO: pick the vertex's coordinate along `axis`, which is 0, 1 or 2.
    float coordinate = 0.0;
    return vec4(coordinate, 0.0, 0.0, 0.0);
}
