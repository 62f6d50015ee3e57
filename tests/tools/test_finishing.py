"""alphamerge convert, and the flags of every command, judged by Pillow, pngcheck and the formulas."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pictures import load, noise, save, shown_error
from png_parts import chunks_of
from programs import ROOT, refusal, run


def convert(pixels, flags, warning=""):
    save("in.png", pixels)
    said = run(f"alphamerge convert in.png -o out.png {flags}").stderr
    assert warning in said and bool(warning) == bool(said)
    return load("out.png")


def indexed_form():
    """The bits a pixel and the palette of out.png."""
    run("pngcheck out.png")
    chunks = dict(chunks_of("out.png"))
    assert chunks[b"IHDR"][9] == 3
    colors = np.frombuffer(chunks[b"PLTE"], np.uint8).reshape(-1, 3)
    alphas = chunks.get(b"tRNS", b"").ljust(len(colors), b"\xff")
    return chunks[b"IHDR"][8], [(*color, alpha) for color, alpha in zip(colors.tolist(), alphas)]


def soft_art():
    art = ROOT / "samples/art"
    return np.dstack([load(art / "creatures-color.png", "RGB"), load(art / "creatures-mask.png", "L")])[256:, :320]


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA"])
def test_convert_keeps_the_channels_and_every_sample(mode):
    pixels = noise(6, 9, len(mode)).squeeze()
    convert(pixels, "")
    assert Image.open("out.png").mode == mode and np.array_equal(load("out.png", mode), pixels)


def test_an_indexed_png_keeps_its_palette_and_indices_until_a_flag_makes_new_colors():
    indices = noise(6, 9) % 5
    picture = Image.fromarray(indices, "P")
    picture.putpalette(noise(7 * 3).tobytes())
    picture.save("in.png", transparency=3)
    run("alphamerge convert in.png --scale 2 --compression best -o out.png")
    assert np.array_equal(np.array(Image.open("out.png")), indices.repeat(2, 0).repeat(2, 1))
    assert np.array_equal(load("out.png")[::2, ::2], load("in.png")) and len(indexed_form()[1]) == 7
    for flags in ("--scale 1.5", "--bleed", "--depth 8"):
        run(f"alphamerge convert in.png {flags} -o out.png")
        assert Image.open("out.png").mode == "RGBA"


def test_scaling_packed_channels_by_their_alpha_gets_a_warning():
    save("in.png", noise(4, 4))
    assert "weights the other" in run("alphamerge pack --red in.png --alpha in.png --scale 0.5 -o out.png").stderr


@pytest.mark.parametrize("depth", [8, 16])
def test_trim_keeps_the_box_of_all_that_is_visible(depth):
    pixels = noise(9, 12, 4) * [1, 1, 1, 0]
    pixels[2, 7, 3], pixels[6, 3, 3] = 1, 255
    assert np.array_equal(convert(pixels, f"--trim --depth {depth} -v", "trimmed to 3,2,5x5"), pixels[2:7, 3:8])
    run("alphamerge split in.png --trim --scale 2 -o color.png --mask mask.png")
    assert np.array_equal(load("mask.png", "L"), pixels[2:7, 3:8, 3].repeat(2, 0).repeat(2, 1))


def test_trim_leaves_an_opaque_image_whole_and_one_pixel_of_an_empty_one():
    assert convert(np.zeros((4, 5, 3)), "--trim").shape == (4, 5, 4)
    assert convert(np.zeros((4, 5, 4)), "--trim", "no pixel is visible").tolist() == [[[0, 0, 0, 0]]]


def test_a_whole_number_or_nearest_only_repeats_or_drops_pixels():
    pixels = noise(6, 9, 4)
    assert np.array_equal(convert(pixels, "--scale 3"), pixels.repeat(3, 0).repeat(3, 1))
    assert np.array_equal(convert(pixels, "--scale 0.333 --filter nearest"), pixels[1::3, 1::3])
    assert convert(pixels, "--scale 0.001").shape == (1, 1, 4)


def test_halving_averages_color_by_alpha():
    pixels = noise(8, 12, 4).astype(float)
    pixels[:3, :5, 3] = 0
    alpha = pixels[..., 3:].reshape(4, 2, 6, 2, 1).sum((1, 3))
    color = (pixels[..., :3] * pixels[..., 3:]).reshape(4, 2, 6, 2, 3).sum((1, 3)) / np.maximum(alpha, 1)
    assert np.array_equal(convert(pixels, "--scale 0.5"), np.floor(np.dstack([color, alpha / 4]) + 0.5))


@pytest.mark.parametrize("flags", ["--scale 0.7", "--scale 2.5", "--scale 2 --filter smooth --depth 16"])
def test_no_hidden_color_leaks_into_a_smooth_edge(flags):
    scaled = convert(np.where(noise(20, 20, 1) < 128, [200, 90, 10, 255], [0, 255, 255, 0]), flags)
    assert {tuple(color) for color in scaled[scaled[..., 3] > 0][:, :3]} == {(200, 90, 10)}
    assert len(np.unique(scaled[..., 3])) > 4


def test_enlarging_smoothly_agrees_with_pillows_bilinear():
    pixels = noise(10, 14, 3)
    theirs = np.array(Image.fromarray(pixels).resize((21, 15), Image.BILINEAR))
    assert np.abs(convert(pixels, "--scale 1.5")[..., :3].astype(int) - theirs).max() <= 1


def test_a_scaled_size_past_the_limit_is_refused():
    save("in.png", noise(40, 40))
    assert "in.png: scaled: 40000x40000 is past the limit" in refusal("alphamerge convert in.png --scale 1000 -o o.png")


@pytest.mark.parametrize("count, bits", [(1, 1), (2, 1), (3, 2), (4, 2), (5, 4), (16, 4), (17, 8), (256, 8)])
def test_few_enough_colors_are_kept_exactly_at_the_fewest_bits(count, bits):
    colors = noise(count, 4)
    colors[:2, 3] = 0
    pixels = colors[np.arange(19 * 21).reshape(19, 21) % count]
    for flags in ("--colors 256", f"--colors {max(count, 2)} --dither --compression best"):
        assert np.array_equal(convert(pixels, flags), pixels)
        assert indexed_form()[0] == bits and len(indexed_form()[1]) == count


def test_hidden_colors_go_before_any_visible_one_changes():
    pixels = noise(8, 8, 4) * [1, 1, 1, 0]
    pixels[0, :3, 3] = [255, 255, 9]
    assert shown_error(convert(pixels, "--colors 4"), pixels) == 0
    convert(pixels, "--colors 4 --bleed", "left out: what --bleed added")
    assert np.array_equal(convert(pixels, "--colors 6 --bleed"), convert(pixels, "--bleed"))


@pytest.mark.parametrize("count", [2, 16, 256])
@pytest.mark.parametrize("dither", ["", "--dither"])
def test_reducing_keeps_opaque_pixels_opaque_and_transparent_ones_transparent(count, dither):
    art = soft_art()
    reduced = convert(art, f"--colors {count} {dither}")
    assert 0.9 * count < len(indexed_form()[1]) <= count
    assert all((reduced[art[..., 3] == alpha][:, 3] == alpha).all() for alpha in (0, 255))


def test_reducing_errs_less_than_pillows_median_cut_and_octree():
    for art, method in ((soft_art()[..., :3], Image.MEDIANCUT), (soft_art(), Image.FASTOCTREE)):
        ours = convert(art, "--colors 64")
        theirs = np.array(Image.fromarray(art).quantize(64, method).convert("RGBA"))
        assert shown_error(load("in.png"), ours) < shown_error(load("in.png"), theirs)


def test_a_picture_with_more_colors_than_the_histogram_holds_is_reduced_well():
    pixels = noise(256, 256, 3)
    # 64 equal cubes would err by 64 ** 2 / 12.
    assert shown_error(convert(pixels, "--colors 64"), load("in.png")) < 1.05 * 64 ** 2 / 12


def test_a_palette_keeps_its_order_and_each_pixel_takes_its_nearest_color():
    palette, pixels = noise(11, 3, seed=3), noise(40, 40, 3)
    Path("game.hex").write_text("".join(f"{bytes(color).hex()}\n" for color in palette))
    convert(pixels, "--palette game.hex")
    assert indexed_form() == (4, [(*color, 255) for color in palette.tolist()])
    distances = ((pixels[:, :, None].astype(int) - palette) ** 2).sum(3)
    assert np.array_equal(np.array(Image.open("out.png")), distances.argmin(2))


@pytest.mark.parametrize("spare", [0, 253])
def test_an_opaque_palette_gains_a_transparent_entry_and_soft_pixels_keep_their_hue(spare):
    Path("game.hex").write_text("ff0000\n804040\n000000\n" + "ffffff\n" * spare)
    fitted = convert([[[250, 0, 0, 128], [250, 0, 0, 127], [0, 0, 0, 0], [0, 0, 0, 255]]], "--palette game.hex",
                     "left out: its partial transparency")
    assert fitted[0, :, 3].tolist() == [255, 0, 0, 255] and fitted[0, 0].tolist() == [255, 0, 0, 255]
    assert [alpha for *_, alpha in indexed_form()[1]] == [255] * min(3 + spare, 255) + [0]


def test_a_full_palette_with_no_room_for_transparency_is_refused():
    grays = np.arange(256).reshape(16, 16)
    save("grays.png", grays)
    save("in.png", np.vstack([np.dstack([grays, grays * 0 + 255]), np.zeros((1, 16, 2))]))
    assert "none is transparent" in refusal("alphamerge convert in.png --palette grays.png -o out.png")


def test_dithering_keeps_the_average_of_each_area():
    Path("ink.hex").write_text("000000\nffffff\n")
    ramp = np.tile(np.repeat([0, 40, 100, 200, 255], 32), (32, 1))
    dithered = convert(ramp, "--palette ink.hex --dither")[..., 0]
    assert np.abs(dithered.reshape(32, 5, 32).mean((0, 2)) - [0, 40, 100, 200, 255]).max() < 4
    assert not dithered[:, :32].any() and dithered[:, -32:].all()


def test_a_palette_is_premultiplied_after_it_is_chosen_and_other_formats_get_its_pixels():
    straight = convert(soft_art(), "--colors 32").astype(float)
    run("alphamerge convert in.png --colors 32 -o out.webp")
    assert np.array_equal(load("out.webp"), straight)
    assert np.array_equal(convert(soft_art(), "--colors 32 --premultiply")[..., :3],
                          np.floor(straight[..., :3] * straight[..., 3:] / 255 + 0.5))


@pytest.mark.parametrize("flags, cause", [
    ("--colors 1", "from 2 to 256"), ("--colors 257", "from 2 to 256"), ("--colors 4 --palette p.gpl", "--palette"),
    ("--dither", "needs --colors"), ("--colors 4 --depth 16", "8-bit"), ("--filter smooth", "needs --scale"),
    ("--scale 0", "from 0.001 to 1000")])
def test_flags_that_cant_work_are_wrong_usage(flags, cause):
    assert cause in refusal(f"alphamerge convert in.png -o out.png {flags}", status=2)


@pytest.mark.parametrize("flags", ["--compression best", "--scale 0.9 --colors 200"])
def test_threads_never_change_the_bytes(flags):
    save("in.png", np.tile(soft_art(), (2, 2, 1))[:300, :500])
    files = {run(f"alphamerge convert in.png -o - -j {threads} {flags}", text=False).stdout for threads in (1, 3)}
    assert len(files) == 1


def test_best_on_a_real_tileset_is_smaller_than_zlib_at_its_best(corpus):
    sheet = corpus / "village/tileset.png"
    run("alphamerge convert --compression best -o ours.png", sheet)
    run("convert", sheet, "-quality", 90, "PNG32:theirs.png")
    assert np.array_equal(load("ours.png"), load(sheet))
    assert Path("ours.png").stat().st_size < Path("theirs.png").stat().st_size


def test_a_large_photo_and_a_large_repeating_texture_each_get_the_coding_that_suits_them():
    grain = (noise(600, 1024, 4) % 4).cumsum(1).astype(np.uint8)
    for pixels, most_bits in ((grain, 3), (np.tile(grain[:, :32], (1, 32, 1)), 1)):
        assert np.array_equal(convert(pixels, ""), pixels)
        assert Path("out.png").stat().st_size * 8 < most_bits * pixels.size
