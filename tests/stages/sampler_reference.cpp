#include "stages/sampler_reference.h"

#include "engine/convert.h"

namespace rastrum::test {
namespace {

using stages::Filter;
using stages::MipFilter;
using stages::TextureShape;
using stages::Wrap;
using Index = std::array<int, 3>;

// Table 8.19.
Point face_coordinates(const Point& direction) {
    const auto [x, y, z] = direction;
    const std::array<Point, 6> table{{{-z, -y, x}, {z, -y, x}, {x, z, y}, {x, -z, y}, {x, -y, z}, {-x, -y, z}}};
    const auto [s, t, major] = table[cube_face_of(direction)];
    return {(s / std::abs(major) + 1) / 2, (t / std::abs(major) + 1) / 2, 0};
}

// Its inverse, for s and t from -1 to 1.
Point direction_on_face(int face, double s, double t) {
    return std::array<Point, 6>{{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}}[face];
}

int modulo(int a, int b) { return (a % b + b) % b; }

Color mixed(const Color& a, const Color& b, double t) {
    Color result;
    for (int c = 0; c < 4; ++c) result[c] = a[c] * (1 - t) + b[c] * t;
    return result;
}

class ReferenceLevel {
public:
    ReferenceLevel(const ReferenceTexture& texture, int level)
        : texture_(texture), mode_(texture.sampler.mode), first_image_(is_cube() ? level * 6 : level) {}

    Color filter(const Point& coordinates, double reference, Filter kind) const {
        const int face = is_cube() ? cube_face_of(coordinates) : 0;
        Point position = to_texels(coordinates);
        Index first{};
        Point weight{};
        if (is_array(texture_.shape)) first[2] = std::clamp(int(std::floor(coordinates[axes()] + 0.5)), 0, size(2) - 1);
        for (int i = 0; i < axes(); ++i) {
            position[i] += texture_.offset[i];
            if (mode_.wrap[i] == Wrap::clamp) position[i] = std::clamp<double>(position[i], 0, size(i));
            if (kind == Filter::linear) position[i] -= 0.5;
            first[i] = int(std::floor(position[i]));
            weight[i] = position[i] - first[i];
        }
        const auto blend = [&](const auto& self, Index index, int axis) -> Color {
            if (axis < 0) return compared(texel(face, index, kind), reference);
            const Color low = self(self, index, axis - 1);
            ++index[axis];
            return mixed(low, self(self, index, axis - 1), weight[axis]);
        };
        return blend(blend, first, kind == Filter::linear ? axes() - 1 : -1);
    }

    Point to_texels(const Point& coordinates) const {
        Point position = is_cube() ? face_coordinates(coordinates) : coordinates;
        for (int i = 0; i < 3; ++i)
            if (texture_.shape != TextureShape::rectangle || i == 2) position[i] *= i < axes() ? size(i) : 0;
        return position;
    }

private:
    bool is_cube() const { return texture_.shape == TextureShape::cube; }
    int axes() const { return dimensions(texture_.shape); }
    int border(int axis) const { return mode_.has_border && axis < axes(); }
    const engine::Image& image(int face) const { return *texture_.images[first_image_ + face]; }
    int size(int axis) const {
        return Index{image(0).width(), image(0).height(), image(0).layers()}[axis] - 2 * border(axis);
    }
    bool is_inside(const Index& index, int axis) const { return index[axis] >= 0 && index[axis] < size(axis); }

    Color stored(int face, const Index& index) const {
        const engine::PixelRows rows = image(face).rows(index[2] + border(2));
        return decode(rows.format, rows.at(index[0] + border(0), index[1] + border(1)));
    }

    int wrapped(int index, int axis, Filter kind) const {
        const int count = size(axis);
        if (mode_.wrap[axis] == Wrap::repeat) return modulo(index, count);
        if (mode_.wrap[axis] == Wrap::mirrored_repeat)
            return std::min(modulo(index, 2 * count), modulo(-1 - index, 2 * count));
        const bool to_edge =
            mode_.wrap[axis] == Wrap::clamp_to_edge || (mode_.wrap[axis] == Wrap::clamp && kind == Filter::nearest);
        return to_edge ? std::clamp(index, 0, count - 1) : std::clamp(index, -1, count);
    }

