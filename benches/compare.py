"""Prints the tables of docs/performance.md. `benches/run` installs the dependencies and runs this script."""

import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from in_window import open_virtual_display
from meshes import write_obj

GLASSROOM, WORK_DIRECTORY = Path(sys.argv[1]), Path(sys.argv[2])
F3D = [sys.executable, Path(__file__).with_name("with_f3d.py")]
LESSONS = Path(__file__).parent.parent / "lessons"


class Cost(NamedTuple):
    milliseconds: float
    mebibytes: float

    def __str__(self):
        return f"{self.milliseconds:.{0 if self.milliseconds > 99 else 1}f} ms, {self.mebibytes:.0f} MiB"


def measure_command(command):
    """A command's wall time, or its median frame time if it prints one, and its peak memory."""
    start = time.perf_counter()
    result = subprocess.run(["time", "--format=%M", *map(str, command)], capture_output=True, text=True)
    wall = 1000 * (time.perf_counter() - start)
    # `check` exits with 1 for a wrong answer.
    if result.returncode != 0 and not ("check" in command and result.stdout):
        sys.exit(f"{command} failed:\n{result.stderr}")
    frame = re.search(r"median frame: ([\d.]+) ms", result.stdout)
    return Cost(float(frame[1]) if frame else wall, int(result.stderr.split()[-1]) / 1024)


def measure_medians(commands, round_count):
    """Interleaves the commands, so that a load spike affects all of them equally."""
    costs = zip(*([measure_command(command) for command in commands] for _ in range(round_count)))
    return [Cost(*map(statistics.median, zip(*runs))) for runs in costs]


def ensure_mesh(triangle_count, part_count, extension="obj"):
    path = WORK_DIRECTORY / f"rings-{triangle_count}-{part_count}.{extension}"
    if not path.exists():
        temporary_path = WORK_DIRECTORY / f"temporary.{extension}"
        if extension == "obj":
            write_obj(temporary_path, triangle_count, part_count)
        else:
            exporter = {"stl": "stlb", "ply": "plyb", "glb": "glb2", "fbx": "fbxa"}[extension]
            export = [
                "assimp",
                "export",
                ensure_mesh(triangle_count, part_count),
                temporary_path,
                f"-f{exporter}",
                "-jiv",
                "-tri",
            ]
            subprocess.run(export, check=True, capture_output=True)
        temporary_path.rename(path)
    return path


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def compare_tools(label, arguments, assimp, f3d, round_count=5):
    """`assimp` or `f3d` is None if that tool does not support the task."""
    commands = [assimp, f3d and F3D + f3d]
    cost, *peer_costs = measure_medians([[GLASSROOM, *arguments], *filter(None, commands)], round_count)
    cells = (f"{peer_cost} (**{peer_cost.milliseconds / cost.milliseconds:.1f}x**)" for peer_cost in peer_costs)
    print_row(label, cost, *(next(cells) if command else "" for command in commands))


def compare_extents(model, description):
    label = f"Extents, {model.stat().st_size / 1e6:.0f} MB {description}"
    # F3D rejects ASCII FBX, and the binary one that Debian's assimp writes is malformed.
    f3d = None if model.suffix == ".fbx" else ["extents", model]
    compare_tools(label, ["extents", model], ["assimp", "info", model, "-r"], f3d)


def print_extents_table():
    print_header("Work", "glassroom", "assimp", "F3D")
    for triangle_count, part_count in [(380_000, 1), (380_000, 2000), (3_550_000, 1), (3_550_000, 2000)]:
        compare_extents(
            ensure_mesh(triangle_count, part_count),
            "OBJ in one part" if part_count == 1 else f"OBJ in {part_count:,} parts",
        )
    for extension in ["glb", "fbx", "stl", "ply"]:
        compare_extents(ensure_mesh(1_000_000, 20, extension), extension.upper())


