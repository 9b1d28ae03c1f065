"""Pictures made and read by other code than the program's: Pillow, and PyPNG for what Pillow lacks."""
import io
import struct
import zlib

import numpy as np
import png  # type: ignore
from PIL import Image  # type: ignore

from harness import ProgramTest


def pillow_file(samples, form, **options):
    file = io.BytesIO()
    (samples if isinstance(samples, Image.Image) else Image.fromarray(samples)).save(file, form, **options)
    return file.getvalue()


def pillow_samples(file):
    return np.asarray(Image.open(io.BytesIO(file)))


def pypng_file(samples, **options):
    """`samples` has rows, columns and channels."""
    height, width, channels = samples.shape
    if "palette" not in options:
        options.update(greyscale=channels < 3, alpha=channels % 2 == 0)
    file = io.BytesIO()
    png.Writer(width, height, **options).write(file, samples.reshape(height, -1).tolist())
    return file.getvalue()


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def raw_png(width, height, stream, colour_type=0, extra=b""):
    """An 8-bit PNG with sound chunks, whatever they say."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + extra + chunk(b"IDAT", stream) + chunk(b"IEND", b"")


def as_array(samples, full=255):
    """What the program should make of samples."""
    values = np.atleast_3d(samples).astype(np.float32) / np.float32(full)
    channels = values.shape[2]
    if channels == 1:
        return values[..., 0]
    alpha = values[..., -1:] if channels % 2 == 0 else np.ones_like(values[..., :1])
    return np.concatenate([values[..., [0, 1, 2] if channels > 2 else [0, 0, 0]], alpha], axis=2)


class PictureTest(ProgramTest):
    def put(self, name, file):
        (self.folder / name).write_bytes(file)

    def noise(self, *shape, bits=8):
        return self.random.integers(0, 2**bits, shape).astype(np.uint8 if bits <= 8 else np.uint16)

    def photo(self, height=45, width=61):
        """Smooth colours, an edge and some grain."""
        y, x = np.mgrid[:height, :width]
        smooth = np.stack([110 + 90 * np.sin(x / 9), 200 * y / height, 200.0 * (x > y)], axis=2)
        return (smooth + self.random.uniform(0, 40, smooth.shape)).astype(np.uint8)

    def assert_read(self, cases):
        """Each case is a file and its array, all of one shape. One run copies them all."""
        words, results, copies = [], [], ""
        for k, (file, expected) in enumerate(cases):
            self.put(f"{k}.png", file)
            words += [f"x{k}={k}.png", "-o", f"{k}.npy"]
            results.append(f"out {'float' if expected.ndim == 2 else 'vec4'} y{k}")
            copies += f"y{k} = x{k}(row, col);"
        self.write("copy.glsl", f"void gpu(int row, int col, {', '.join(results)}) {{ {copies} }}")
        self.output("run", "copy.glsl", *words)
        for k, (_, expected) in enumerate(cases):
            with self.subTest(k):
                self.assert_same(self.load(f"{k}.npy"), expected)

    def assert_all_refused(self, name, cases):
        self.put("earlier.png", b"an earlier result")
        for file, reason in cases:
            with self.subTest(reason):
                self.put(name, file)
                self.assert_refused(["x(i)", f"x={name}", "-o", "earlier.png"], f"{name}: ", reason)

    def samples(self, name):
        """The samples of a PNG, by row, column and channel."""
        width, height, rows, info = png.Reader(bytes=(self.folder / name).read_bytes()).read()
        dtype = np.uint8 if info["bitdepth"] == 8 else np.uint16
        return np.array(list(rows), dtype).reshape(height, width, -1)

    def picture(self, *words):
        self.assertEqual(self.output("run", *words, "-o", "result.png"), "")
        return self.samples("result.png")
