// Each operation against plain C++, with its operands in memory, as constants, and mixed.
#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "ir/back_ends.h"

namespace rastrum::test {
namespace {

using ir::I32;
using Word = uint32_t;

RASTRUM_ON_EVERY_BACK_END(Values);

// Three words, under each type.
template <class Float, class Signed, class Unsigned>
struct Typed {
    Float x, y, z;
    Signed i, j;
    Unsigned a, b;
};
using Emitted = Typed<ir::F32, I32, ir::U32>;
using Plain = Typed<float, int32_t, Word>;

ir::U32 emitted_word(ir::Bool value) { return select(value, ir::U32(1U), ir::U32(0U)); }
template <class T>
ir::U32 emitted_word(T value) {
    return ir::as<ir::U32>(value);
}

Word plain_word(float value) { return std::isnan(value) ? ir::kAllBits : bits_of(value); }
template <class T>
Word plain_word(T value) {
    return Word(value);
}

struct Operation {
    const char* name;
    ir::U32 (*emit)(const Emitted&);
    Word (*compute)(const Plain&);

    ir::U32 operator()(ir::U32 a, ir::U32 b, ir::U32 c) const {
        return emit({ir::F32(a.id), ir::F32(b.id), ir::F32(c.id), I32(a.id), I32(b.id), a, b});
    }
    Word operator()(Word a, Word b, Word c) const {
        return compute({float_of(a), float_of(b), float_of(c), int32_t(a), int32_t(b), a, b});
    }
};

Word to_int(float x) { return x >= -0x1p31F && x < 0x1p31F ? Word(int32_t(x)) : ir::kSignBit; }

template <class Function>
Word per_field(const Plain& v, int bits, Function function) {
    Word result = 0;
    for (int shift = 0; shift < 32; shift += bits) {
        const int64_t limit = int64_t{1} << bits;
        result |= Word(function((v.a >> shift) % limit, (v.b >> shift) % limit) % limit) << shift;
    }
    return result;
}

#define PAIR(emitted, plain)                                                                                         \
    Operation {                                                                                                      \
#emitted,                                                                                                    \
            [](const Emitted& v) { return emitted_word(emitted); }, [](const Plain& v) { return plain_word(plain); } \
    }
#define ALIKE(expression) PAIR(expression, expression)
#define PACKED(function, bits, plain) \
    PAIR(function(v.a, v.b), per_field(v, bits, [](int64_t p, int64_t q) { return plain; }))

const std::vector<Operation> kFloatOperations{
    ALIKE(v.x + v.y),
    ALIKE(v.x - v.y),
    ALIKE(v.x* v.y),
    ALIKE(v.x / v.y),
    ALIKE(-v.x + v.y),
    ALIKE(v.x - -v.y),
    ALIKE(v.x == v.y),
    ALIKE(v.x != v.y),
    ALIKE(v.x < v.y),
    ALIKE(v.x <= v.y),
    ALIKE(v.x > v.y),
    ALIKE(v.x >= v.y),
    PAIR(fma(v.x, v.y, v.z), std::fma(v.x, v.y, v.z)),
    PAIR(fma(-v.x, v.y, v.z), std::fma(-v.x, v.y, v.z)),
    PAIR(fma(v.x, v.y, -v.z), std::fma(v.x, v.y, -v.z)),
    PAIR(fma(v.x, -v.y, -v.z), std::fma(v.x, -v.y, -v.z)),
    PAIR(-v.x, v.a ^ ir::kSignBit),
    PAIR(abs(v.x), v.a & ~ir::kSignBit),
    PAIR(sqrt(v.x), std::sqrt(v.x)),
    PAIR(min(v.x, v.y), v.x < v.y ? v.a : v.b),
    PAIR(max(v.x, v.y), v.x > v.y ? v.a : v.b),
    PAIR(floor(v.x), std::floor(v.x)),
    PAIR(ceil(v.x), std::ceil(v.x)),
    PAIR(trunc(v.x), std::trunc(v.x)),
    PAIR(round_even(v.x), std::nearbyint(v.x)),
    PAIR(truncate_to_int(v.x), to_int(v.x)),
    PAIR(round_to_int(v.x), to_int(std::nearbyint(v.x))),
    PAIR(truncate_to_uint(v.x), v.x >= 0x1p32F ? ir::kAllBits
                                : v.x > 0      ? Word(v.x)
                                               : 0),
    PAIR(to_float(v.i), float(v.i)),
    PAIR(to_float(v.a), float(v.a)),
};

const std::vector<Operation> kIntegerOperations{
    ALIKE(v.a + v.b),
    ALIKE(v.a - v.b),
    ALIKE(v.a* v.b),
    ALIKE(v.a& v.b),
    ALIKE(v.a | v.b),
    ALIKE(v.a ^ v.b),
    ALIKE(~v.a& v.b),
    ALIKE(v.i == v.j),
    ALIKE(v.i != v.j),
    ALIKE(v.i < v.j),
    ALIKE(v.i <= v.j),
    ALIKE(v.i > v.j),
    ALIKE(v.i >= v.j),
    ALIKE(v.a < v.b),
    ALIKE(v.a <= v.b),
    ALIKE(v.a > v.b),
    ALIKE(v.a >= v.b),
    ALIKE((v.i < v.j) & (v.a < v.b)),
    ALIKE((v.i <= v.j) | (v.a != v.b)),
    ALIKE((v.i < v.j) ^ (v.a < v.b)),
    PAIR(select(v.i < 0, v.j < 0, v.a < v.b), v.i < 0 ? v.j < 0 : v.a < v.b),
    PAIR(select(v.i >= v.j, v.a, v.b), std::max(v.i, v.j)),
    PAIR(-v.i, 0 - v.a),
    PAIR(abs(v.i), std::abs(int64_t{v.i})),
    PAIR(v.a << v.b, v.a << v.b % 32),
    PAIR(v.a >> v.b, v.a >> v.b % 32),
    PAIR(v.i >> v.j, v.i >> v.b % 32),
    PAIR(v.a / v.b, v.b == 0 ? ir::kAllBits : v.a / v.b),
    PAIR(v.a % v.b, v.b == 0 ? ir::kAllBits : v.a % v.b),
    PAIR(v.i / v.j, v.j == 0 ? -1 : int64_t{v.i} / v.j),
    PAIR(v.i % v.j, v.j == 0 ? -1 : int64_t{v.i} % v.j),
    PAIR(min(v.i, v.j), std::min(v.i, v.j)),
    PAIR(max(v.i, v.j), std::max(v.i, v.j)),
    PAIR(min(v.a, v.b), std::min(v.a, v.b)),
    PAIR(max(v.a, v.b), std::max(v.a, v.b)),
    PACKED(multiply_low_16x2, 16, p* q),
    PACKED(multiply_high_16x2, 16, p* q / 65536),
    PACKED(add_saturated_8x4, 8, std::min<int64_t>(p + q, 255)),
    PACKED(subtract_saturated_8x4, 8, std::max<int64_t>(p - q, 0)),
    PACKED(min_8x4, 8, std::min(p, q)),
    PACKED(max_8x4, 8, std::max(p, q)),
    PAIR(shift_right_16x2(v.a, 4), v.a >> 4 & 0x0fff0fff),
    PAIR(shuffle_bytes(v.a, {3, -1, 0, 0}), v.a >> 24 | (v.a & 0xff) * 0x01010000),
};

std::vector<Operation> all_operations() {
    std::vector<Operation> all = kFloatOperations;
    all.insert(all.end(), kIntegerOperations.begin(), kIntegerOperations.end());
    return all;
}

TEST_P(Values, MatchPlainArithmetic) {
    std::mt19937 random(1);
    std::vector<Column> in(3);
    const auto add_row = [&](Word a, Word b) {
        in[0].push_back(a);
        in[1].push_back(b);
        in[2].push_back(kNastyWords[random() % kNastyWords.size()]);
    };
    for (const Word a : kNastyWords)
        for (const Word b : kNastyWords) add_row(a, b);
    for (int i = 0; i < 4000; ++i) {
        const Word a = random(), b = Word(random()) >> i % 32;
        // Multiples of the divisor, and one short of them, are where an estimated quotient goes wrong.
        add_row(i % 3 == 0 || b == 0 ? a : a / b * b - i % 2, b);
    }
    for (const Operation& operation : all_operations()) {
        const Column out = map(in, [&](const Operands& v) { return operation(v[0], v[1], v[2]); });
        for (size_t i = 0; i < out.size(); ++i)
            ASSERT_EQ(out[i], operation(in[0][i], in[1][i], in[2][i]))
                << operation.name << std::hex << " of " << in[0][i] << ", " << in[1][i] << ", " << in[2][i];
    }
}

// Each bit of `constants` makes one of the first two operands a constant.
void expect_same_with_constants(const BackEnd& back_end, const Operation& operation, int constants) {
    const size_t count = kNastyWords.size();
    const size_t row = count + ir::kLaneGroup;
    std::vector<Word> words = kNastyWords;
    words.resize((count + 1) * row);
    const auto partner = [&](size_t n) { return kNastyWords[n * 7 % count]; };
    const auto generate = [&] {
        const ir::U32 item = ir::load_item(ir::arguments());
        for (size_t n = 0; n < count; ++n) {
            const ir::U32 a = constants & 1 ? kNastyWords[n] : item, b = constants & 2 ? partner(n) : item;
            ir::store_item(ir::arguments() + (n + 1) * row * sizeof(Word), operation(a, b, ir::U32(kNastyWords[n])));
        }
    };
    back_end.compile(generate)->run(words.data(), count);
    for (size_t n = 0; n < count; ++n) {
        for (size_t i = 0; i < count; ++i) {
            const Word a = kNastyWords[constants & 1 ? n : i], b = constants & 2 ? partner(n) : kNastyWords[i];
            ASSERT_EQ(words[(n + 1) * row + i], operation(a, b, kNastyWords[n]))
                << operation.name << std::hex << " of " << a << ", " << b;
        }
    }
}

TEST_P(Values, ConstantOperandsChangeNothing) {
    for (const Operation& operation : all_operations())
        for (int constants = 0; constants < 4; ++constants)
            expect_same_with_constants(GetParam(), operation, constants);
}

TEST_P(Values, SwizzlesStayWithinQuads) {
    const Column out = map({{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}}, [](const Operands& in) {
        return ir::swizzle_quad(ir::swizzle_quad(in[0], {1, 2, 3, 0}), {3, 3, 0, 1}) + ir::item_index() * 100U;
    });
    EXPECT_EQ(out, (Column{0, 100, 201, 302, 404, 504, 605, 706, 808, 908, 1009, 1110}));
}

}  // namespace
}  // namespace rastrum::test
