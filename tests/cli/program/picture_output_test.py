"""Results saved as PNG and JPEG."""
import numpy as np

from harness import GLES
from kernel_files_test import LIFE
from picture_files import PictureTest, pillow_file, pillow_samples, pypng_file

# The ends and the middle of viridis.
VIRIDIS = [[68, 1, 84], [33, 144, 140], [253, 231, 37]]
# Every 51st of the 256 colours in Matplotlib's tables.
MAPS = {
    "viridis": [[68, 1, 84], [65, 68, 135], [42, 120, 142], [34, 168, 132], [122, 209, 81], [253, 231, 37]],
    "magma": [[0, 0, 4], [59, 15, 112], [140, 41, 129], [222, 73, 104], [254, 159, 109], [252, 253, 191]],
}

BLUR = """vec4 gpu(int row, int col) {
    vec4 sum = vec4(0.0);
    for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++) sum += x(row + down, col + right);
    }
    return sum / 9.0;
}"""


def lightness(colours):
    """CIE L* of sRGB samples."""
    unit = colours / 255
    linear = np.where(unit > 0.04045, ((unit + 0.055) / 1.055) ** 2.4, unit / 12.92)
    luminance = linear @ [0.2126, 0.7152, 0.0722]
    return np.where(luminance > 0.008856, 116 * np.cbrt(luminance) - 16, 903.3 * luminance)


