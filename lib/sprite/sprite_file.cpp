#include "sprite/sprite_file.hpp"

#include "base/binary.hpp"
#include "base/limits.hpp"
#include "sprite/runs.hpp"

namespace gk {
namespace {

constexpr size_t head_bytes = 30;
constexpr size_t checksum_bytes = 4;
constexpr uint8_t plays_once = 1;

/// Small sprites would be mostly tables if every field had room for the largest.
struct FieldWidths {
    int coordinate;
    int offset;
};

FieldWidths narrowest_fields(const Sprites& sprites) {
    const auto small = [](const Frame& frame) { return std::max(frame.size.width, frame.size.height) <= UINT8_MAX; };
    return {std::ranges::all_of(sprites.frames, small) ? 1 : 2,
            std::max(sprites.runs.size(), sprites.row_starts.size()) <= UINT16_MAX ? 2 : 4};
}

/// They follow the last row, where a reader that knows nothing of them doesn't look.
Bytes endings_of(const Sprites& sprites) {
    if (std::ranges::all_of(sprites.animations, &Animation::loops)) return {};
    Bytes endings(sprites.animations.size());
    for (size_t i = 0; i < endings.size(); ++i) endings[i] = sprites.animations[i].loops ? 0 : plays_once;
    return endings;
}

/// A WebP or an APNG may hold a frame for longer than a step can.
void check_durations(const Animation& animation, const Location& where) {
    for (const Step step : animation.steps)
        if (step.milliseconds > max_step_milliseconds)
            fail(where, "the animation '{}' shows frame {} for {} ms, past the limit of {}; retime it with --anim",
                 animation.name, step.frame, step.milliseconds, max_step_milliseconds);
}

uint32_t read_field(FieldReader& fields, int width) {
    if (width == 1) return fields.number<uint8_t>();
    return width == 2 ? fields.number<uint16_t>() : fields.number<uint32_t>();
}

/// The file less its checksum.
Bytes read_intact(Input& input) {
    const std::string start = input.peek(sprite_magic.size() + 1);
    if (start.empty()) fail(input.where(), "the file is empty; expected a sprite file");
    if (!sprite_magic.starts_with(start.substr(0, sprite_magic.size())))
        fail(input.where(), "not a sprite file; make one with rleencode, without --raw");
    if (start.size() > sprite_magic.size() && start.back() != sprite_version)
        fail(input.where().byte(4), "the sprite file is version {} but this release reads version {}; upgrade gridkiln",
             static_cast<uint8_t>(start.back()), sprite_version);
    Bytes bytes = input.read_all(limit::file_bytes);
    if (bytes.size() < head_bytes + checksum_bytes)
        fail(input.where().byte(bytes.size()), "the sprite file is cut off; build it again");
    const size_t end = bytes.size() - checksum_bytes;
    if (FieldReader(ByteView(bytes).subspan(end), input.where()).number<uint32_t>() !=
        crc32(ByteView(bytes).first(end)))
        fail(input.where().byte(end), "the sprite file is damaged or cut off: it has a bad checksum; build it again");
    bytes.resize(end);
    return bytes;
}

std::vector<Frame> read_frames(FieldReader& fields, int count, FieldWidths widths, uint32_t rows) {
    const auto coordinate = [&] { return static_cast<int>(read_field(fields, widths.coordinate)); };
    std::vector<Frame> frames;
    int64_t area = 0;
    for (int i = 0; i < count; ++i) {
        const Frame frame{.size = {coordinate(), coordinate()},
                          .pivot = {fields.number<int16_t>(), fields.number<int16_t>()},
                          .trim = {coordinate(), coordinate(), coordinate(), coordinate()},
                          .first_row = read_field(fields, widths.offset)};
        area += frame.size.area();
        fields.expect(frame.size.area() > 0 &&
                          std::max(frame.size.width, frame.size.height) <= limit::whole_image.side &&
                          area <= limit::whole_image.area,
                      "a frame has an impossible size");
        fields.expect(frame.trim.right() <= frame.size.width && frame.trim.bottom() <= frame.size.height &&
                          (frame.trim.width == 0) == (frame.trim.height == 0),
                      "a frame's pixels lie outside it");
        fields.expect(uint64_t{frame.first_row} + frame.trim.height <= rows, "a frame's rows are missing");
        frames.push_back(frame);
    }
    return frames;
}

Animation read_animation(FieldReader& fields, int frames) {
    Animation animation{fields.string(), {}};
    for (int left = fields.number<uint16_t>(); left > 0; --left) {
        const Step step{fields.number<uint16_t>(), fields.number<int32_t>()};
        fields.expect(step.frame < frames, "an animation shows a frame that is not there");
        fields.expect(step.milliseconds > 0 && step.milliseconds <= max_step_milliseconds,
                      "a step has an impossible duration");
        animation.steps.push_back(step);
    }
    fields.expect(!animation.steps.empty(), "an animation is empty");
    return animation;
}

bool grid_fits(const Sprites& sprites) {
    const Size sheet = sprites.grid.sheet;
    const Size frame = sprites.frames[0].size;
    return sheet == Size{} ||
           (sheet.area() <= limit::whole_image.area && std::max(sheet.width, sheet.height) <= limit::whole_image.side &&
            sprites.grid.count(frame).area() == std::ssize(sprites.frames) &&
            std::ranges::count(sprites.frames, frame, &Frame::size) == std::ssize(sprites.frames));
}

}  // namespace

Sprites read_sprites(Input& input) {
    const Bytes bytes = read_intact(input);
    FieldReader fields(bytes, input.where());
    fields.seek(sprite_magic.size() + 1);
    const int pixel_bytes = fields.number<uint8_t>();
    const FieldWidths widths{.coordinate = fields.number<uint8_t>(), .offset = fields.number<uint8_t>()};
    fields.expect((widths.coordinate == 1 || widths.coordinate == 2) && (widths.offset == 2 || widths.offset == 4),
                  "its fields have impossible widths");
    const auto word = [&]() -> int { return fields.number<uint16_t>(); };
    const int colors = word();
    fields.expect(colors <= max_colors && pixel_bytes == (colors == 0 ? 4 : 1), "its palette doesn't suit its pixels");
    const int frames = word();
    fields.expect(frames > 0, "it has no frame");
    const int animations = word();
    const auto rows = fields.number<uint32_t>();
    const auto run_bytes = fields.number<uint32_t>();

    Sprites sprites;
    sprites.grid = {.sheet = {word(), word()}, .margin = word(), .spacing = word()};
    for (const Color color : view_as<Color>(fields.raw(colors * sizeof(Color)))) sprites.palette.push_back(color);
    sprites.frames = read_frames(fields, frames, widths, rows);
    fields.expect(grid_fits(sprites), "its frames don't fill their sheet");
    for (uint32_t i = 0; i < rows; ++i) sprites.row_starts.push_back(read_field(fields, widths.offset));
    const ByteView runs = fields.raw(run_bytes);
    sprites.runs.assign(runs.begin(), runs.end());
    size_t rows_end = 0;
    for (const Frame& frame : sprites.frames) {
        for (const size_t start : std::span(sprites.row_starts).subspan(frame.first_row, frame.trim.height)) {
            const std::string_view fault =
                row_fault(runs.subspan(std::min(start, runs.size())), colors, frame.trim.width);
            fields.expect(fault.empty(), fault);
            rows_end = std::max(rows_end, start + row_length(runs.subspan(start), pixel_bytes, frame.trim.width));
        }
    }
    for (int i = 0; i < animations; ++i) sprites.animations.push_back(read_animation(fields, frames));
    if (runs.size() - rows_end == sprites.animations.size()) {
        for (int i = 0; i < animations; ++i) sprites.animations[i].loops = runs[rows_end + i] != plays_once;
        sprites.runs.resize(rows_end);
    }
    fields.expect(fields.left() == 0, "bytes follow its last animation");
    return sprites;
}

Bytes sprite_file_bytes(const Sprites& sprites, const Location& where) {
    const FieldWidths widths = narrowest_fields(sprites);
    const Bytes endings = endings_of(sprites);
    FieldWriter fields;
    const auto numbers = [&](int width, auto... values) { (fields.number(values, width), ...); };
    fields.raw(bytes_of(sprite_magic));
    numbers(1, sprite_version, sprites.pixel_bytes(), widths.coordinate, widths.offset);
    numbers(2, sprites.palette.size(), sprites.frames.size(), sprites.animations.size());
    numbers(4, sprites.row_starts.size(), sprites.runs.size() + endings.size());
    numbers(2, sprites.grid.sheet.width, sprites.grid.sheet.height, sprites.grid.margin, sprites.grid.spacing);
    fields.raw(view_as<uint8_t>(std::span(sprites.palette)));
    for (const Frame& frame : sprites.frames) {
        numbers(widths.coordinate, frame.size.width, frame.size.height);
        numbers(2, frame.pivot.x, frame.pivot.y);
        numbers(widths.coordinate, frame.trim.x, frame.trim.y, frame.trim.width, frame.trim.height);
        numbers(widths.offset, frame.first_row);
    }
    for (const uint32_t start : sprites.row_starts) numbers(widths.offset, start);
    fields.raw(sprites.runs);
    fields.raw(endings);
    for (const Animation& animation : sprites.animations) {
        check_durations(animation, where);
        fields.string(animation.name);
        numbers(2, animation.steps.size());
        for (const Step step : animation.steps) {
            numbers(2, step.frame);
            numbers(4, step.milliseconds);
        }
    }
    numbers(4, crc32(fields.bytes()));
    if (fields.size() > limit::file_bytes)
        fail(where, "the sprites are past the limit of {} MiB for one file; split them", limit::file_bytes >> 20);
    return {fields.bytes().begin(), fields.bytes().end()};
}

}  // namespace gk
