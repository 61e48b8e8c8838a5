uniform bool pivots = true;  // Draw the axes at each pivot
uniform bool plane = true;   // Draw the plane where the colors meet
