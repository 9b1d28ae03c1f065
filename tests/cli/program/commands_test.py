"""Help, `info`, and the program's streams."""
import os
import pty
import select
import subprocess

import numpy as np

from harness import GLES, PROGRAM, ProgramTest


class Commands(ProgramTest):
    def test_version_and_help(self):
        self.assertRegex(self.output("--version"), r"^fragpu \d+\.\d+\.\d+\n$")
        self.assertRegex(self.output("--help"), r"(?s)\n  info .*\n  run ")
        self.assertIn("wrap:", self.output("run", "--help"))

    def test_a_missing_or_unknown_command(self):
        for words, message in ("", b"Usage:"), ("inof", b"inof"), ("run", b"kernel is required"):
            done = self.fragpu(*words.split())
            self.assertEqual((done.returncode, done.stdout), (2, b""))
            self.assertIn(message, done.stderr)

    def test_info_shows_both_kinds_of_device(self):
        text = self.output("info", env=GLES)
        self.assertRegex(text, r"(?s)context +\w+, gles.*engine +\w.*workarounds +\w.*\n  0: ")
        self.assertRegex(text, r"driver +OpenCL ")

    def test_the_demo_needs_no_doubles(self):
        self.assertRegex(self.output("demo", "mandelbrot", env=GLES), r" 0 +96618 points in the set")

    def test_info_without_opencl(self):
        text = self.output("info", env={"OCL_ICD_VENDORS": str(self.folder), "OCL_ICD_FILENAMES": ""})
        self.assertRegex(text, r"(?s)engine.*OpenCL devices.*none: no OpenCL driver")

    def test_info_without_opengl(self):
        done = self.fragpu("info", env={"FRAGPU_CONTEXT": "glfw", "DISPLAY": "", "WAYLAND_DISPLAY": ""})
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout.decode(), r"(?s)^Default OpenGL device\n  none: \w.*driver +OpenCL ")

    def test_a_failed_write_to_standard_output_is_reported(self):
        with open(os.devnull, "rb") as unwritable:
            for words in ["--version"], ["run", "i", "--shape", "3"]:
                done = self.fragpu(*words, stdout=unwritable)
                self.assertEqual(done.returncode, 1)
                self.assertIn(b"cannot write to standard output", done.stderr)

    def test_redirected_standard_output_is_not_replaced(self):
        self.write("log", "earlier")
        with open(self.folder / "log", "ab") as log:
            done = self.fragpu("run", "i", "--shape", "3", "-o", "/dev/stdout", stdout=log)
        self.assertEqual(done.returncode, 0)
        self.assertTrue(self.contents()["log"].startswith(b"earlier\x93NUMPY"))

    def test_a_long_run_shows_progress_and_can_be_stopped(self):
        self.save(x=np.zeros(100, np.float32))
        before = self.contents()
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        words = ["run", "x(i) + 1", "x=x.npy", "--feed", "x", "--steps", str(10**12), "-o", "x.npy"]
        shown = b""
        with subprocess.Popen([PROGRAM, *words], cwd=self.folder, stderr=terminal) as process:
            while b" left" not in shown and select.select([screen], [], [], 30)[0]:
                shown += os.read(screen, 1000)
            process.kill()
        self.assertRegex(shown, rb"\rsteps: \d+ of 1000000000000 \(0%\)")
        self.assertEqual(self.contents(), before)
