// Colour against Little CMS and closed forms; dithering; image files.
#include <lcms2.h>

#include "rastrum/color_models.h"
#include "rastrum/colorimetry.h"
#include "rastrum/dither.h"
#include "rastrum/icc.h"
#include "toolkit/support.h"

namespace rastrum::test {
namespace {

IccProfile profile_of(const Primaries& p, double gamma) {
    const cmsCIExyY white{p.white.x, p.white.y, 1};
    const cmsCIExyYTRIPLE corners{{p.red.x, p.red.y, 1}, {p.green.x, p.green.y, 1}, {p.blue.x, p.blue.y, 1}};
    cmsToneCurve* curve = cmsBuildGamma(nullptr, gamma);
    cmsHPROFILE profile = cmsCreateRGBProfile(&white, &corners, std::array{curve, curve, curve}.data());
    std::vector<uint8_t> bytes(4096);
    auto size = cmsUInt32Number(bytes.size());
    cmsSaveProfileToMem(profile, bytes.data(), &size);
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return IccProfile(bytes);
}

TEST(Colorimetry, ConversionsBetweenPrimariesMatchLittleCms) {
    for (const Primaries& wide :
         {Primaries::display_p3(), Primaries::adobe_rgb(), Primaries::rec2020(), Primaries::prophoto()}) {
        const IccConversion reference(IccProfile::srgb(), profile_of(wide, 2.2));
        for (const Vec3 rgb : Dice(1).points<3>(200, 0, 1)) {
            const Vec3 ours = rgb_conversion(Primaries::srgb(), wide) * Transfer::srgb().decode(rgb);
            const std::vector<double> theirs = reference(std::array{rgb.r, rgb.g, rgb.b});
            // Profiles hold their numbers to 16 bits.
            ASSERT_LT(glm::distance(ours, Transfer::gamma(2.2).decode(Vec3(theirs[0], theirs[1], theirs[2]))), 1e-4);
        }
    }
}

TEST(Colorimetry, LabAndItsDifferencesMatchLittleCms) {
    Dice dice(2);
    cmsCIELab previous{50, 0, 0};
    for (int i = 0; i < 3000; ++i) {
        const Color color = Color::from_rgb(dice.point<3>(0, i % 2 == 0 ? 1 : 0.1));
        const Xyz xyz = to_xyz(color);
        const cmsCIEXYZ same{xyz.x, xyz.y, xyz.z};
        cmsCIELab theirs{};
        cmsXYZ2Lab(cmsD50_XYZ(), &theirs, &same);
        const Lab ours = to_lab(xyz, kWhiteD50), other{previous.L, previous.a, previous.b};
        ASSERT_LT(delta_e_1976(ours, {theirs.L, theirs.a, theirs.b}), 1e-9) << i;
        ASSERT_NEAR(delta_e_1976(ours, other), cmsDeltaE(&theirs, &previous), 1e-9) << i;
        ASSERT_NEAR(delta_e_2000(ours, other), cmsCIE2000DeltaE(&theirs, &previous, 1, 1, 1), 1e-3) << i;
        ASSERT_LT(glm::distance(to_color(to_xyz(ours, kWhiteD50)).rgb(), color.rgb()), 1e-7) << i;
        previous = theirs;
    }
}

TEST(Colorimetry, GamutsAndChromaticities) {
    const Primaries srgb = Primaries::srgb();
    EXPECT_LT(glm::distance(chromaticity(to_xyz(Color{0, 0.5, 0})), srgb.green), 1e-12);
    EXPECT_NEAR(to_xyz(Color{0, 1, 0}).y, 0.7152, 1e-4);
    EXPECT_TRUE(srgb.in_gamut(srgb.red));
    EXPECT_FALSE(srgb.in_gamut(Primaries::display_p3().green));
    EXPECT_TRUE(srgb.in_gamut(to_xyz(kWhite)));
    EXPECT_FALSE(srgb.in_gamut(to_xyz(srgb.blue, 0.5)));
    EXPECT_REFUSED("one line", Primaries{{0.1, 0.1}, {0.2, 0.2}, {0.3, 0.3}, kWhiteD65}.xyz_from_rgb());
    EXPECT_REFUSED("not an ICC profile", IccProfile(std::vector<uint8_t>(200)));
}

TEST(ColorModels, KnownValuesAndRoundTrips) {
    const Color steel{0.2, 0.4, 0.8};
    const auto expect_near = [](Vec3 a, Vec3 b) { EXPECT_LT(glm::distance(a, b), 1e-12); };
    expect_near({to_hsv(steel).hue, to_hsv(steel).saturation, to_hsv(steel).value}, {220, 0.75, 0.8});
    expect_near({to_hls(steel).hue, to_hls(steel).lightness, to_hls(steel).saturation}, {220, 0.5, 0.6});
    expect_near({to_cmyk(steel).c, to_cmyk(steel).m, to_cmyk(steel).k}, {0.75, 0.5, 0.2});
    expect_near({to_yuv({1, 0, 0}).y, to_yuv({0, 0, 1}).u, to_yuv({1, 0, 0}).v}, {0.299, 0.5, 0.5});
    std::vector<Vec3> colors = Dice(3).points<3>(300, 0, 1);
    colors.insert(colors.end(), {Vec3(0), Vec3(0.5), Vec3(1)});
    for (const Vec3 rgb : colors) {
        const Color c = Color::from_rgb(rgb);
        for (const Color& back :
             {to_color(to_hsv(c)), to_color(to_hls(c)), to_color(to_cmy(c)), to_color(to_cmyk(c, 0.6)),
              to_color(to_cmyk(c)), to_color(to_yuv(c, YuvMatrix::bt709), YuvMatrix::bt709)})
            expect_near(back.rgb(), rgb);
    }
    EXPECT_REFUSED("NaN", to_hsv({kNan, 0, 0}));
}

TEST(Color, IsParsedAsPeopleTypeIt) {
    EXPECT_EQ(Color::parse(" #F80\r\n").to_rgba8(), (Rgba8{255, 136, 0, 255}));
    EXPECT_EQ(Color::parse("#01020380").to_rgba8(), (Rgba8{1, 2, 3, 128}));
    EXPECT_EQ(Color::parse("Navy").to_rgba8(), (Rgba8{0, 0, 128, 255}));
    for (const char* text : {"", " ", "#12", "#ggg", "123456"}) EXPECT_REFUSED("is not a colour", Color::parse(text));
}

Vec3 mean_light(const Image& image) {
    Vec3 sum(0);
    for (const Rgba8 pixel : image.values()) sum += Transfer::srgb().decode(Color::from_rgba8(pixel).rgb());
    return sum / double(image.values().size());
}

TEST(Dither, EveryMethodKeepsTheLight) {
    const Palette greys{{0, 0, 0, 255}, {255, 255, 255, 255}, {90, 90, 90, 255}, {170, 170, 170, 255}};
    for (int method = int(DitherMethod::ordered); method <= int(DitherMethod::stucki); ++method) {
        const DitherStyle style{DitherMethod(method)};
        for (const Rgba8 color :
             {Rgba8{0, 0, 0, 255}, {60, 128, 230, 255}, {200, 200, 30, 255}, {255, 255, 255, 255}}) {
            const Image flat(96, 96, color);
            const Vec3 light = Transfer::srgb().decode(Color::from_rgba8(color).rgb());
            for (const int levels : {2, 5})
                EXPECT_LT(glm::distance(mean_light(dither_to_levels(flat, levels, style)), light), 0.02) << method;
            for (const Palette& palette : {black_and_white(), greys})
                EXPECT_NEAR(mean_light(apply_palette(dither_to_palette(flat, palette, style), palette)).g,
                            to_xyz(Color::from_rgba8(color)).y, 0.012)
                    << method;
        }
    }
}

TEST(Dither, OrderedHalfToneIsAChequerboard) {
    const DitherStyle style{DitherMethod::ordered, false};
    const Grid<uint8_t> bits = dither_to_palette(Image(8, 8, {128, 128, 128, 255}), black_and_white(), style);
    for (int i = 0; i < 64; ++i) ASSERT_EQ(bits(i % 8, i / 8), (i + i / 8 + 1) % 2) << i;
    EXPECT_REFUSED("power of 2", dither_to_levels(Image(1, 1), 2, {.method = DitherMethod::ordered, .matrix_size = 6}));
    EXPECT_REFUSED("palette is 0", dither_to_palette(Image(1, 1), {}));
}

Image gradient_image() {
    Image image(64, 48);
    for (int y = 0; y < 48; ++y)
        for (int x = 0; x < 64; ++x) image(x, y) = {uint8_t(4 * x), uint8_t(5 * y), 90, 255};
    return image;
}

TEST(Dither, MedianCutKeepsAFewColoursExactlyAndManyNearly) {
    const Image many = gradient_image(), few = dither_to_levels(many, 3);
    const Palette exact = median_cut(few, 256), near = median_cut(many, 32);
    EXPECT_TRUE(apply_palette(dither_to_palette(few, exact), exact) == few);
    EXPECT_EQ(near.size(), 32);
    EXPECT_LT(glm::distance(mean_light(apply_palette(dither_to_palette(many, near), near)), mean_light(many)), 0.02);
}

TEST(ImageFiles, RoundTripAndRefuseDamage) {
    Image image = gradient_image();
    const ScratchFile png(" é.PNG"), jpeg(".jpeg");
    write_image(jpeg.name, image);
    EXPECT_LT(glm::distance(mean_light(read_image(jpeg.name)), mean_light(image)), 0.01);
    image(3, 3) = {200, 100, 50, 7};
    write_image(png.name, image);
    EXPECT_TRUE(read_image(png.name) == image);
    EXPECT_EQ(decode_image(encode_jpeg(Image(8, 8)))(0, 0), kWhite.to_rgba8());
    for (const std::vector<uint8_t>& bytes : {encode_png(image), encode_jpeg(image)})
        for (size_t size = 0; size + 20 < bytes.size(); size += 7)
            EXPECT_THROW(decode_image({bytes.data(), size}), Error) << size;
    EXPECT_REFUSED("must end in", write_image("picture.bmp", image));
    EXPECT_REFUSED("cannot write /nowhere/a.png", write_image("/nowhere/a.png", image));
    EXPECT_REFUSED(".png: the image is empty", read_image(ScratchFile(".png", "").name));
}

}  // namespace
}  // namespace rastrum::test
