// TIFF 6.0's separated images (section 16), through libtiff.
#include "toolkit/output/tiff_writer.h"

#include <tiffio.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/workers.h"
#include "rastrum/color_models.h"
#include "toolkit/support/check.h"

namespace rastrum::output {
namespace {

using Inks = std::array<uint8_t, 4>;

class InkSeparator {
public:
    explicit InkSeparator(const PrintSettings& print) {
        if (print.profile) conversion_.emplace(IccProfile::srgb(), *print.profile, print.intent);
    }

    // A run of one colour, such as the background, is converted once.
    void separate(std::span<const Rgba8> pixels, Inks* inks) const {
        const auto starts_run = [&](size_t i) { return i == 0 || pixels[i] != pixels[i - 1]; };
        std::vector<double> colors;
        for (size_t i = 0; i < pixels.size(); ++i)
            if (starts_run(i))
                colors.insert(colors.end(), {pixels[i].r / 255., pixels[i].g / 255., pixels[i].b / 255.});
        const std::vector<double> shares = conversion_ ? (*conversion_)(colors) : ideal_inks(colors);
        for (size_t i = 0, next = 0; i < pixels.size(); ++i) {
            if (starts_run(i))
                for (uint8_t& ink : inks[i]) ink = uint8_t(std::lround(shares[next++] * 255));
            else
                inks[i] = inks[i - 1];
        }
    }

private:
    static std::vector<double> ideal_inks(std::span<const double> colors) {
        std::vector<double> shares;
        for (size_t i = 0; i < colors.size(); i += 3) {
            const Cmyk ink = to_cmyk({colors[i], colors[i + 1], colors[i + 2]});
            shares.insert(shares.end(), {ink.c, ink.m, ink.y, ink.k});
        }
        return shares;
    }

    std::optional<IccConversion> conversion_;
};

// libtiff seeks as it writes, which a pipe cannot.
class TiffInMemory {
public:
    TiffInMemory() {
        const auto read = [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; };
        const auto close = [](thandle_t) { return 0; };
        const auto size = [](thandle_t self) -> toff_t { return static_cast<TiffInMemory*>(self)->bytes_.size(); };
        tiff_.reset(TIFFClientOpen("picture", "wl", this, read, write, seek, close, size, nullptr, nullptr));
        check(tiff_ != nullptr);
    }

    template <class... Values>
    void set(uint32_t tag, Values... values) {
        check(TIFFSetField(tiff_.get(), tag, values...) == 1);
    }

    Bytes finish(Grid<Inks>& inks) {
        for (int y = 0; y < inks.height(); ++y) check(TIFFWriteScanline(tiff_.get(), &inks(0, y), y, 0) == 1);
        check(TIFFFlush(tiff_.get()) == 1);
        tiff_.reset();
        return std::move(bytes_);
    }

private:
    static void check(bool succeeded) {
        if (!succeeded) detail::fail({"cannot make a TIFF"});
    }

    static tmsize_t write(thandle_t handle, void* data, tmsize_t size) {
        auto& self = *static_cast<TiffInMemory*>(handle);
        self.bytes_.resize(std::max(self.bytes_.size(), self.position_ + size));
        std::memcpy(self.bytes_.data() + self.position_, data, size);
        self.position_ += size;
        return size;
    }

    static toff_t seek(thandle_t handle, toff_t offset, int origin) {
        auto& self = *static_cast<TiffInMemory*>(handle);
        return self.position_ = offset + (origin == SEEK_SET   ? 0
                                          : origin == SEEK_CUR ? self.position_
                                                               : self.bytes_.size());
    }

    Bytes bytes_;
    size_t position_ = 0;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace

Bytes make_cmyk_tiff(const Image& image, const PrintSettings& print, int threads) {
    const InkSeparator separator(print);
    Grid<Inks> inks(image.width(), image.height());
    parallel_for(image.height(), threads, [&](size_t y, int /*thread*/) {
        separator.separate(image.values().subspan(y * image.width(), image.width()), &inks(0, int(y)));
    });

    TiffInMemory tiff;
    tiff.set(TIFFTAG_IMAGEWIDTH, image.width());
    tiff.set(TIFFTAG_IMAGELENGTH, image.height());
    tiff.set(TIFFTAG_SAMPLESPERPIXEL, 4);
    tiff.set(TIFFTAG_BITSPERSAMPLE, 8);
    tiff.set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    tiff.set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_SEPARATED);
    tiff.set(TIFFTAG_INKSET, INKSET_CMYK);
    tiff.set(TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    tiff.set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    tiff.set(TIFFTAG_ROWSPERSTRIP, 64);
    tiff.set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    tiff.set(TIFFTAG_XRESOLUTION, print.dots_per_inch);
    tiff.set(TIFFTAG_YRESOLUTION, print.dots_per_inch);
    if (print.profile)
        tiff.set(TIFFTAG_ICCPROFILE, uint32_t(print.profile->bytes().size()), print.profile->bytes().data());
    return tiff.finish(inks);
}

}  // namespace rastrum::output
