#include <cmath>
#include <numbers>
#include <numeric>

#include "base/binary.hpp"
#include "base/json_tree.hpp"
#include "base/noise.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/host.hpp"

namespace gk {
namespace {

JsonValue json_of(std::string_view text) {
    return JsonValue::read(*text_input("a.json", text));
}

TEST_CASE("lines may end in LF, CRLF, CR or CR CR LF") {
    CHECK(join(split_lines("a\nb\r\nc\rd\r\r\n\ne"), "|") == "a|b|c|d||e");
}

TEST_CASE("natural order puts 2 before 10 and ignores case") {
    std::vector<std::string> names{"b", "a10", "A3", "a2"};
    std::ranges::sort(names, natural_less);
    CHECK(join(names) == "a2, A3, a10, b");
}

TEST_CASE("a number must be all of its text, finite and in range") {
    CHECK(parse_number<int>("010") == 10);
    for (const char* text : {"", "1 ", "-1", "256", "0x1"}) CHECK_FALSE(parse_number<uint8_t>(text));
    CHECK(parse_decimal("0.25") == 0.25);
    CHECK(parse_decimal("-.5e+1") == -5);
    CHECK(parse_decimal("0e5") == 0);
    for (const char* text : {"", "nan", "inf", "0,25", "1e999", "1e-999", "+1", " 1", "0x1", "1e", "-"})
        CHECK_FALSE(parse_decimal(text));
}

TEST_CASE("printable text keeps letters and spells out controls and stray bytes") {
    CHECK(printable("é\033\xff\xc2\x9b") == R"(é\x1b\xff\xc2\x9b)");
}

TEST_CASE("text loses its byte-order mark, and is refused where it stops being UTF-8") {
    CHECK(text_input("a", "\xef\xbb\xbfé")->read_text() == "é");
    for (const std::string bad : {"\xe9", "\xc0\x80", "\xed\xa0\x80"})
        CHECK_THAT(error_of([&] { text_input("a", "one\ntw" + bad)->read_text(); }), has("a:2:3: this is not UTF-8"));
}

TEST_CASE("a reference starts from its holder's folder, and a safe name can't leave one") {
    CHECK(resolve_reference("maps/a.tmx", "art\\b.png") == "maps/art/b.png");
    CHECK(resolve_reference("a.tmx", "-") == "./-");
    CHECK(safe_file_name("../a/b") == "_._a_b");
}

TEST_CASE("a fault in JSON is given with its line or its path") {
    CHECK_THAT(error_of([] { json_of("{\n  x}"); }), has("a.json:2:3: not valid JSON"));
    CHECK(error_of([] { json_of(R"({"a": [1, 2.5]})")["a"].items()[1].integer(0, 9); }) ==
          "a.json: a[1]: expected a whole number from 0 to 9 but found 2.5");
}

TEST_CASE("typed JSON may have trailing commas, and each of its values knows its line") {
    const JsonValue root =
        JsonValue::read_with_lines(*text_input("r.json", "{\"a\": [], // \"[\n \"b,]\": [{},\n  7, /* , */],}"));
    CHECK(root["a"].where().text() == "r.json:1:2: a");
    REQUIRE(root["b,]"].items().size() == 2);
    CHECK(root["b,]"].items()[1].where().text() == "r.json:3:3: b,][1]");
}

TEST_CASE("deep JSON is refused, whatever its comments and strings hold") {
    const std::string deep(101, '[');
    CHECK(json_of("// " + deep + "\n\"" + deep + '"').string() == deep);
    for (const std::string before : {"", "/* \" */", "// \"\n"})
        CHECK_THAT(error_of([&] { json_of(before + deep); }), has("limit of 100 levels"));
}

TEST_CASE("text written as JSON stays text") {
    CHECK(one_line({{"a\"", {2, ",\n", Json::array()}}}) == R"({"a\"": [2, ",\n", []]})"
                                                            "\n");
}

TEST_CASE("fields are little-endian and are not read past their end") {
    FieldWriter writer;
    writer.number(0x0102, 2);
    CHECK(text_of(writer.bytes()) == "\2\1");
    FieldReader reader(writer.bytes(), "a");
    CHECK(reader.number<uint16_t>() == 0x0102);
    CHECK_THAT(error_of([&] { reader.number<uint8_t>(); }), has("a: byte 2"));
}

TEST_CASE("the checksum and the mixer give their published check values") {
    CHECK(crc32(bytes_of("123456789")) == 0xcbf43926);
    // SplitMix64's first output from state 0.
    CHECK(mix64(0x9e3779b97f4a7c15) == 0xe220a8397b1dcdaf);
}

TEST_CASE("a seed that is a whole number is used as it is") {
    CHECK(seed_from_text("7").value == 7);
    CHECK(seed_from_text("ab").value != seed_from_text("ba").value);
}

TEST_CASE("integer roots and angles are as close to the real ones as they claim") {
    for (const int64_t root : {1, 2, 46341, 2000000000}) {
        CHECK(isqrt(root * root) == root);
        CHECK(isqrt(root * root - 1) == root - 1);
    }
    for (int angle = -full_turn; angle < full_turn; angle += 61) {
        const double radians = angle * 2 * std::numbers::pi / full_turn;
        CHECK(std::abs(isin(angle) - std::sin(radians) * fixed_one) <= fixed_one / 5000.0);
        const int found = iatan2(std::lround(std::sin(radians) * 1e6), std::lround(std::cos(radians) * 1e6));
        CHECK(std::abs(std::remainder(found - angle, full_turn)) <= full_turn / 1440.0);
    }
}

TEST_CASE("an ordered stage sees items in order, and the lowest item's failure wins, on any number of threads") {
    const int threads = GENERATE(1, 2, 8);
    std::vector<int> seen;
    const std::vector<Stage> stages{{Stage::any_order,
                                     [](int item, int /*worker*/) {
                                         if (item >= 200) fail("item", "{}", item);
                                     }},
                                    {Stage::in_order, [&](int item, int /*worker*/) { seen.push_back(item); }}};
    CHECK(error_of([&] { run_pipeline(threads, 300, stages); }) == "item: 200");
    std::vector<int> expected(200);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(seen == expected);
}

}  // namespace
}  // namespace gk
