#include "rastrum/icc.h"

#include <lcms2.h>

#include <algorithm>

#include "rastrum/error.h"
#include "toolkit/support/check.h"
#include "toolkit/support/file.h"

namespace rastrum {
namespace {

using OpenProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

OpenProfile open_profile(std::span<const uint8_t> bytes) {
    OpenProfile profile(bytes.empty() ? nullptr : cmsOpenProfileFromMem(bytes.data(), cmsUInt32Number(bytes.size())),
                        cmsCloseProfile);
    if (!profile) detail::fail({"the data is not an ICC profile, or is damaged"});
    return profile;
}

cmsUInt32Number format_of(int channels) {
    return channels == 1 ? TYPE_GRAY_DBL : channels == 3 ? TYPE_RGB_DBL : TYPE_CMYK_DBL;
}

// Little CMS counts ink in percent.
double full_scale(int channels) { return channels == 4 ? 100 : 1; }

}  // namespace

IccProfile::IccProfile(std::vector<uint8_t> bytes) : bytes_(std::move(bytes)) {
    switch (cmsGetColorSpace(open_profile(bytes_).get())) {
        case cmsSigGrayData: channels_ = 1; break;
        case cmsSigRgbData: channels_ = 3; break;
        case cmsSigCmykData: channels_ = 4; break;
        default: detail::fail({"the ICC profile is not for grey, RGB or CMYK"});
    }
}

IccProfile IccProfile::load(const std::string& file) {
    std::vector<uint8_t> bytes = detail::read_file(file);
    try {
        return IccProfile(std::move(bytes));
    } catch (const Error& error) {
        detail::fail({file, ": ", error.what()});
    }
}

IccProfile IccProfile::srgb() {
    const OpenProfile profile(cmsCreate_sRGBProfile(), cmsCloseProfile);
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    std::vector<uint8_t> bytes(size);
    cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
    // The header's time of creation is fixed, so that files which embed the profile are the same from run to run.
    constexpr std::array<uint8_t, 12> kNewYear2000{0x07, 0xD0, 0, 1, 0, 1};
    if (size >= sizeof(cmsICCHeader))
        std::copy(kNewYear2000.begin(), kNewYear2000.end(), &bytes[offsetof(cmsICCHeader, date)]);
    return IccProfile(std::move(bytes));
}

IccConversion::IccConversion(const IccProfile& from, const IccProfile& to, RenderingIntent intent)
    : from_channels_(from.channels()), to_channels_(to.channels()) {
    cmsHTRANSFORM transform =
        cmsCreateTransform(open_profile(from.bytes()).get(), format_of(from_channels_), open_profile(to.bytes()).get(),
                           format_of(to_channels_), cmsUInt32Number(intent), cmsFLAGS_NOCACHE);
    if (!transform) detail::fail({"the ICC profiles lack the tables to convert from the first to the second"});
    transform_.reset(transform, cmsDeleteTransform);
}

std::vector<double> IccConversion::operator()(std::span<const double> colors) const {
    if (colors.size() % from_channels_ != 0)
        detail::fail({colors.size(), " values are not whole colours of ", from_channels_, " channels"});
    detail::check_all_finite(colors, "a colour's channel");
    const size_t count = colors.size() / from_channels_;
    detail::check_range(double(count), 0, 1 << 26, "the number of colours in one call");
    std::vector<double> input(colors.begin(), colors.end()), output(count * to_channels_);
    for (double& value : input) value *= full_scale(from_channels_);
    cmsDoTransform(transform_.get(), input.data(), output.data(), cmsUInt32Number(count));
    for (double& value : output) value = std::clamp(value / full_scale(to_channels_), 0.0, 1.0);
    return output;
}

}  // namespace rastrum
