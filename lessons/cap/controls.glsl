uniform bool plane = false;  // Outline the cutting plane
