uniform bool lighting = true;                              // Light the model. Off, it shows albedo plus emission exactly
uniform vec3 light_direction = vec3(0.321, 0.766, 0.557);  // @range(-1, 1) Toward the light, in world space
uniform vec3 light_color = vec3(255, 244, 214) / 255.0;    // @color The light's color
uniform float light_intensity = 1.0;                       // @range(0, 4) The light's intensity
uniform float ambient = 1.0;                               // @range(0, 3) Scales the sky's light and its reflection
uniform bool shadows = true;                               // Whether the model casts shadows
uniform int color_space = 0;                               // @enum(linear, gamma) Shade linear light, or sRGB values
