uniform bool guides = true;  // Draw the space's axes, and the plane where the colors meet
