// Parameters that the renderer reads. No shader declares them.
uniform int light_term = 0;            // @enum(all, diffuse, specular, ambient) Show one term of the lighting alone
uniform bool mark_clipping = false;    // Stripe the pixels that are brighter than the screen can show
uniform bool cull_back_faces = false;  // Cull the faces that point away, as Unity does without Cull Off
