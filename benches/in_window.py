"""Measures the window's latency by polling the Xvfb framebuffer."""

import mmap
import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 1280, 720
INPUTS = ["object.x", "rest.y", "model.z", "world.x", "view.y", "screen.x", "uv.x"]


class VirtualDisplay:
    def __init__(self, glassroom, directory, display):
        self.glassroom, self.directory = glassroom, directory
        self.environment = {**os.environ, "DISPLAY": display, "GLASSROOM_WORKSPACE": directory / "workspace"}
        self.environment.pop("WAYLAND_DISPLAY", None)
        # Xvfb maps its framebuffer to an XWD file, which ends with the pixel data.
        with open(directory / "Xvfb_screen0", "rb") as file:
            screen = np.frombuffer(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ), np.uint8)
        self.viewport = screen[-4 * WIDTH * HEIGHT :].reshape(HEIGHT, WIDTH, 4)[60:380:8, 340:960:8, :3]

    def wait_until(self, start, predicate):
        """Returns the milliseconds from `start` until `predicate` accepts the viewport."""
        while not predicate(self.viewport):
            if time.perf_counter() - start > 30:
                raise TimeoutError("the viewport did not reach the expected state within 30 s")
            time.sleep(0.002)
        return 1000 * (time.perf_counter() - start)

    @contextmanager
    def open_window(self, *arguments, **environment):
        """Yields the process and the milliseconds until its first frame."""
        self.wait_until(time.perf_counter(), lambda viewport: not viewport.any())
        start = time.perf_counter()
        environment = {**self.environment, "WINIT_X11_SCALE_FACTOR": "1", **environment}
        with subprocess.Popen([self.glassroom, *arguments], env=environment) as process:
            try:
                yield process, self.wait_until(start, lambda viewport: viewport[0, -1, 0] > 80)
            finally:
                process.kill()

    def time_first_frame(self, lesson, with_cache):
        cache = self.directory / "cache" if with_cache else tempfile.mkdtemp(dir=self.directory)
        with self.open_window("--lesson", lesson, MESA_SHADER_CACHE_DIR=cache) as (_, milliseconds):
            return milliseconds

    def time_reloads(self, lesson, count):
        """Each save has a new constant, which defeats the shader cache, and reads a different input."""
        lesson_directory = Path(tempfile.mkdtemp(dir=self.directory)) / lesson
        command = [self.glassroom, "new", lesson_directory, "--from", lesson]
        subprocess.run(command, env=self.environment, check=True, capture_output=True)
        source = (lesson_directory / "surface.glsl").read_text().rstrip().removesuffix("}")
        with self.open_window("--lesson", lesson_directory):
            for index in range(count):
                time.sleep(1.5)
                before, green = self.viewport.copy(), index % 2 + time.time_ns() % 10**6 / 10**8
                edit = f"s.albedo.g *= {green:.8f} + 0.1 * fract(f.{INPUTS[index % len(INPUTS)]});"
                start = time.perf_counter()
                (lesson_directory / "surface.glsl").write_text(f"{source}    {edit}\n}}\n")
                yield self.wait_until(start, lambda viewport: (viewport != before).any())

    def time_drag(self, lesson, slider_y):
        """Returns the frame intervals while the slider at `slider_y` is dragged back and forth."""
        sweep = [*range(1160, 1220), *range(1220, 1160, -1)] * 3
        moves = "".join(f" mousemove {x} {slider_y} sleep 0.01" for x in sweep)
        script = f"mousemove {sweep[0]} {slider_y} sleep 0.3 mousedown 1{moves} mouseup 1"
        with self.open_window("--lesson", lesson):
            time.sleep(2)
            frame_times, before = [], self.viewport.copy()
            with subprocess.Popen(["xdotool", *script.split()], env=self.environment) as xdotool:
                while xdotool.poll() is None:
                    time.sleep(0.002)
                    if (self.viewport != before).any():
                        frame_times.append(time.perf_counter())
                        # A partially presented frame must not count twice.
                        time.sleep(0.005)
                        before = self.viewport.copy()
        return 1000 * np.diff(frame_times)

    def count_idle_ticks(self, seconds):
        with self.open_window("--lesson", "lit") as (process, _):

            def read_ticks_after(delay):
                time.sleep(delay)
                return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]))

            baseline_ticks = read_ticks_after(2)
            return read_ticks_after(seconds) - baseline_ticks


@contextmanager
def open_virtual_display(glassroom):
    with tempfile.TemporaryDirectory() as directory:
        screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", directory]
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                yield VirtualDisplay(glassroom, Path(directory), f":{server.stdout.readline().strip()}")
            finally:
                server.terminate()
