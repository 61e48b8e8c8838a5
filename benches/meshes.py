"""Generates the benchmark meshes: 3D grids of displaced tori, in Blender's OBJ formatting."""

import math

import numpy as np


def generate_torus(index, major_count, minor_count, grid_size):
    """Positions and normals of `major_count` by `minor_count` vertices, wrapping in both directions."""
    random = np.random.default_rng(index)
    major_angle, minor_angle = np.mgrid[0:major_count, 0:minor_count] * np.reshape(
        [math.tau / major_count, math.tau / minor_count], (2, 1, 1)
    )
    minor_radius = 0.4 + 0.05 * np.sin(7 * major_angle + 2 * minor_angle)
    axis_distance = 1 + minor_radius * np.cos(minor_angle)
    positions = np.dstack(
        [axis_distance * np.cos(major_angle), axis_distance * np.sin(major_angle), minor_radius * np.sin(minor_angle)]
    )
    rotation = np.linalg.svd(random.normal(size=(3, 3)))[0]
    grid_cell = np.array([index % grid_size, index // grid_size % grid_size, index // grid_size**2])
    positions = positions @ (rotation * np.linalg.det(rotation)) + 2.2 * grid_cell
    normals = np.cross(*(np.roll(positions, -1, axis) - positions for axis in (0, 1)))
    return positions, normals / np.linalg.norm(normals, axis=2, keepdims=True)


def write_obj(path, triangle_count, part_count):
    minor_count = max(3, round(math.sqrt(triangle_count / part_count / 4)))
    major_count = max(3, round(triangle_count / part_count / 2 / minor_count))
    grid = np.arange(major_count * minor_count).reshape(major_count, minor_count)
    quads = np.dstack([np.roll(grid, shift, (0, 1)) for shift in [(0, 0), (-1, 0), (-1, -1), (0, -1)]]).reshape(-1, 4)
    uvs = np.dstack(np.mgrid[0:major_count, 0:minor_count]) / [major_count, minor_count]
    with open(path, "w") as file:
        for part_index in range(part_count):
            positions, normals = generate_torus(part_index, major_count, minor_count, math.ceil(part_count ** (1 / 3)))
            file.write(f"o ring_{part_index}\n")
            np.savetxt(file, positions.reshape(-1, 3), "v %.6f %.6f %.6f")
            np.savetxt(file, normals.reshape(-1, 3), "vn %.4f %.4f %.4f")
            np.savetxt(file, uvs.reshape(-1, 2), "vt %.6f %.6f")
            file.write("s 1\n")
            np.savetxt(file, np.repeat(quads + 1 + part_index * grid.size, 3, axis=1), "f" + " %d/%d/%d" * 4)
