uniform bool plane = true;  // Outline the cutting plane
