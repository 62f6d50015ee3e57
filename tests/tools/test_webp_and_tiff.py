"""WebP, TIFF and animated PNG, as ImageMagick, Pillow, libwebp's tools and libtiff's write and read them."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pictures import load, noise, save
from png_parts import header, write_png
from programs import BIN, peak_megabytes, refusal, run, shell
from tiff_parts import tiff

EXTRA_SAMPLES, SAMPLE_FORMAT, COMPRESSION = 338, 339, 259


def deep(path):
    raw = run("convert -quiet", path, *"-auto-orient -colorspace sRGB -depth 16 -endian LSB rgba:-".split(), text=False)
    return np.frombuffer(raw.stdout, "<u2").reshape(-1, 4).astype(int)


def read(name, warning=""):
    said = run("alphamerge convert -o out.png", name).stderr
    assert warning in said and bool(warning) == bool(said)
    return deep("out.png")


def write_source():
    """16-bit RGBA with odd sides, larger than one tile."""
    Path("source.rgba").write_bytes(noise(37, 41, 8).tobytes())
    run("convert -size 41x37 -depth 16 source.rgba source.png")


@pytest.mark.parametrize("flags", [
    "", "-depth 8 -compress LZW", "-compress Zip -define tiff:endian=msb", "-depth 8 -compress RLE -interlace plane",
    "-interlace plane -define tiff:tile-geometry=16x16", "-depth 8 -alpha off -define tiff:tile-geometry=32x16",
    "-alpha off -colorspace Gray", "-depth 8 -colorspace Gray -define tiff:rows-per-strip=5", "-alpha off -depth 12",
    "-alpha off -monochrome -compress Group4", "-alpha off -colorspace Gray -depth 4", "-alpha off -colors 9 -depth 8",
    "-depth 8 -alpha off -compress JPEG", "-depth 8 -alpha off -colorspace YCbCr -compress JPEG",
    "-depth 8 -alpha off -colorspace CMYK", "-orient RightTop", "-depth 8 -orient BottomLeft", "-compress Zstd",
    "-compress Zip -define tiff:fill-order=lsb -define tiff:rows-per-strip=5"])
def test_a_tiff_is_read_as_imagemagick_reads_it(flags):
    write_source()
    run(f"convert source.png {flags} in.tif")
    judge = "in.tif"
    if "YCbCr" in flags:
        Image.open("in.tif").convert("RGB").save(judge := "judge.png")
    rounds = any(word in flags for word in ("CMYK", "-colors", "12"))
    assert np.abs(read("in.tif") - deep(judge)).max() <= (257 if rounds else 0)


def test_a_bigtiff_is_read_and_further_pages_are_named():
    write_source()
    run("convert source.png source.png source.png TIFF64:in.tif")
    assert np.array_equal(read("in.tif", "left out: 2 more pages"), deep("source.png"))


@pytest.mark.parametrize("content, expected, warning", [
    (tiff(2, 1, 8, 4, 2, bytes([51, 10, 0, 51, 0, 0, 0, 0]), {EXTRA_SAMPLES: [1]}), [255, 50, 0, 51, 0, 0, 0, 0], ""),
    (tiff(1, 1, 16, 2, 1, struct.pack("<2H", 2570, 13107), {EXTRA_SAMPLES: [1]}), [50, 50, 50, 51], ""),
    (tiff(1, 1, 8, 4, 2, bytes([1, 2, 3, 4]), {EXTRA_SAMPLES: [0]}), [1, 2, 3, 4], ""),
    (tiff(1, 1, 8, 4, 2, bytes([1, 2, 3, 4])), [1, 2, 3, 4], ""),
    (tiff(1, 1, 8, 6, 2, bytes([1, 2, 3, 4, 5, 6]), {EXTRA_SAMPLES: [0, 2, 0]}), [1, 2, 3, 5], "2 saved channels"),
    (tiff(2, 1, 2, 1, 0, bytes([0b0010_0000])), [255, 255, 255, 255, 85, 85, 85, 255], ""),
    (tiff(1, 1, 1, 1, 3, b"\x80", {320: [0, 0xff00, 0, 0x8080, 0, 0x100]}), [255, 128, 1, 255], ""),
], ids=["premultiplied", "premultiplied gray", "saved channel", "unmarked", "marked", "white is 0", "palette"])
def test_a_tiff_built_from_its_specification_has_its_pixels(content, expected, warning):
    Path("in").write_bytes(content)
    assert (read("in", warning).ravel() / 257).tolist() == expected


def riff(kind, data):
    return b"RIFF" + struct.pack("<I", 12 + len(data)) + b"WEBP" + kind + struct.pack("<I", len(data)) + data


def lossless_header(side):
    return riff(b"VP8L", struct.pack("<BI", 0x2f, side - 1 | side - 1 << 14) + b"\xff" * 9)


REFUSED = {
    "a floating-point TIFF": tiff(1, 1, 32, 1, 1, bytes(4), {SAMPLE_FORMAT: [3]}),
    "a 32-bit TIFF": tiff(1, 1, 32, 1, 1, bytes(4)),
    "a TIFF of signed samples": tiff(1, 1, 16, 1, 1, bytes(2), {SAMPLE_FORMAT: [2]}),
    "a Lab TIFF": tiff(1, 1, 8, 3, 8, bytes(3)),
    "a TIFF of compression 34712": tiff(1, 1, 8, 1, 1, bytes(9), {COMPRESSION: [34712]}),
    "starts with a preview": tiff(1, 1, 8, 1, 1, bytes(1), {254: [1]}),
    "too few channels": tiff(1, 1, 8, 2, 2, bytes(2)),
    "past the limit of 56 channels": tiff(1, 1, 8, 57, 1, bytes(57)),
    "40000x1 is past the limit": tiff(40000, 1, 8, 1, 1, bytes(9)),
    "20000x20000 is past the limit": tiff(20000, 20000, 8, 1, 1, bytes(9)),
    "its tiles: 65536x16 is past the limit": tiff(1, 1, 8, 1, 1, bytes(9), {322: [65536], 323: [16]}),
    "the TIFF is cut off": tiff(11000, 11000, 16, 4, 2, bytes(9)),
    "the TIFF is damaged": tiff(11000, 11000, 16, 4, 2, b"\x80\0\xff\xff", {COMPRESSION: [5]}),
    "a bad checksum": tiff(2, 1, 8, 1, 1, zlib.compress(bytes(9))[:-1] + b"\7", {COMPRESSION: [8]}),
    "its tags can't be read": b"II*\0\x08" + bytes(40),
    "Discarding": tiff(2, 1, 8, 1, 1, b"\xf0\7", {COMPRESSION: [32773]}),
    "16000x16000 is past the limit": lossless_header(16000),
    "70000x1 is past the limit": riff(b"VP8X", struct.pack("<IIH", 2, 69999, 0)),
    "the WebP is damaged": lossless_header(11000),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cant_be_read_is_refused_with_its_cause(cause):
    Path("in").write_bytes(REFUSED[cause])
    assert cause in refusal("alphamerge convert in -o out.png")


@pytest.mark.unsanitized
def test_a_refusal_costs_no_memory_whatever_the_header_claims():
    for content in REFUSED.values():
        Path("in").write_bytes(content)
        assert peak_megabytes("bash -c '! alphamerge convert in -o out.png'") < 32


def write_animation(name):
    frames = np.stack([noise(6, 8, 4)] * 3)
    frames[..., 3] = np.where(frames[..., 3] < 99, 0, frames[..., 3])
    frames[1, 2:4, 2:6], frames[2, :2] = [9, 8, 7, 255], 0
    frames[frames[..., 3] == 0] = 0
    first, *rest = map(Image.fromarray, frames)
    first.save(name, save_all=True, append_images=rest, duration=[70, 30, 250], lossless=True, loop=0)
    return frames


@pytest.mark.parametrize("name", ["a.tif", "b.tif", "a.webp", "moving.webp", "moving.png"])
def test_a_cut_off_file_is_refused_wherever_it_ends(name):
    if name.startswith("moving"):
        write_animation(name)
    elif name == "b.tif":
        Path(name).write_bytes(tiff(9, 9, 8, 3, 2, bytes(243)))
    else:
        save(name, noise(9, 9, 3), compression="tiff_lzw")
    content = Path(name).read_bytes()
    for length in range(13, len(content) - 1, len(content) // 9):
        Path("cut").write_bytes(content[:length])
        assert "cut off" in refusal("rleencode cut -o out.rle"), length


@pytest.mark.parametrize("compression", ["tiff_adobe_deflate", "jpeg", "group4"])
def test_a_tiff_whose_strip_is_spoiled_is_refused(compression):
    picture = Image.fromarray(noise(32, 32, 3)).convert("1" if compression == "group4" else "RGB")
    picture.save("in.tif", compression=compression)
    content = bytearray(Path("in.tif").read_bytes())
    content[100:110] = b"\xff\xd9" + bytes(8)
    Path("in.tif").write_bytes(content)
    assert "in.tif: byte 8: the TIFF is damaged" in refusal("alphamerge convert in.tif -o out.png")


@pytest.mark.parametrize("flags", ["-lossless -exact", "-q 70", "-q 70 -noalpha"])
def test_a_webp_has_the_pixels_that_dwebp_gives(flags):
    save("source.png", noise(21, 33, 4))
    shell(f"cwebp -quiet {flags} source.png -o in.webp; dwebp -quiet in.webp -o theirs.png")
    assert np.array_equal(read("in.webp"), deep("theirs.png"))


def test_a_webp_is_turned_upright():
    exif = Image.Exif()
    exif[0x112] = 6
    pixels = save("in.webp", noise(3, 5, 3), lossless=True, exif=exif)
    read("in.webp")
    assert np.array_equal(load("out.png", "RGB"), np.rot90(pixels, -1))


@pytest.mark.parametrize("compression", ["fast", "best"])
def test_a_written_webp_keeps_even_the_colors_that_bleed_adds(compression):
    save("in.png", noise(20, 20, 4) * (noise(20, 20, 1, seed=2) < 99))
    for name in ("out.png", "out.webp"):
        run(f"alphamerge convert in.png --bleed --compression {compression} -o {name}")
    run("dwebp -quiet out.webp -o back.png")
    assert np.array_equal(load("back.png"), load("out.png"))


def test_a_webp_past_its_own_limit_is_refused():
    save("in.png", noise(1, 16384))
    assert "past WebP's limit of 16383" in refusal("alphamerge convert in.png -o out.webp")


def frames_of(name, count):
    for index in range(count):
        run(f"rleencode decode {name} --index {index} -o frame.png")
        yield load("frame.png")


@pytest.mark.parametrize("name", ["walk.webp", "walk.png"])
def test_an_animation_is_its_frames_wherever_a_gif_is(name):
    frames = write_animation(name)
    assert run("rleencode -o walk.rle", name).stderr == ""
    assert "animation walk: 0,1,2 in 350 ms" in run("rleencode info walk.rle").stdout
    assert np.array_equal(list(frames_of("walk.rle", 3)), frames)
    assert "left out" in run("alphamerge convert -o first.png", name).stderr
    assert np.array_equal(load("first.png"), frames[0])
    shell("tilegen texture grass --size 16 -o grass.webp; tilegen texture water --size 16 --frames 4 -o water.gif")
    Image.open("water.gif").save(name, save_all=True, lossless=True, loop=0, duration=400)
    for folder, water in ("ours", name), ("gif", "water.gif"):
        run(f"tilegen water={water} grass.webp -o {folder}/sheet.webp -o {folder}/sheet.tsx")
    assert "<animation>" in Path("ours/sheet.tsx").read_text() == Path("gif/sheet.tsx").read_text()
    assert np.array_equal(load("ours/sheet.webp"), load("gif/sheet.webp"))


def test_a_frame_that_lasts_longer_than_a_sprite_file_can_say_is_refused():
    first, second = (Image.new("RGB", (4, 2), color) for color in ("red", "blue"))
    first.save("slow.webp", save_all=True, append_images=[second], duration=[2_000_000, 10], lossless=True)
    assert "'slow' shows frame 0 for 2000000 ms" in refusal("rleencode slow.webp -o slow.rle")
    run("rleencode slow.webp --anim slow=0-1@1000000 -o slow.rle")
    assert "0,1 in 2000000 ms" in run("rleencode info slow.rle").stdout


def control(sequence, left, width, disposal=0, blends=0):
    return b"fcTL", struct.pack(">5I2H2B", sequence, width, 1, left, 0, 1, 0, disposal, blends)


def patch(sequence, *samples):
    return b"fdAT", struct.pack(">I", sequence) + zlib.compress(bytes([0, *samples]))


def write_apng(*chunks, frames=4):
    """Gray and alpha, 2x1, with a default image that is no frame."""
    write_png("in.png", header(2, 1, color_type=4), (b"acTL", struct.pack(">II", frames, 2)),
              (b"IDAT", zlib.compress(bytes(5))), *chunks)


def test_each_png_frame_is_blended_and_disposed_of_as_it_says():
    write_apng(control(0, 0, 2), patch(1, 0, 255, 10, 255), control(2, 0, 1, disposal=2, blends=1), patch(3, 255, 51),
               control(4, 1, 1, disposal=1), patch(5, 20, 30), control(6, 0, 1, blends=1), patch(7, 99, 0))
    assert "left out: its loop count, the still picture" in run("rleencode in.png -o a.rle").stderr
    assert "in 40 ms" in run("rleencode info a.rle").stdout
    assert [frame[0, :, 2:].ravel().tolist() for frame in frames_of("a.rle", 4)] == [
        [0, 255, 10, 255], [51, 255, 10, 255], [0, 255, 20, 30], [0, 255, 0, 0]]


@pytest.mark.parametrize("chunks, frames, cause", [
    ([control(0, 0, 1), patch(1, 0, 0)], 2, "it has 1 of its 2 frames"),
    ([control(0, 0, 1), patch(2, 0, 0)], 2, "out of order"),
    ([control(0, 1, 2)], 2, "outside the canvas"),
    ([patch(0, 0, 0)], 2, "no control chunk"),
    ([control(0, 0, 2), patch(1, 0, 0), control(2, 0, 1), patch(3, 0, 0)], 2, "in.png: frame 0: "),
    ([], 1 << 30, "frames are past the limit"),
])
def test_a_damaged_animated_png_is_refused(chunks, frames, cause):
    write_apng(*chunks, frames=frames)
    assert cause in refusal("rleencode in.png -o out.rle")


def test_a_png_whose_second_count_of_frames_is_0_is_refused():
    write_png("in.png", header(1, 1), *((b"acTL", struct.pack(">II", count, 0)) for count in (2, 0)),
              (b"IDAT", zlib.compress(bytes(2))))
    assert "it has no frame" in refusal("tilegen none in.png -o sheet.png")


@pytest.mark.unsanitized
def test_only_a_tiff_loads_libtiff():
    assert not [line for line in run("ldd", BIN / "alphamerge").stdout.splitlines() if "tiff" in line or "webp" in line]


def test_a_sheet_that_ldtk_cant_show_gets_a_warning():
    save("grass.tif", noise(16, 16, 3))
    assert "LDtk can't show" in run("tilegen none grass.tif -o sheet.webp -o sheet.ldtk").stderr
