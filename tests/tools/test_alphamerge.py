"""alphamerge's pictures, judged by ImageMagick, pngcheck and the formulas."""

import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps
from pictures import load, noise, save
from png_parts import chunks_of, header, rows, write_png
from programs import ROOT, peak_megabytes, run

COMMANDS = ["a.png b.png --channel gray", "split a.png --mask mask.png", "key a.png --color corner",
            "recover a.png b.png", "blend a.png b.png --mask b.png --channel red",
            "pack --red a.png:red --green b.png:gray --blue a.png:blue --alpha b.png:alpha"]


def deep(path):
    """16-bit RGBA samples, which Pillow can't read."""
    raw = run("convert", path, "-auto-orient", "-depth", 16, "-endian", "LSB", "rgba:-", text=False).stdout
    return np.frombuffer(raw, "<u2").reshape(-1, 4)


def save_deep(path, samples):
    """One row of 16-bit gray or RGBA."""
    samples = np.asarray(samples, ">u2")
    write_png(path, header(len(samples), 1, 16, 0 if samples.ndim == 1 else 6), rows(b"\0" + samples.tobytes()))


def rounded(values):
    return np.floor(values + 0.5)


def test_merging_gives_the_pixels_of_imagemagicks_copy_opacity():
    color, mask = (ROOT / f"samples/art/creatures-{part}.png" for part in ("color", "mask"))
    run("alphamerge", color, mask, "-o", "ours.png")
    run("convert", color, mask, *"-alpha off -compose CopyOpacity -composite PNG32:theirs.png".split())
    assert np.array_equal(load("ours.png"), load("theirs.png"))


def test_real_sheets_split_as_imagemagick_splits_them_and_merge_back_unchanged(corpus):
    sheets = sorted(corpus.glob("sprites/*.png"))
    assert sheets
    for sheet in sheets:
        run("alphamerge split -o color.png --mask mask.png", sheet)
        run("convert", sheet, "-alpha", "extract", "theirs.png")
        assert np.array_equal(load("mask.png"), load("theirs.png"))
        run("alphamerge color.png mask.png -o back.png")
        assert np.array_equal(load("back.png"), load(sheet))


@pytest.mark.parametrize("index, channel", enumerate(["red", "green", "blue", "alpha"]))
def test_a_named_channel_replaces_the_alpha_and_hidden_color_is_kept(index, channel):
    color, mask = save("color.png", noise(20, 37, 4)), save("mask.png", noise(20, 37, 4, seed=2))
    run("alphamerge color.png mask.png -o out.png --channel", channel)
    assert np.array_equal(load("out.png"), np.dstack([color[..., :3], mask[..., index]]))


def test_multiply_and_premultiply_round_every_pair_to_the_nearest():
    across, down = np.meshgrid(range(256), range(256))
    save("color.png", np.dstack([across] * 4))
    save("mask.png", down)
    run("alphamerge color.png mask.png --multiply -o multiplied.png")
    run("alphamerge color.png mask.png --premultiply -o premultiplied.png")
    product = rounded(across * down / 255)
    assert np.array_equal(load("multiplied.png"), np.dstack([across] * 3 + [product]))
    assert np.array_equal(load("premultiplied.png"), np.dstack([product] * 3 + [down]))


@pytest.mark.parametrize("size, kind", [((10, 6), Image.BOX), ((100, 90), Image.BILINEAR)])
def test_fit_averages_a_larger_mask_and_interpolates_a_smaller_one(size, kind):
    save("color.png", noise(size[1], size[0], 3))
    mask = save("mask.png", noise(24, 30))
    run("alphamerge color.png mask.png --fit -o out.png")
    expected = np.asarray(Image.fromarray(mask).convert("F").resize(size, kind))
    assert np.abs(load("out.png")[..., 3] - expected).max() < 0.52


def test_depth_follows_the_color_image_unless_asked_for():
    save_deep("color16.png", [[1, 258, 65534, 9]] * 3)
    save_deep("mask16.png", [128, 129, 25699])
    save("color8.png", [[[1, 2, 3]] * 3])
    run("alphamerge color16.png mask16.png -o out.png")
    assert deep("out.png").tolist() == [[1, 258, 65534, alpha] for alpha in (128, 129, 25699)]
    run("alphamerge color8.png mask16.png -o out.png")
    assert deep("out.png").tolist() == [[257, 514, 771, alpha] for alpha in (0, 257, 25700)]
    run("alphamerge color8.png mask16.png --depth 16 -o out.png")
    assert deep("out.png").tolist() == [[257, 514, 771, alpha] for alpha in (128, 129, 25699)]
    run("alphamerge color16.png mask16.png --depth 8 -o out.png")
    assert deep("out.png").tolist() == [[0, 257, 65535, alpha] for alpha in (0, 257, 25700)]


