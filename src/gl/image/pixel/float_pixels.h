#pragma once

#include <array>
#include <memory>
#include <span>
#include <type_traits>

#include "engine/convert.h"

namespace rastrum::gl {

using FloatColor = std::array<float, 4>;

// A few rows of any format, held as floats to compute with. `Value` is float or FloatColor.
template <class Value>
class FloatPixels {
public:
    FloatPixels(int width, int height)
        : width_(width), height_(height), values_(std::make_unique_for_overwrite<Value[]>(size_t(width) * height)) {}

    std::span<Value> values() const { return {values_.get(), size_t(width_) * height_}; }
    void load(const engine::PixelRows& source) const { engine::convert_pixels(source, rows(), width_, height_); }
    void store(const engine::PixelRows& target) const { engine::convert_pixels(rows(), target, width_, height_); }

private:
    engine::PixelRows rows() const {
        return {reinterpret_cast<std::byte*>(values_.get()), ptrdiff_t(width_ * sizeof(Value)),
                array_format(ChannelType::floating, 32, std::is_same_v<Value, float> ? 1 : 4)};
    }

    int width_, height_;
    std::unique_ptr<Value[]> values_;
};

}  // namespace rastrum::gl
