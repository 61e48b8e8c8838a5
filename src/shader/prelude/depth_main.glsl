// The depth-only passes. surface() runs for its discards.

void main() {
    gr_evaluate_surface(gr_build_fragment());
}