def test_threshold_and_tolerance_count_to_255_at_16_bits_too():
    save_deep("gray.png", [25699, 25700, 25701])
    run("alphamerge gray.png gray.png --threshold 100 -o out.png")
    assert deep("out.png")[:, 3].tolist() == [0, 65535, 65535]
    run("alphamerge key gray.png --color 000000 --tolerance 100 -o out.png")
    assert deep("out.png")[:, 3].tolist() == [0, 0, 65535]


def test_keying_by_a_transparent_corner_warns():
    save("in.png", [[[0, 0, 0, 0], [0, 0, 0, 255]]])
    assert "already transparent" in run("alphamerge key in.png --color corner -o out.png").stderr


def test_recover_finds_the_alpha_and_a_color_that_gives_the_same_picture_and_notices_a_swap():
    image = noise(64, 64, 4).astype(float)
    alpha = image[..., 3:] / 255
    on_black = save("black.png", rounded(image[..., :3] * alpha))
    save("white.png", rounded(image[..., :3] * alpha + 255 * (1 - alpha)))
    assert run("alphamerge recover white.png black.png -o out.png").stderr.count("name the one on black first") == 1
    assert run("alphamerge recover black.png white.png -o out.png").stderr == ""
    out = load("out.png")
    assert np.array_equal(out[..., 3], image[..., 3])
    assert np.array_equal(rounded(out[..., :3] * alpha), on_black)


@pytest.mark.parametrize("mode, compose", [("over", "Over"), ("multiply", "Multiply"), ("screen", "Screen")])
@pytest.mark.parametrize("at", ["5,7", "-9,-4", "20,25"])
def test_blending_agrees_with_imagemagick_wherever_the_top_lies(mode, compose, at):
    save("bottom.png", noise(30, 30, 4) | np.uint8([0, 0, 0, 64]))
    save("top.png", noise(12, 17, 4, seed=2))
    run(f"alphamerge blend bottom.png top.png --mode {mode} --at {at} -o ours.png")
    offset = "{:+}{:+}".format(*map(int, at.split(",")))
    run(f"convert bottom.png top.png -geometry {offset} -compose {compose} -composite PNG64:theirs.png")
    assert np.abs(load("ours.png").reshape(-1, 4) - deep("theirs.png") / 257).max() < 0.51


def test_a_blend_is_scaled_by_its_mask_and_opacity():
    bottom, top = save("bottom.png", noise(9, 9, 3)), save("top.png", noise(9, 9, 3, seed=2))
    cover = save("mask.png", noise(9, 9, seed=3))[..., None] / 255 * 0.3
    run("alphamerge blend bottom.png top.png --mask mask.png --opacity 0.3 --mode add -o out.png")
    expected = bottom * (1 - cover) + np.minimum(bottom + top.astype(int), 255) * cover
    assert np.abs(load("out.png", "RGB") - expected).max() < 0.5001


def test_pack_takes_files_channels_and_constants_and_defaults_to_opaque_black():
    gray, color = save("a:b.png", noise(5, 6)), save("color.png", noise(5, 6, 4))
    run("alphamerge pack --red a:b.png --green color.png:alpha --blue 010 --alpha color.png:green -o out.png")
    assert np.array_equal(load("out.png"), np.dstack([gray, color[..., 3], gray * 0 + 10, color[..., 1]]))
    run("alphamerge pack --green a:b.png -o out.png")
    assert np.array_equal(load("out.png"), np.dstack([gray * 0, gray, gray * 0, gray * 0 + 255]))


def test_bleed_fills_hidden_color_and_keeps_the_alpha():
    save("color.png", [[10, 20, 30, 40, 50, 60]])
    save("mask.png", [[0, 1, 0, 0, 255, 0]])
    run("alphamerge color.png mask.png --bleed -o out.png")
    assert load("out.png")[0, :, ::3].tolist() == [[20, 0], [20, 1], [20, 0], [50, 0], [50, 255], [50, 0]]


