"""PNG and JPEG files as arguments."""
import io
import struct
import zlib

import numpy as np
from PIL import Image, ImageOps  # type: ignore

from picture_files import PictureTest, chunk, pillow_file, pillow_samples, pypng_file, raw_png


def as_array(samples, full=255):
    """What the program should make of samples."""
    values = np.atleast_3d(samples).astype(np.float32) / np.float32(full)
    channels = values.shape[2]
    if channels == 1:
        return values[..., 0]
    alpha = values[..., -1:] if channels % 2 == 0 else np.ones_like(values[..., :1])
    return np.concatenate([values[..., [0, 1, 2] if channels > 2 else [0, 0, 0]], alpha], axis=2)


class Reading(PictureTest):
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

    def test_every_png_depth_and_colour_type(self):
        forms = [(1, 1), (1, 2), (1, 4)] + [(channels, bits) for channels in (1, 2, 3, 4) for bits in (8, 16)]
        for interlace in False, True:
            cases = []
            for channels, bits in forms:
                samples = self.noise(11, 19, channels, bits=bits)
                file = pypng_file(samples, bitdepth=bits, interlace=interlace)
                cases.append((file, as_array(samples, 2**bits - 1)))
            self.assert_read(cases)

    def test_palettes_and_transparent_colours(self):
        cases = []
        for bits, channels in (1, 3), (2, 4), (4, 3), (8, 3), (8, 4):
            palette, indices = self.noise(2**bits, channels), self.noise(11, 19, 1, bits=bits)
            file = pypng_file(indices, bitdepth=bits, palette=palette.tolist(), interlace=bits in (2, 4))
            cases.append((file, as_array(palette[indices[..., 0]])))
        grey = self.noise(11, 19, 1)
        cases.append((pypng_file(grey, palette=[(level,) * 3 for level in range(256)]), as_array(grey)))
        one_clear = pillow_file(Image.fromarray(self.photo(11, 19)).quantize(20), "PNG", transparency=2)
        cases.append((one_clear, as_array(np.asarray(Image.open(io.BytesIO(one_clear)).convert("RGBA")))))
        for channels, bits in (1, 8), (3, 16):
            samples = self.noise(11, 19, channels, bits=bits)
            file = pypng_file(samples, bitdepth=bits, transparent=tuple(samples[2, 3].tolist()))
            alpha = (samples != samples[2, 3]).any(axis=2) * (2**bits - 1)
            cases.append((file, as_array(np.dstack([samples, alpha]), 2**bits - 1)))
        self.assert_read(cases)

    def test_jpeg_whatever_its_name(self):
        photo = self.photo()
        files = [
            pillow_file(photo, "JPEG"),
            pillow_file(photo, "JPEG", subsampling=0, quality=98, optimize=True),
            pillow_file(photo, "JPEG", progressive=True, icc_profile=bytes(70000)),
            pillow_file(photo[..., 0], "JPEG") + b"phones append a video",
            pillow_file(photo[..., 0], "JPEG", progressive=True),
        ]
        self.assert_read([(file, as_array(pillow_samples(file))) for file in files])

    def test_exif_orientation(self):
        cases = []
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[0x10F], exif[0x112] = "camera", orientation
            exif.endian = "<>"[orientation % 2]
            stored = self.photo(24, 16) if orientation > 4 else self.photo(16, 24)
            file = pillow_file(stored, "PNG" if orientation in (3, 8) else "JPEG", exif=exif.tobytes())
            cases.append((file, as_array(np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(file)))))))
        stored = self.photo(16, 24)
        malformed = pillow_file(stored, "JPEG", exif=b"Exif\0\0MM\0*\xff\xff\xff\xff")
        self.assert_read([*cases, (malformed, as_array(pillow_samples(pillow_file(stored, "JPEG"))))])

    def test_bad_metadata_does_not_hide_sound_pixels(self):
        metadata = chunk(b"iCCP", b"?") + chunk(b"gAMA", bytes(4))
        file = raw_png(2, 1, zlib.compress(b"\0\0\xff"), extra=metadata)
        self.assertEqual(self.output("run", "x(i)", "x=/dev/stdin", input=file), "0 1\n")

    def test_prefixes(self):
        colour, grey = self.noise(5, 7, 3), self.noise(5, 7)
        self.put("COLOUR.PNG", pillow_file(colour, "PNG"))
        self.put("grey", pillow_file(grey, "PNG"))
        luma = self.result("x(i)", "float:x=COLOUR.PNG")
        np.testing.assert_allclose(luma, colour @ [0.299, 0.587, 0.114] / 255, rtol=1e-7)
        self.assert_same(self.result("x(i)", "vec4:x=grey"), as_array(np.dstack([grey] * 3)))
        self.assert_same(self.result("x(i)", "double:x=grey"), grey / 255)
        self.assert_same(self.result("x(i)", "rgba8:x=COLOUR.PNG"), np.insert(colour, 3, 255, axis=2))
        self.assert_refused(["x(i)", "int:x=grey"], "grey: the pixel at [0, 0]", "only black and white")
        self.assert_refused(["x(i)", "vec2:x=grey"], "float or vec4")
        self.assertIn(b"--type float", self.fragpu("run", "x(i).r", "x=COLOUR.PNG").stderr)


