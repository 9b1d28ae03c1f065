"""TIFF files, read and written. Pillow makes those that it can, and tiff_file() the others."""
import io
import struct
import zlib

import numpy as np
from PIL import Image, ImageSequence  # type: ignore

from picture_files import PictureTest, as_array, pillow_file, pillow_samples

WIDTH, HEIGHT, PHOTOMETRIC, ORIENTATION, EXTRA_SAMPLES = 256, 257, 262, 274, 338


def tiff_file(samples, order="<", tile=None, planar=False, tags=None):
    """A deflated TIFF of samples by row, column and channel, in tiles or in strips of 4 rows."""
    samples = np.atleast_3d(samples).astype(samples.dtype.newbyteorder(order))
    height, width, channels = samples.shape
    rows, columns = (tile, tile) if tile else (4, width)
    padded = np.pad(samples, [(0, -height % rows if tile else 0), (0, -width % columns), (0, 0)])
    planes = [padded[..., k] for k in range(channels)] if planar else [padded]
    blocks = [
        zlib.compress(plane[y:y + rows, x:x + columns].tobytes())
        for plane in planes
        for y in range(0, height, rows) for x in range(0, width, columns)
    ]
    sizes = [len(block) for block in blocks]
    offsets = np.cumsum([8, *sizes[:-1]]).tolist()
    fields = {
        WIDTH: [width], HEIGHT: [height], 258: [8 * samples.itemsize] * channels, 259: [8], 277: [channels],
        PHOTOMETRIC: [2 if channels in (3, 4) else 1], 284: [1 + planar],
        339: [1 + "uifxxc".index(samples.dtype.kind)] * channels,
        **({322: [tile], 323: [tile], 324: offsets, 325: sizes} if tile else {}),
        **({} if tile else {278: [4], 273: offsets, 279: sizes}),
        **(tags or {}),
    }
    body, entries = b"".join(blocks), b""
    for tag, values in sorted(fields.items()):
        value = values[0] if len(values) == 1 else 8 + len(body)
        entries += struct.pack(order + "HHII", tag, 4, len(values), value)
        body += struct.pack(f"{order}{len(values)}I", *values)
    header = (b"II" if order == "<" else b"MM") + struct.pack(order + "HI", 42, 8 + len(body))
    return header + body + struct.pack(order + "H", len(fields)) + entries + bytes(4)


def stack_file(pages):
    return pillow_file(pages[0], "TIFF", save_all=True, append_images=map(Image.fromarray, pages[1:]))


