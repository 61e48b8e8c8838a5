// This measures in the whole model's space, which is the next lesson's idea. Here each part counts
// from its own pivot, in object space.
uniform int axis;

vec4 vertex(inout Vertex v) {
    vec4 model = object_to_model * vec4(v.position, 1.0);
    float coordinate = model[axis];
    return vec4(coordinate, 0.0, 0.0, 0.0);
}
