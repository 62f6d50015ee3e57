#include "pack/tree.hpp"

#include <bit>
#include <cmath>
#include <unordered_map>

#include "base/json_tree.hpp"
#include "base/limits.hpp"
#include "runtime/gridkiln_lvp.h"

namespace gk {
namespace {

constexpr double most_exact = 1e15;

void put_head(std::string& bytes, uint64_t head) {
    for (; head > 127; head >>= 7) bytes += static_cast<char>(head | 128);
    bytes += static_cast<char>(head);
}

void put_number(std::string& bytes, double value) {
    double ten = 1;
    for (uint64_t places = 0; places <= 8 && std::abs(value * ten) < most_exact; ++places, ten *= 10) {
        const double whole = std::round(value * ten);
        if (whole / ten != value) continue;
        const uint64_t digits = static_cast<uint64_t>(std::abs(whole)) * 2 + (whole < 0 ? 1 : 0);
        return put_head(bytes,
                        places == 0 ? digits * 8 + GK_LVP_WHOLE_ : (digits * 8 + places - 1) * 8 + GK_LVP_DECIMAL_);
    }
    put_head(bytes, GK_LVP_DOUBLE_);
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(std::bit_cast<uint64_t>(value) >> shift);
}

void put_text(std::string& bytes, const std::string& text) {
    static const auto words = [] {
        std::unordered_map<std::string_view, uint64_t> all;
        for (uint64_t number = 0; gk_lvp_word_(number) != nullptr; ++number) all[gk_lvp_word_(number)] = number;
        return all;
    }();
    if (const auto word = words.find(text); word != words.end())
        return put_head(bytes, word->second * 8 + GK_LVP_WORD_);
    put_head(bytes, text.size() * 8 + GK_LVP_BYTES_);
    bytes += text + '\0';
}

/// `put_inner` is given each key and value that it holds, until it returns false.
template <class PutInner>
void put_value(std::string& bytes, const Json& json, const PutInner& put_inner) {
    if (json.is_boolean()) return put_head(bytes, json == true ? GK_LVP_TRUE_ : GK_LVP_FALSE_);
    if (json.is_number()) return put_number(bytes, json.get<double>());
    if (json.is_string()) return put_text(bytes, json.get_ref<const std::string&>());
    put_head(bytes, json.size() * 8 + (json.is_object() ? GK_LVP_MEMBERS_ : GK_LVP_ITEMS_));
    for (auto item = json.begin(); item != json.end(); ++item)
        if ((json.is_object() && !put_inner(Json(item.key()))) || !put_inner(*item)) return;
}

/// With no repeats. Stops, and returns false, once that is too long to be repeated.
bool put_flat(std::string& bytes, const Json& json) {
    put_value(bytes, json, [&](const Json& inner) { return put_flat(bytes, inner); });
    return bytes.size() <= GK_LVP_REPEAT_LIMIT_;
}

int64_t count_values(const Json& json) {
    int64_t count = 1;
    if (json.is_structured())
        for (const Json& item : json) count += count_values(item);
    return count;
}

/// A game gets a member's name as a C string.
void refuse_nul_in_names(const Json& json, const Location& where) {
    if (!json.is_structured()) return;
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (json.is_object() && item.key().find('\0') != std::string::npos)
            fail(where, "a member's name has a NUL in it, which a pack can't hold; rename it");
        refuse_nul_in_names(*item, where);
    }
}

class TreeEncoder {
public:
    void put(const Json& json) {
        const size_t start = bytes.size();
        std::string flat;
        const bool may_repeat = put_flat(flat, json) && flat.size() > 2;
        const auto earlier = may_repeat ? places_.find(flat) : places_.end();
        std::string repeat;
        if (earlier != places_.end()) put_head(repeat, (start - earlier->second) * 8 + GK_LVP_REPEAT_);
        if (!repeat.empty() && repeat.size() < flat.size()) {
            bytes += repeat;
            return;
        }
        put_value(bytes, json, [&](const Json& inner) {
            put(inner);
            return true;
        });
        if (may_repeat) places_[flat] = start;
    }

    std::string bytes;

private:
    std::unordered_map<std::string, size_t> places_;
};

Json decode(gk_lvp_value value, int depth, int64_t& values_left, const FieldReader& fields) {
    fields.expect(--values_left >= 0 && depth < 4 * limit::nesting, "a description is too large or too deep");
    if (value.type == GK_LVP_BOOLEAN) return gk_lvp_number(value, 0) != 0;
    if (value.type == GK_LVP_NUMBER) {
        const double number = gk_lvp_number(value, 0);
        fields.expect(std::isfinite(number), "a number is not finite");
        return number == std::floor(number) && std::abs(number) < most_exact ? Json(static_cast<int64_t>(number))
                                                                             : Json(number);
    }
    if (value.type == GK_LVP_TEXT) {
        const char* const text = gk_lvp_text(value, "");
        const uint64_t head = gk_lvp_open_value_(&value.at);
        return head % 8 == GK_LVP_BYTES_ ? std::string(text, head / 8) : text;
    }
    Json json = value.type == GK_LVP_LIST ? Json::array() : Json::object();
    for (gk_lvp_value item = gk_lvp_first(value); item.type != GK_LVP_NOTHING; item = gk_lvp_next(item)) {
        Json inner = decode(item, depth + 1, values_left, fields);
        if (item.key == nullptr)
            json.push_back(std::move(inner));
        else
            json.get_ref<Json::object_t&>()[item.key] = std::move(inner);
    }
    return json;
}

}  // namespace

Bytes encode_tree(const Json& json, const Location& where) {
    if (count_values(json) > max_tree_values)
        fail(where, "its description is past the limit of {} values", max_tree_values);
    refuse_nul_in_names(json, where);
    TreeEncoder encoder;
    encoder.put(json);
    return {encoder.bytes.begin(), encoder.bytes.end()};
}

JsonValue decode_tree(FieldReader& fields, const Location& where) {
    const size_t start = fields.offset();
    const ByteView bytes = fields.raw(fields.left());
    const uint8_t* const end =
        bytes.empty() ? nullptr : gk_lvp_check_value_(bytes.data(), bytes.data(), bytes.data() + bytes.size(), nullptr);
    fields.expect(end != nullptr, "a description can't be read");
    fields.seek(start + (end - bytes.data()));
    int64_t values_left = max_tree_values;
    return JsonValue::of(decode(gk_lvp_value_(bytes.data(), 1, 0), 0, values_left, fields), where);
}

}  // namespace gk
