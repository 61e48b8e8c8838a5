// The loop guard: every loop condition calls gr_count_iteration() first, so every shader terminates.

int gr_iteration_count = 0;

bool gr_count_iteration() {
    return ++gr_iteration_count <= gr_max_iterations;
}