class Refusing(PictureTest):
    def assert_all_refused(self, name, cases):
        self.put("earlier.png", b"an earlier result")
        for file, reason in cases:
            with self.subTest(reason):
                self.put(name, file)
                self.assert_refused(["x(i)", f"x={name}", "-o", "earlier.png"], f"{name}: ", reason)

    def test_png(self):
        stream = zlib.compress(bytes([0, 1, 2, 0, 3, 4]))
        whole = raw_png(2, 2, stream)
        self.assert_all_refused("x.png", [
            (b"", "the file is empty"),
            (pillow_file(self.photo(), "GIF"), "not PNG or JPEG"),
            (whole[:-1], "truncated"),
            (whole[:-13] + bytes([whole[-13] ^ 1]) + whole[-12:], "CRC error"),
            (raw_png(2, 2, stream[:-1] + bytes([stream[-1] ^ 1])), "incorrect data check"),
            (raw_png(2, 1, stream), "Too much image data"),
            (raw_png(11000, 11000, zlib.compress(bytes(11001))), "Not enough image data"),
            (raw_png(2, 2, stream, 3, chunk(b"PLTE", bytes(12))), "colour 4 of a palette of 4"),
            (raw_png(65536, 65536, stream), "too large: it has 65536 x 65536 pixels"),
            (raw_png(2**27, 1, stream), "too large"),
        ])

    def test_jpeg(self):
        whole = pillow_file(self.photo(), "JPEG")
        progressive = pillow_file(self.photo(), "JPEG", progressive=True)
        large = pillow_file(self.photo(200, 200)[..., 0], "JPEG")
        size_at = whole.index(b"\xff\xc0") + 5
        flat = pillow_file(Image.new("L", (8, 8)), "JPEG", progressive=True)
        scan_at = flat.index(b"\xff\xda")
        # The first scan, made to hold all of its coefficient's bits, so that it can be repeated.
        scan = flat[scan_at:scan_at + 9] + b"\0" + flat[scan_at + 10:flat.index(b"\xff\xc4", scan_at)]

        def claiming(side):
            return whole[:size_at] + struct.pack(">HH", side, side) + whole[size_at + 4:]

        self.assert_all_refused("x.jpg", [
            (whole[:-2], "truncated"),
            (progressive[:progressive.rindex(b"\xff\xda")], "truncated"),
            (whole[:-300] + whole[-2:], "premature end of data"),
            (large[:1000] + b"\xff\0" * 4 + large[1008:], "bad Huffman code"),
            (flat[:scan_at] + scan * 101 + flat[-2:], "more than 100 scans"),
            (claiming(11000), "premature end of data"),
            (claiming(65000), "too large: it has 65000 x 65000 pixels"),
            (pillow_file(Image.new("CMYK", (8, 8)), "JPEG"), "CMYK"),
        ])

    def test_a_picture_in_the_wrong_place(self):
        self.assert_refused(["x(i)", "x=none.JPG"], "cannot read 'none.JPG'")
        self.assert_refused(["photo.jpg", "x(i)"], "must come first")