class Writing(PictureTest):
    def row(self, values, *flags, dtype=np.float32, prefix=""):
        """The pixels of a result of one row."""
        self.save(x=np.array([values], dtype))
        return self.picture("x(i)", f"{prefix}x=x.npy", *flags)[0].tolist()

    def warned(self, *words):
        done = self.fragpu("run", *words, "-o", "result.png")
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.samples("result.png")[0].tolist(), done.stderr.decode()

    def test_a_picture_comes_back_unchanged(self):
        for channels, bits in (1, 8), (1, 16), (3, 8), (4, 8), (4, 16):
            with self.subTest(channels=channels, bits=bits):
                samples = self.noise(23, 37, channels, bits=bits) // 2 + 9
                self.put("result.png", pypng_file(samples, bitdepth=bits))
                self.assert_same(self.picture("x(row, col)", "x=result.png"), samples)

    def test_life(self):
        glider = np.zeros((20, 30), bool)
        glider[[0, 1, 2, 2, 2], [1, 2, 0, 1, 2]] = True
        moved = np.roll(glider, (125, 125), (0, 1)).astype(int)
        self.write("life.glsl", LIFE)
        self.save(start=glider)
        self.put("start.png", pillow_file(glider, "PNG"))
        for start, colours in ("start.npy", VIRIDIS[::2]), ("start.png", [[0], [255]]):
            end = self.picture("life.glsl", f"wrap:cells={start}", "--steps", "500", "--feed", "cells")
            np.testing.assert_array_equal(end, np.array(colours)[moved])

    def test_blur_of_a_jpeg(self):
        file = pillow_file(self.photo(), "JPEG")
        self.put("photo.jpg", file)
        self.write("blur.glsl", BLUR)
        padded = np.pad(pillow_samples(file), [(1, 1), (1, 1), (0, 0)], "edge")
        expected = np.mean([np.roll(padded, (y, x), (0, 1))[2:, 2:] for y, x in np.ndindex(3, 3)], axis=0)
        for env, prefix in ({}, ""), (GLES, "rgba8:"):
            self.output("run", "blur.glsl", f"clamp:{prefix}x=photo.jpg", "-o", "BLUR.PNG", env=env)
            self.assert_same(pillow_samples(self.contents()["BLUR.PNG"]), expected.round().astype(np.uint8))

    def test_every_scalar_type_spans_the_map(self):
        cases: list[tuple[type, list[float]]] = [
            (np.float32, [-3e38, 0, 3e38]),
            (np.float64, [-1.7e308, 0, 1.7e308]),
            (np.float64, [1, 1 + 2**-52, 1 + 2**-51]),
            (np.int32, [-2**31 + 1, 0, 2**31 - 1]),
            (np.uint32, [2**32 - 3, 2**32 - 2, 2**32 - 1]),
            (np.uint8, [0, 1, 2]),
        ]
        for dtype, values in cases:
            with self.subTest(values):
                self.assertEqual(self.row(values, dtype=dtype), VIRIDIS)

    def test_vectors(self):
        self.assertEqual(self.row([[-1, 4], [0, -1]], prefix="vec2:"), [[0, 255, 0], [51, 0, 0]])
        self.assertEqual(self.row([[0, 2, 10, 0.2]], "--range", "0,10", prefix="vec4:"), [[0, 51, 255, 51]])
        self.assertEqual(self.row([[1, 2, 3, 4]], dtype=np.uint8, prefix="rgba8:"), [[1, 2, 3, 4]])

    def test_a_last_axis_of_channels(self):
        for channels in 3, 4:
            samples = self.noise(5, 7, channels) // 2
            for array in samples, samples.astype(np.int64), samples / 255:
                self.save(x=array)
                self.assert_same(self.picture("x(i)", "x=x.npy"), samples)
        self.assertEqual(self.row([[0, 2, 10]], "--range", "0,10", dtype=np.uint8), [[0, 51, 255]])
        self.assertEqual(self.row([[0], [1], [2]]), VIRIDIS)
        self.assertIn("0 to 300 are clipped to 0 to 255", self.warned("i * 150", "--shape", "1,1,3")[1])

    def test_jpeg(self):
        photo = self.photo(200, 300)
        for samples in photo, photo[..., 0]:
            self.put("x.png", pillow_file(samples, "PNG"))
            for flags, quality, subsampling in ("", 95, 0), ("--quality 50", 50, -1):
                self.output("run", "1 - x(i)", "x=x.png", *flags.split(), "-o", "r.JPG")
                expected = pillow_file(255 - samples, "JPEG", quality=quality, subsampling=subsampling)
                self.assert_same(pillow_samples(self.contents()["r.JPG"]), pillow_samples(expected))
        done = self.fragpu("run", "vec4(0.5)", "--shape", "2,2", "--type", "vec4", "-o", "r.jpeg")
        self.assertIn(b"transparency is dropped", done.stderr)
        self.assert_refused(["i", "--shape", "1,65501", "-o", "r.jpg"], "at most 65500 pixels a side")
        self.assert_refused(["i", "--shape", "1,1", "--depth", "16", "-o", "r.jpg"], "--depth of 8")
        self.assert_refused(["i", "--shape", "1,1", "--quality", "0", "-o", "r.jpg"], "not from 1 to 100")

    def test_maps(self):
        for name, colours in MAPS.items():
            ramp = np.array(self.row(range(51), "--colour-map", name))
            np.testing.assert_allclose(ramp[::10], colours, atol=1)
            self.assertGreater(np.diff(lightness(ramp)).min(), 0)
        low, zero, _ = self.row([-4, 0, 1], "--colormap", "diverging")
        self.assertEqual(zero, [244] * 3)
        self.assertGreater(low[2], 2 * low[0])

    def test_ranges_and_depth(self):
        grey = ["--colour-map", "grey"]
        self.assertEqual(self.row([-9, -1, 0, 9], *grey, "--range", "-1,4"), [[0], [0], [51], [255]])
        self.assertEqual(self.row([0, 4], *grey, "--range", "5,0", "--depth", "16"), [[65535], [13107]])
        for constant, shown in (0, 0), (7, 255):
            self.assertEqual(self.row([constant] * 2, *grey), [[shown]] * 2)

    def test_nan_and_infinities(self):
        self.save(x=np.array([[np.nan, -np.inf, 1, 2, 3, np.inf]], np.float32))
        pixels, warnings = self.warned("x(i)", "x=x.npy")
        self.assertEqual(pixels, [[0] * 4] + [VIRIDIS[k] + [255] for k in (0, 0, 1, 2, 2)])
        self.assertIn("1 pixel is NaN", warnings)
        self.assertIn("2 pixels are infinite", warnings)
        self.assertEqual(self.warned("x(0)", "x=x.npy", "--colour-map", "gray")[0], [[0, 0]] * 6)
        self.save(x=np.array([[[1, 1, np.nan, 1], [np.inf, -np.inf, 0.2, np.inf]]], np.float32))
        self.assertEqual(self.warned("x(i)", "vec4:x=x.npy")[0], [[0, 0, 0, 0], [255, 0, 51, 255]])

    def test_what_a_picture_hides_is_pointed_out(self):
        self.put("x.png", pillow_file(np.array([[0, 51, 255]], np.uint8), "PNG"))
        pixels, warnings = self.warned("2 * x(i)", "x=x.png")
        self.assertEqual(pixels, [[0], [102], [255]])
        self.assertIn("values from 0 to 2 are clipped", warnings)
        fitted = self.picture("2 * x(i)", "x=x.png", "--range", "auto")
        self.assertEqual(fitted.ravel().tolist(), [0, 51, 255])
        self.assertIn("invisible", self.warned("vec4(x(i).rgb, 0)", "vec4:x=x.png")[1])

    def test_an_opaque_picture_stays_so_unless_it_is_given_an_alpha(self):
        self.put("x.png", pillow_file(np.array([[[204, 102, 0]]], np.uint8), "PNG"))
        self.put("y.png", pillow_file(np.array([[[255, 255, 255, 51]]], np.uint8), "PNG"))
        for words, pixel in [
            (["1 - x(i)"], [51, 153, 255]),
            (["x(i).bgra / 2"], [0, 51, 102]),
            (["x(i).g"], [102]),
            (["vec4(x(i).rgb, 0.2)"], [204, 102, 0, 51]),
            (["x(i).rgbg"], [204, 102, 0, 102]),
            (["x(i) * y(i)", "y=y.png"], [204, 102, 0, 51]),
            (["x(i) * tint", "tint=1,1,1,0.2"], [204, 102, 0, 51]),
        ]:
            with self.subTest(words):
                self.assertEqual(self.picture(words[0], "x=x.png", *words[1:]).ravel().tolist(), pixel)

    def test_mistakes_are_found_before_the_work(self):
        self.save(flat=np.ones(4), empty=np.ones((0, 4)), grid=np.ones((2, 2)), cube=np.ones((2, 2, 5)))
        self.save(colours=np.ones((2, 2, 4)))
        self.put("earlier.png", b"an earlier result")
        endless = ["x(i)", "--feed", "x", "--steps", str(10**15)]
        cases = [
            (["x=flat.npy"], "needs rows and columns, but the result has shape (4,)"),
            (["x=empty.npy"], "shape (0, 4)"),
            (["x=cube.npy"], "a last axis of 3 or 4 is colours"),
            (["vec4:x=colours.npy", "--colour-map", "grey"], "not vectors"),
            (["x=grid.npy", "--colour-map", "jet"], "'jet' is not viridis"),
            (["x=grid.npy", "--depth", "12"], "not 8, 16 or 32"),
            *((["x=grid.npy", "--range", text], "is not auto") for text in ("1", "1,1", "0,inf", "0,1,2")),
        ]
        for words, message in cases:
            with self.subTest(words):
                self.assert_refused([*endless, *words, "-o", "earlier.png"], message)
        self.assert_refused([*endless, "x=grid.npy", "--range", "0,1", "-o", "z.npy"], "are for pictures")
