#pragma once

#include "rastrum/render.h"
#include "toolkit/output/tone_kernel.h"

namespace rastrum::output {

// Turns a shot's results into pictures. Threads may share it.
class Developer {
public:
    Developer(const Shot& shot, double time);

    const Shot& shot() const { return shot_; }
    bool is_opaque() const { return backdrop_.top.a >= 1 && backdrop_.bottom.a >= 1; }

    Image picture(const FloatImage& light, double time, int threads) const;

    // With no layers and no palette, a row of the picture can be had without the rest.
    bool rows_stand_alone() const;
    void row(const FloatImage& light, int y, Rgba8* pixels) const { row_over(backdrop_of(y), light, y, pixels); }

    // Exposed, with the backdrop and the layers, and still linear and premultiplied.
    FloatImage linear_picture(const FloatImage& light, double time) const;

private:
    const OutputSettings& settings() const { return shot_.settings().output; }
    bool reduces_colors() const;
    Color backdrop_color(int y) const;
    RowBackdrop backdrop_of(int y) const;
    void row_over(const RowBackdrop& backdrop, const FloatImage& light, int y, Rgba8* pixels) const;
    Image backdrop_with_layers(double time) const;
    bool has_layers(bool behind) const;
    Image with_layers(const Image& under, bool behind, double time) const;
    Image with_few_colors(const Image& image) const;

    const Shot& shot_;
    Backdrop backdrop_;
    Transfer transfer_;
    ToneCurve curve_;
    Grid<float> thresholds_;  // as wide as the picture, and repeated down it
};

}  // namespace rastrum::output
