#include "stages/blend_equation.h"

namespace rastrum::stages {
namespace {

using namespace ir;

// The arithmetic of colours as floats.
struct FloatColors {
    using Color = Vec4;

    template <class Function>
    static Color each(const Color& a, const Color& b, Function function) {
        return {function(a[0], b[0]), function(a[1], b[1]), function(a[2], b[2]), function(a[3], b[3])};
    }

    static Color zero() { return {0.0F, 0.0F, 0.0F, 0.0F}; }
    static Color alpha(const Color& c) { return {c[3], c[3], c[3], c[3]}; }
    static Color with_alpha(const Color& c, const Color& a) { return {c[0], c[1], c[2], a[3]}; }
    static Color complement(const Color& c) { return subtract({1.0F, 1.0F, 1.0F, 1.0F}, c); }
    static Color add(const Color& a, const Color& b) {
        return each(a, b, [](F32 x, F32 y) { return x + y; });
    }
    static Color subtract(const Color& a, const Color& b) {
        return each(a, b, [](F32 x, F32 y) { return x - y; });
    }
    static Color multiply(const Color& a, const Color& b) {
        return each(a, b, [](F32 x, F32 y) { return x * y; });
    }
    static Color least(const Color& a, const Color& b) {
        return each(a, b, [](F32 x, F32 y) { return min(x, y); });
    }
    static Color most(const Color& a, const Color& b) {
        return each(a, b, [](F32 x, F32 y) { return max(x, y); });
    }
    static Color mix(const Color& a, const Color& b, const Color& share_of_a) {
        return add(multiply(a, share_of_a), multiply(b, complement(share_of_a)));
    }
};

// The same on four bytes. Products are made in two words of two 16-bit halves, and rounded to nearest.
struct ByteColors {
    using Color = U32;
    using Halves = std::array<U32, 2>;

    static Halves products(Color a, Color b) {
        const auto even = [](Color c) { return shuffle_bytes(c, {0, -1, 2, -1}); };
        const auto odd = [](Color c) { return shuffle_bytes(c, {1, -1, 3, -1}); };
        return {multiply_low_16x2(even(a), even(b)), multiply_low_16x2(odd(a), odd(b))};
    }
    static Color over_255(const Halves& halves) {
        const auto divide = [](U32 x) { return multiply_high_16x2(x + 0x00800080U, 0x01010101U); };
        return divide(halves[0]) | divide(halves[1]) << 8U;
    }

    static Color zero() { return 0U; }
    static Color alpha(Color c) { return shuffle_bytes(c, {3, 3, 3, 3}); }
    static Color with_alpha(Color c, Color a) { return (c & 0x00ffffffU) | (a & 0xff000000U); }
    static Color complement(Color c) { return ~c; }
    static Color add(Color a, Color b) { return add_saturated_8x4(a, b); }
    static Color subtract(Color a, Color b) { return subtract_saturated_8x4(a, b); }
    static Color multiply(Color a, Color b) { return over_255(products(a, b)); }
    static Color least(Color a, Color b) { return min_8x4(a, b); }
    static Color most(Color a, Color b) { return max_8x4(a, b); }
    static Color mix(Color a, Color b, Color share_of_a) {
        const Halves first = products(a, share_of_a), second = products(b, ~share_of_a);
        return over_255({first[0] + second[0], first[1] + second[1]});
    }
};

template <class Colors>
struct Blender {
    using Color = typename Colors::Color;

    Color blend(const BlendMode& mode) const {
        return mode.color == mode.alpha ? apply(mode.color) : Colors::with_alpha(apply(mode.color), apply(mode.alpha));
    }

    Color apply(const BlendEquation& equation) const {
        if (equation.op == BlendOp::min) return Colors::least(source, target);
        if (equation.op == BlendOp::max) return Colors::most(source, target);
        const bool complementary =
            equation.source > BlendFactor::one && (int(equation.source) ^ 1) == int(equation.target);
        if (equation.op == BlendOp::add && complementary) return Colors::mix(source, target, factor(equation.source));
        const Color new_part = scale(source, equation.source), old_part = scale(target, equation.target);
        if (equation.op == BlendOp::add) return Colors::add(new_part, old_part);
        return equation.op == BlendOp::subtract ? Colors::subtract(new_part, old_part)
                                                : Colors::subtract(old_part, new_part);
    }

    Color scale(const Color& color, BlendFactor by) const {
        if (by == BlendFactor::zero) return Colors::zero();
        return by == BlendFactor::one ? color : Colors::multiply(color, factor(by));
    }

    Color factor(BlendFactor which) const {
        if (int(which) % 2 == 1) return Colors::complement(factor(BlendFactor(int(which) - 1)));
        switch (which) {
            case BlendFactor::source_color: return source;
            case BlendFactor::source_alpha: return Colors::alpha(source);
            case BlendFactor::second_color: return second;
            case BlendFactor::second_alpha: return Colors::alpha(second);
            case BlendFactor::target_color: return target;
            case BlendFactor::target_alpha: return Colors::alpha(target);
            case BlendFactor::constant_color: return constant;
            case BlendFactor::constant_alpha: return Colors::alpha(constant);
            case BlendFactor::source_alpha_saturate:
                return Colors::with_alpha(Colors::alpha(Colors::least(source, Colors::complement(target))),
                                          factor(BlendFactor::one));
            default: return Colors::zero();
        }
    }

    Color source, second, target, constant;
};

}  // namespace

Vec4 emit_blend(const BlendMode& mode, const BlendOperands<Vec4>& in) {
    return Blender<FloatColors>{in.source, in.second, in.target, in.constant}.blend(mode);
}

U32 emit_blend(const BlendMode& mode, const BlendOperands<U32>& in) {
    return Blender<ByteColors>{in.source, in.second, in.target, in.constant}.blend(mode);
}

}  // namespace rastrum::stages