def print_render_table():
    print_header("Work", "glassroom", "assimp", "F3D")
    for triangle_count in [30_000, 1_000_000]:
        model, output = ensure_mesh(triangle_count, 20), WORK_DIRECTORY / "picture.png"
        arguments = ["lit", "--model", model]
        compare_tools(
            f"Start to PNG, {triangle_count:,} triangles",
            ["render", *arguments, "-o", output],
            None,
            ["picture", model, output],
            11,
        )
        compare_tools(
            f"Orbiting frame, {triangle_count:,} triangles",
            ["bench", *arguments, "--frames", 30],
            None,
            ["frames", model, 30],
            3,
        )


def write_answers(count):
    """Writes `count` correct and wrong answers, each with a unique constant that defeats the shader cache."""
    templates = sorted((LESSONS / "unlit/exercise").glob("*/*.glsl"))
    paths = [WORK_DIRECTORY / f"answer-{index}.glsl" for index in range(count)]
    for index, path in enumerate(paths):
        source = templates[index % len(templates)].read_text().rstrip().removesuffix("}")
        path.write_text(f"{source}    if (f.uv.x < -{time.time_ns() % 10**6 + 1000}.{index}) s.albedo.r = 0.0;\n}}\n")
    return paths


def print_features_table():
    print_header("Work", "glassroom")

    def measure_row(label, *arguments, round_count=3):
        print_row(label, *measure_medians([[GLASSROOM, *arguments]], round_count))

    for lesson in ["extents", "axis", "spaces", "unlit", "lit", "intensity", "repaint", "clip", "cap"]:
        measure_row(f"Orbiting frame, `{lesson}`", "bench", lesson)
    measure_row("Orbiting frame, six spaces side by side", "bench", "spaces", "--preset", "six")
    measure_row(
        "Orbiting frame, `cap` on 2,000 parts", "bench", "cap", "--model", ensure_mesh(380_000, 2000), "--frames", 10
    )
    measure_row("Start to probed pixel", "probe", "lit", "--at", "700,400")
    measure_row(
        "Start to GIF, 30 frames at 640x360",
        "render",
        "repaint",
        "--frames",
        30,
        "--size",
        "640x360",
        "-o",
        WORK_DIRECTORY / "a.gif",
    )
    measure_row("Start to verdict, `cap`", "check", "cap", LESSONS / "cap/exercise/starter.glsl")
    measure_row("Marking 200 answers", "check", "unlit", *write_answers(200), round_count=1)


def print_window_table():
    print_header("In the window", "glassroom")

    def print_median(label, milliseconds):
        print_row(label, f"{statistics.median(milliseconds):.0f} ms")

    with open_virtual_display(GLASSROOM) as display:
        print_median(
            "Start to first picture, first run ever", [display.time_first_frame("extents", False) for _ in range(5)]
        )
        print_median(
            "Start to first picture, later runs", [display.time_first_frame("extents", True) for _ in range(5)]
        )
        reload_times = {lesson: [] for lesson in ["unlit", "lit", "clip", "cap"]}
        for lesson in 3 * list(reload_times):
            reload_times[lesson] += display.time_reloads(lesson, 7)
        for lesson, milliseconds in reload_times.items():
            print_median(f"Saved shader to new picture, `{lesson}`", milliseconds)
        print_median("A frame of dragging `center`, `lit`", display.time_drag("lit", 398))
        print_median("A frame of dragging `cut`, `cap`", display.time_drag("cap", 251))
        print_row("Processor time in 5 s at rest", f"{display.count_idle_ticks(5)} clock ticks")


print(subprocess.check_output([GLASSROOM, "bench", "lit", "--frames", "1"], text=True).splitlines()[0])
TABLES = {
    "extents": print_extents_table,
    "pictures": print_render_table,
    "window": print_window_table,
    "features": print_features_table,
}
for name in sys.argv[3:] or TABLES:
    TABLES[name]()
