"""F3D's side of the benchmark: `extents MODEL`, `picture MODEL OUT.png` or `frames MODEL COUNT`."""

import ctypes
import statistics
import sys
import time

import f3d


def create_offscreen_engine(model):
    engine = f3d.Engine.create_egl()
    engine.window.size = 1280, 720
    engine.scene.add(model)
    return engine


def measure_extents(model):
    # F3D computes the bounding box on load, and needs no window for that.
    engine = f3d.Engine.create_none()
    engine.scene.add(model)


def render_png(model, output):
    engine = create_offscreen_engine(model)
    engine.window.render_to_image().save(output)


def time_frames(model, frame_count):
    """Matches `glassroom bench`: one degree of orbit and a glFinish per frame, after three warm-up frames."""
    engine = create_offscreen_engine(model)
    get_proc_address = ctypes.CDLL("libEGL.so.1").eglGetProcAddress
    get_proc_address.restype = ctypes.CFUNCTYPE(None)
    gl_finish = get_proc_address(b"glFinish")
    seconds = []
    for _ in range(3 + int(frame_count)):
        start = time.perf_counter()
        engine.window.camera.azimuth(1)
        engine.window.render()
        gl_finish()
        seconds.append(time.perf_counter() - start)
    print(f"median frame: {1000 * statistics.median(seconds[3:]):.2f} ms")


f3d.Log.set_verbose_level(f3d.Log.ERROR)
f3d.Engine.autoload_plugins()
{"extents": measure_extents, "picture": render_png, "frames": time_frames}[sys.argv[1]](*sys.argv[2:])