    Color texel(int face, Index index, Filter kind) const {
        if (is_cube() && mode_.seamless) return seamless_texel(face, index);
        for (int i = 0; i < axes(); ++i) {
            index[i] = wrapped(index[i], i, kind);
            if (is_inside(index, i) || mode_.has_border) continue;
            const engine::Texel color = engine::pack_texel(image(0).format(), texture_.sampler.border_color);
            return decode(image(0).format(), reinterpret_cast<const std::byte*>(color.data()));
        }
        return stored(face, index);
    }

    // A texel past a side is the one found just past that side.
    Color seamless_texel(int face, const Index& index) const {
        const int count = size(0), i = std::clamp(index[0], 0, count - 1), j = std::clamp(index[1], 0, count - 1);
        if (!is_inside(index, 0) && !is_inside(index, 1))
            return mixed(mixed(seamless_texel(face, {index[0], j}), seamless_texel(face, {i, index[1]}), 0.5),
                         stored(face, {i, j}), 1.0 / 3);
        const auto center = [&](int at) { return std::clamp((2.0 * at + 1) / count - 1, -1.00001, 1.00001); };
        const Point direction = direction_on_face(face, center(index[0]), center(index[1]));
        const Point position = to_texels(direction);
        return stored(cube_face_of(direction), {int(position[0]), int(position[1])});
    }

    Color compared(const Color& color, double reference) const {
        if (!mode_.compares) return color;
        if (image(0).format().type != ChannelType::floating) reference = std::clamp(reference, 0.0, 1.0);
        const int outcome = reference < color[0] ? 1 : reference == color[0] ? 2 : 4;
        return {(int(mode_.compare) & outcome) != 0 ? 1.0 : 0.0, 0, 0, 1};
    }

    const ReferenceTexture& texture_;
    const stages::SamplerMode& mode_;
    int first_image_;
};

Color filter_levels(const ReferenceTexture& texture, const Point& coordinates, double reference, double lod) {
    const stages::SamplerMode& mode = texture.sampler.mode;
    const int last = int(texture.images.size()) / (texture.shape == TextureShape::cube ? 6 : 1) - 1;
    const auto at = [&](double level, Filter kind) {
        return ReferenceLevel(texture, std::clamp(int(level), 0, last)).filter(coordinates, reference, kind);
    };
    const bool switches_late =
        mode.magnify == Filter::linear && mode.minify == Filter::nearest && mode.mip != MipFilter::none;
    if (lod <= (switches_late ? 0.5 : 0)) return at(0, mode.magnify);
    if (mode.mip == MipFilter::none) return at(0, mode.minify);
    if (mode.mip == MipFilter::nearest) return at(std::ceil(lod + 0.5) - 1, mode.minify);
    return mixed(at(lod, mode.minify), at(lod + 1, mode.minify), lod - std::floor(lod));
}

}  // namespace

int cube_face_of(const Point& direction) {
    int axis = 0;
    for (int i = 1; i < 3; ++i)
        if (std::abs(direction[i]) >= std::abs(direction[axis])) axis = i;
    return 2 * axis + (direction[axis] < 0);
}

Color ReferenceTexture::sample(const Point& coordinates, double reference, double lod) const {
    lod = std::clamp<double>(lod + sampler.lod_bias, sampler.min_lod, sampler.max_lod);
    const auto [red, green, blue, alpha] = filter_levels(*this, coordinates, reference, lod);
    Color result;
    for (int c = 0; c < 4; ++c) result[c] = std::array{red, green, blue, alpha, 0.0, 1.0}[int(sampler.mode.swizzle[c])];
    return result;
}

double ReferenceTexture::implicit_lod(const Point& here, const Point& right, const Point& above) const {
    const ReferenceLevel base(*this, 0);
    const auto distance = [&](const Point& other) {
        const Point a = base.to_texels(here), b = base.to_texels(other);
        return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    };
    return std::log2(std::max(distance(right), distance(above)));
}

}  // namespace rastrum::test