@pytest.mark.parametrize("command", COMMANDS)
def test_threads_never_change_the_bytes_and_pngcheck_accepts_them(command):
    save("a.png", noise(900, 900, 4) // 32, compress_level=0)
    save("b.png", noise(900, 900, 4, seed=2) // 64 * 85, compress_level=0)
    assert len({run(f"alphamerge {command} -o - -j {threads}", text=False).stdout for threads in (1, 2, 7)}) == 1
    run(f"alphamerge {command} -o out.png")
    assert run("pngcheck out.png").stdout.startswith("OK")


@pytest.mark.unsanitized
def test_the_addresses_that_a_run_gets_never_change_the_bytes():
    """The last strip is one row, whose hash table is so small that a stray entry would often show."""
    pixels = np.zeros((4 * 4096 + 1, 32, 4), np.uint8)
    pixels[-1] = np.tile(np.random.default_rng(0).integers(0, 256, (4, 4)), (8, 1))
    save("a.png", pixels)
    assert len({run("alphamerge key a.png --color ff00ff -o -", text=False).stdout for _ in range(500)}) == 1


@pytest.mark.parametrize("flags", ["", "--depth 16", "--compression best"])
@pytest.mark.parametrize("channels", [2, 4])
def test_pngcheck_accepts_every_kind_of_small_output(flags, channels):
    save("in.png", noise(7, 5, channels))
    run(f"alphamerge split in.png -o a.png --mask b.png {flags}")
    run(f"alphamerge a.png b.png -o c.png {flags}")
    assert run("pngcheck -q a.png b.png c.png").stdout == ""
    assert np.array_equal(load("c.png"), load("in.png"))


def test_only_the_color_images_color_space_is_carried_and_none_is_applied():
    profile = b"icc\0\0" + zlib.compress(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    space = [(b"gAMA", (100000).to_bytes(4, "big")), (b"iCCP", profile)]
    write_png("color.png", header(1, 1, 8, 2), *space, (b"tEXt", b"a\0b"), rows(bytes([0, 10, 20, 30])))
    write_png("mask.png", header(1, 1), (b"gAMA", (25000).to_bytes(4, "big")), rows(bytes([0, 99])))
    run("alphamerge color.png mask.png -o out.png")
    assert chunks_of("out.png")[1:-2] == space
    assert load("out.png").tolist() == [[[10, 20, 30, 99]]]


@pytest.mark.parametrize("chunk", [(b"gAMA", bytes(4)), (b"cHRM", b"x"), (b"sRGB", b"\7"), (b"iCCP", b"no end")])
def test_a_malformed_color_space_chunk_is_not_carried(chunk):
    write_png("in.png", header(1, 1), chunk, rows(bytes(2)))
    run("alphamerge in.png in.png -o out.png")
    assert [kind for kind, _ in chunks_of("out.png")] == [b"IHDR", b"IDAT", b"IEND"]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_jpeg_is_turned_as_a_viewer_turns_it(orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    save("in.jpg", noise(9, 13), exif=exif)
    run("alphamerge split in.jpg -o color.png --mask mask.png")
    with Image.open("in.jpg") as stored:
        assert np.array_equal(load("color.png", "L"), ImageOps.exif_transpose(stored))


@pytest.mark.parametrize("name", ["out.tga", "out.bmp"])
def test_tga_and_bmp_hold_the_alpha(name):
    image = save("in.png", noise(9, 13, 4))
    run("alphamerge in.png in.png --channel alpha -o", name)
    assert np.array_equal(deep(name) // 257, image.reshape(-1, 4))


def test_an_opaque_picture_can_be_written_as_jpeg():
    color = save("in.png", np.full((8, 8, 3), [200, 100, 50]))
    run("alphamerge key in.png --color 000000 -o out.jpg")
    assert Path("out.jpg").read_bytes()[:2] == b"\xff\xd8"
    assert np.abs(load("out.jpg", "RGB") - color.astype(int)).max() <= 2


@pytest.fixture(scope="module")
def large_png(tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "large.png"
    write_png(path, header(8192, 2048, 8, 6), rows((b"\4" + bytes(range(256)) * 128) * 2048))
    return path


@pytest.mark.unsanitized
@pytest.mark.parametrize("command", COMMANDS)
def test_a_64_megabyte_picture_streams_through_32_on_any_number_of_threads(command, large_png):
    for name in ("a.png", "b.png"):
        Path(name).symlink_to(large_png)
    assert peak_megabytes(f"alphamerge {command} -o out.png -j 64") < 32
