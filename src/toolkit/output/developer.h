#pragma once

#include "rastrum/render.h"
#include "toolkit/color/tone_kernel.h"

namespace rastrum::output {

// Turns a shot's result at one time into pictures. Threads may share it.
class Developer {
public:
    Developer(const Shot& shot, double time);
    // For another frame, with the same tables.
    Developer(const Developer& other, double time) : Developer(other) { set_time(time); }

    const Shot& shot() const { return shot_; }
    bool is_opaque() const { return backdrop_.top.a >= 1 && backdrop_.bottom.a >= 1; }

    Image picture(const FloatImage& light, int threads) const;

    // With no layers and no palette, a row of the picture can be had without the rest.
    bool rows_stand_alone() const;
    void row(const FloatImage& light, int y, Rgba8* pixels) const { row_over(backdrop_of(y), light, y, pixels); }

    // Exposed, with the backdrop and the layers, and still linear and premultiplied.
    FloatImage linear_picture(const FloatImage& light) const;

private:
    void set_time(double time);
    const OutputSettings& settings() const { return shot_.settings().output; }
    Color backdrop_color(int y) const;
    detail::RowBackdrop backdrop_of(int y) const;
    void row_over(const detail::RowBackdrop& backdrop, const FloatImage& light, int y, Rgba8* pixels) const;
    Image backdrop_with_layers() const;
    bool has_layers(bool behind) const;
    Image with_layers(const Image& under, bool behind) const;

    const Shot& shot_;
    double time_ = 0;
    Backdrop backdrop_;
    Transfer transfer_;
    detail::ToneCurve curve_;
    Grid<float> thresholds_;  // as wide as the picture, and repeated down it
};

}  // namespace rastrum::output
