uniform bool boxes = true;     // Draw the boxes
uniform bool extremes = true;  // Mark the vertices that touch them