class Reading(PictureTest):
    def test_what_pillow_writes(self):
        photo = Image.fromarray(self.photo())
        grey16, real = self.noise(45, 61, bits=16), self.random.normal(size=(45, 61)).astype(np.float32)
        for compression in "raw", "tiff_lzw", "tiff_adobe_deflate", "packbits":
            cases = [(grey16, as_array(grey16, 65535)), (real, real)]
            for mode in "1", "L", "LA", "P", "RGBA", "CMYK":
                shown = {"1": "L", "P": "RGB", "CMYK": "RGB"}.get(mode, mode)
                cases.append((photo.convert(mode), as_array(np.asarray(photo.convert(mode).convert(shown)))))
            self.assert_read([(pillow_file(made, "TIFF", compression=compression), read)
                              for made, read in cases])
        files = [pillow_file(photo.convert(mode), "TIFF", compression="jpeg") for mode in ("RGB", "YCbCr")]
        files.append(pillow_file(photo.convert("1"), "TIFF", compression="group4"))
        images = [Image.open(io.BytesIO(f)).convert(mode) for f, mode in zip(files, ("RGB", "RGB", "L"))]
        self.assert_read([(file, as_array(np.asarray(image))) for file, image in zip(files, images)])

    def test_tiles_planes_and_byte_orders(self):
        colour, real = self.noise(21, 35, 3, bits=16), self.random.normal(size=(21, 35, 4)).astype(np.float32)
        forms = [dict(tile=tile, planar=planar) for tile in (None, 16) for planar in (False, True)]
        for order in "<>":
            self.assert_read([(tiff_file(samples, order, **form), as_array(samples, full))
                              for samples, full in ((colour, 65535), (real, 1)) for form in forms])

    def test_tags_that_change_the_picture(self):
        grey = self.noise(6, 6)
        turned = [grey, grey[:, ::-1], grey[::-1, ::-1], grey[::-1], grey.T, np.rot90(grey, -1),
                  grey[::-1, ::-1].T, np.rot90(grey)]
        cases = [(tiff_file(grey, tags={ORIENTATION: [k + 1]}), as_array(turned[k])) for k in range(8)]
        cases.append((tiff_file(grey, tags={PHOTOMETRIC: [0]}), as_array(255 - grey)))
        faint = np.dstack([grey // 5, np.full_like(grey, 51)])
        cases.append((tiff_file(faint, tags={EXTRA_SAMPLES: [1]}), as_array(faint * [5, 1])))
        nibbles = grey >> 4
        packed = tiff_file(nibbles[:, ::2] << 4 | nibbles[:, 1::2], tags={WIDTH: [6], 258: [4]})
        self.assert_read([*cases, (packed, as_array(nibbles, 15))])

    def test_numbers_are_read_as_they_are(self):
        for stored, read in ("i2", "i4"), ("i4", "i4"), ("u4", "u4"), ("f2", "f4"), ("f8", "f8"):
            values = self.random.uniform(0 if stored == "u4" else -3e4, 3e4, (5, 7, 6)).astype(stored)
            self.put("x.tif", tiff_file(values, ">"))
            self.assert_same(self.result("x(i)", "x=x.tif"), values.astype(read))

    def test_pages(self):
        pages = self.noise(3, 5, 7, bits=16)
        stack = pages.astype(np.float32) / np.float32(65535)
        self.put("x.tif", stack_file(pages))
        self.assert_same(self.result("x(i)", "x=/dev/stdin", input=self.contents()["x.tif"]), stack)
        self.put("x.tif", stack_file([pages[0, :2], pages[1]]))
        self.assert_refused(["x(i)", "x=x.tif"], "page 1 has 7 x 2 pixels", "page 2 has 7 x 5", "x=x.tif:1")
        self.assert_same(self.result("x(i)", "x=x.tif:2"), stack[1])
        self.assert_refused(["x(i)", "x=x.tif:3"], "its pages are 1 to 2")

    def test_damage_and_limits(self):
        grey = self.noise(8, 8)
        whole = tiff_file(grey)
        self.assert_all_refused("x.tif", [
            (whole[:50], "damaged"),
            (pillow_file(grey, "TIFF")[:-1], "damaged"),
            (stack_file([grey] * 3)[:-200], "damaged"),
            (whole[:20] + bytes([whole[20] ^ 1]) + whole[21:], "damaged"),
            (tiff_file(grey, tags={HEIGHT: [80]}), "damaged"),
            (tiff_file(grey, tags={WIDTH: [2**20], HEIGHT: [2**10]}), "too large: it has 1048576 x 1024"),
            (tiff_file(grey, tile=16, tags={WIDTH: [2**20], 323: [2**20]}), "too large"),
            (tiff_file(grey.astype(np.complex64)), "complex"),
            (pillow_file(Image.new("LAB", (2, 2)), "TIFF"), "save it as RGB"),
            (pillow_file(grey, "TIFF", description="ImageJ=1.54\nimages=9\n"), "ImageJ stack"),
        ])


class Writing(PictureTest):
    def pages(self, *words):
        self.output("run", "x(i)", *words, "-o", "r.tif")
        with Image.open(self.folder / "r.tif") as image:
            return np.array([np.asarray(page) for page in ImageSequence.Iterator(image)])

    def test_numbers_are_kept(self):
        real = self.random.normal(size=(2, 700, 400)).astype(np.float32)
        real[0, 0, :2] = np.nan, np.inf
        for values in real, real.view(np.int32), self.noise(2, 5, 7), self.noise(2, 5, 7, 3):
            self.save(x=values)
            self.assert_same(self.pages("x=x.npy"), values)
        doubles = self.random.normal(size=(5, 7))
        self.save(x=doubles)
        self.assert_same(self.pages("x=x.npy", "--depth", "32")[0], doubles.astype(np.float32))
        self.output("run", "x(i)", "x=x.npy", "-o", "R.TIFF")
        self.assert_same(self.result("x(i)", "x=R.TIFF"), doubles)

    def test_a_picture_comes_back_unchanged(self):
        for pages in self.noise(1, 5, 7, 4), self.noise(2, 5, 7, 3), self.noise(3, 5, 4, bits=16):
            self.put("x.tif", stack_file(pages))
            self.assert_same(self.pages("x=x.tif"), pages)

    def test_flags_ask_for_colours(self):
        self.save(x=np.array([[[1, 2]], [[3, 6]]], "f4"))
        self.assertEqual(self.pages("x=x.npy", "--colour-map", "grey").tolist(), [[[0, 51]], [[102, 255]]])
        self.put("x.png", pillow_file(np.array([[0, 255]], "u1"), "PNG"))
        self.output("run", "3 * x(i)", "x=x.png", "--depth", "32", "-o", "r.tif")
        self.assert_same(pillow_samples(self.contents()["r.tif"]), np.array([[0, 3]], "f4"))
        self.assert_refused(["x(i)", "x=x.png", "--depth", "32", "-o", "r.png"], "save it as .tif")
