// The soft gradient's weight: 0 where d is below -radius, 1 where it is above +radius, and a ramp between.
float gradient_weight(float d, float radius) {
    if (radius <= 0.0) return d > 0.0 ? 1.0 : 0.0;
    return clamp(0.5 + d / (2.0 * radius), 0.0, 1.0);
}
