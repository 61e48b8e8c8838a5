#define BUMP(x) x += 1.0
#define SWAP(a, b) { float t = a; a = b; b = t; }
#define CUT(x) if (x < -9.0) discard
uniform float gain = radians(45.0); // @range(0, 2) 增益
struct Pair { float a; };
void split(float x, out float integral, inout Surface s) { integral = floor(x); s.metallic = 0.5; }
void surface(Fragment f, inout Surface s) {
    float a = 1.0, list[2], b, sample = a * gain;
    const int N = 3;
    vec3 v = f.model;
    v.xy = v.yx;
    v[1]++;
    if (a > 0.0) b = 2.0; else if ((b = a) > 1.0) --a; else { bool a = true; }
    for (int i = 0; i < N; i++) {
        if (i == 1) continue;
        BUMP(a);
    }
    uint u = 0u;
    switch (u++) { case 0u: u = 7u; break; default: return; }
    do SWAP(a, b) while (false);
    while (bool more = a < 0.0) a = 1.0;
#if 0
    a = 5.0;
#else
    split(modf(a, b), sample, s);
#endif
    Pair p = Pair(a); mat2 m = mat2(1.0); p.a = list[0] = m[0][0];
    CUT(a);
    s.albedo.r = (a);
}
