// Each file is read back with its format's own library.
#include <png.h>
#include <tiffio.h>
#include <tinyexr.h>

#include <cstring>

#include "output/support.h"
#include "toolkit/output/png_writer.h"

namespace rastrum::test {
namespace {

using output::Bytes;

constexpr float kNothing = std::numeric_limits<float>::infinity();

std::string text_of(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }

// A 16-bit file with no gamma is linear to libpng, so its values come back as they are.
std::vector<uint16_t> png_values(const Bytes& file, int format) {
    png_image png{.version = PNG_IMAGE_VERSION};
    EXPECT_TRUE(png_image_begin_read_from_memory(&png, file.data(), file.size()));
    EXPECT_EQ(int(png.format), format);
    std::vector<uint16_t> values(PNG_IMAGE_SIZE(png) / 2);
    EXPECT_TRUE(png_image_finish_read(&png, nullptr, values.data(), 0, nullptr));
    return values;
}

template <class Value>
std::map<std::string, std::vector<Value>> exr_channels(const Bytes& file) {
    EXRVersion version{};
    EXRHeader header{};
    EXRImage image{};
    EXPECT_EQ(ParseEXRVersionFromMemory(&version, file.data(), file.size()), 0);
    EXPECT_EQ(ParseEXRHeaderFromMemory(&header, &version, file.data(), file.size(), nullptr), 0);
    std::replace(header.requested_pixel_types, header.requested_pixel_types + header.num_channels,
                 TINYEXR_PIXELTYPE_HALF, TINYEXR_PIXELTYPE_FLOAT);
    EXPECT_EQ(LoadEXRImageFromMemory(&image, &header, file.data(), file.size(), nullptr), 0);
    std::map<std::string, std::vector<Value>> channels;
    for (int i = 0; i < image.num_channels; ++i) {
        const auto* values = reinterpret_cast<const Value*>(image.images[i]);
        channels[header.channels[i].name].assign(values, values + image.width * image.height);
    }
    FreeEXRImage(&image);
    FreeEXRHeader(&header);
    return channels;
}

TEST(Png, HoldsNoiseOfAnySizeWhateverTheThreads) {
    Dice dice(2);
    for (const glm::ivec2 size : {glm::ivec2(1, 1), {1, 700}, {32768, 9}, {333, 500}}) {
        Image image(size.x, size.y);
        for (Rgba8& pixel : image.values()) pixel = std::bit_cast<Rgba8>(uint32_t(dice.between(0, 0x1p32)));
        const auto file = [&](int threads) {
            return output::make_png({size.x, size.y, 4}, threads,
                                    [&](int y, uint8_t* row) { std::memcpy(row, &image(0, y), size.x * 4); });
        };
        EXPECT_TRUE(decode_image(file(1)) == image);
        EXPECT_TRUE(file(1) == file(3));
    }
}

TEST(Png, IsThePictureWithAlphaOnlyIfItHasAny) {
    Darkroom room(301, 200);
    Dice dice(3);
    for (Float4& light : room.result.color.values()) light = Float4(dice.point<3>(0, 1), 1) * float(dice.uniform());
    constexpr size_t kColorTypeAt = 25;
    for (const int levels : {0, 4}) {
        for (const bool transparent : {false, true}) {
            room.output().levels = levels;
            room.scene.settings.transparent = transparent;
            const Bytes file = room.file(FileFormat::png);
            EXPECT_EQ(file[kColorTypeAt], transparent ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB);
            EXPECT_TRUE(decode_image(file) == room.picture());
        }
    }
}

TEST(Png, StatesItsGamma) {
    Darkroom room(1, 1, {0.2, 0.2, 0.2, 1});
    room.output().gamma = 1;
    EXPECT_EQ(room.picture()(0, 0).r, 51);
    EXPECT_NEAR(decode_image(room.file(FileFormat::png))(0, 0).r, 123, 1);
}

TEST(Jpeg, HoldsThePictureButNoAlpha) {
    Darkroom room(16, 16, {1, 0, 0, 1});
    EXPECT_NEAR(decode_image(room.file(FileFormat::jpeg))(8, 8).r, 255, 2);
    room.scene.settings.transparent = true;
    EXPECT_REFUSED("JPEG has no alpha", room.file(FileFormat::jpeg));
}

TEST(Exr, HoldsExposedLightOverTheBackdrop) {
    Darkroom room(2, 1, {10, 0.25, 1e9, 1});
    room.result.color(1, 0) = {0.125, 0, 0, 0.5};
    room.output() = {.exposure = 1, .tone_map = ToneMap::aces};
    room.scene.backdrop = Backdrop{};
    auto channels = exr_channels<float>(room.file(FileFormat::exr));
    EXPECT_EQ(channels["R"], (std::vector<float>{20, 0.75}));
    EXPECT_EQ(channels["B"], (std::vector<float>{65504, 0.5}));
    room.scene.settings.transparent = true;
    channels = exr_channels<float>(room.file(FileFormat::exr));
    EXPECT_EQ(channels["R"], (std::vector<float>{20, 0.25}));
    EXPECT_EQ(channels["A"], (std::vector<float>{1, 0.5}));
}

struct TiffRow {
    Bytes inks;
    uint32_t profile_size = 0;
};

TiffRow read_tiff(const Bytes& file) {
    const ScratchFile scratch(".tif", text_of(file));
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(scratch.name.c_str(), "r"), TIFFClose);
    uint16_t photometric = 0;
    TIFFGetField(tiff.get(), TIFFTAG_PHOTOMETRIC, &photometric);
    EXPECT_EQ(photometric, PHOTOMETRIC_SEPARATED);
    TiffRow row{Bytes(TIFFScanlineSize(tiff.get()))};
    void* profile = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &row.profile_size, &profile);
    EXPECT_EQ(TIFFReadScanline(tiff.get(), row.inks.data(), 0), 1);
    return row;
}

TEST(Tiff, SeparatesIntoIdealInks) {
    Darkroom room(3, 1, {1, 0, 0, 1});
    room.result.color(2, 0) = Float4(0);
    EXPECT_EQ(read_tiff(room.file(FileFormat::tiff)).inks, (Bytes{0, 255, 255, 0, 0, 255, 255, 0, 0, 0, 0, 255}));
}

TEST(Tiff, SeparatesForAPressAndEmbedsItsProfile) {
    const Rgba8 color{150, 110, 90, 255};
    Darkroom room(1, 1, linear_color(color));
    const IccProfile press = IccProfile::load(RASTRUM_CMYK_PROFILE);
    room.files.print = {press, RenderingIntent::relative_colorimetric};
    const TiffRow row = read_tiff(room.file(FileFormat::tiff));
    EXPECT_EQ(row.profile_size, press.bytes().size());
    const std::vector<double> printed = IccConversion(press, IccProfile::srgb())(
        std::array{row.inks[0] / 255.0, row.inks[1] / 255.0, row.inks[2] / 255.0, row.inks[3] / 255.0});
    EXPECT_LT(glm::distance(Vec3(printed[0], printed[1], printed[2]), Color::from_rgba8(color).rgb()), 0.02);
}

TEST(Depth, KeepsEveryBitOrStatesItsScale) {
    Darkroom room(3, 1);
    EXPECT_REFUSED("set RenderSettings::depth", room.file(FileFormat::exr, Content::depth));
    const std::vector<float> depths{1.2345678F, 5, kNothing};
    std::copy(depths.begin(), depths.end(), room.result.depth.emplace(3, 1).values().begin());
    EXPECT_EQ(exr_channels<float>(room.file(FileFormat::exr, Content::depth))["Z"], depths);

    const Bytes png = room.file(FileFormat::png, Content::depth);
    EXPECT_EQ(png_values(png, PNG_FORMAT_LINEAR_Y), (std::vector<uint16_t>{16181, 65535, 0}));
    EXPECT_NE(text_of(png).find(std::string("depth_scale") + '\0' + "13107"), std::string::npos);
    room.files.depth_scale = 1000;
    EXPECT_EQ(png_values(room.file(FileFormat::png, Content::depth), PNG_FORMAT_LINEAR_Y),
              (std::vector<uint16_t>{1235, 5000, 0}));
    room.files.depth_scale = 20000;
    EXPECT_REFUSED("past a PNG's 65535", room.file(FileFormat::png, Content::depth));
    EXPECT_REFUSED("JPEG cannot keep the values", room.file(FileFormat::jpeg, Content::depth));
}

TEST(Normals, AreStoredAsDocumented) {
    Darkroom room(2, 1);
    room.result.normals.emplace(2, 1, Float3(0))(0, 0) = {0, -0.6F, 0.8F};
    EXPECT_EQ(png_values(room.file(FileFormat::png, Content::normals), PNG_FORMAT_LINEAR_RGB),
              (std::vector<uint16_t>{32768, 13107, 58982, 0, 0, 0}));
    EXPECT_EQ(exr_channels<float>(room.file(FileFormat::exr, Content::normals))["G"], (std::vector<float>{-0.6F, 0}));

    const std::string npy = text_of(room.file(FileFormat::npy, Content::normals));
    EXPECT_TRUE(npy.starts_with(std::string("\x93NUMPY\x01\0\x76\0", 10) +
                                "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2, 3)} "));
    EXPECT_EQ(npy.substr(127),
              '\n' + std::string(reinterpret_cast<const char*>(room.result.normals->values().data()), 24));
}

TEST(ObjectIds, AreExactAndNamed) {
    Darkroom room(1, 1);
    room.result.object_ids.emplace(1, 1, 0x030201);
    EXPECT_EQ(decode_image(room.file(FileFormat::png, Content::object_ids))(0, 0), (Rgba8{1, 2, 3, 255}));
    room.result.object_ids.emplace(1, 1, 0xFFFFFFFE);
    EXPECT_EQ(exr_channels<uint32_t>(room.file(FileFormat::exr, Content::object_ids))["id"][0], 0xFFFFFFFE);
    EXPECT_REFUSED("write EXR or NPY", room.file(FileFormat::png, Content::object_ids));

    room.scene.nodes[0].name = "\"é\"\n\xFF";
    EXPECT_EQ(text_of(room.file(FileFormat::json, Content::object_names)),
              "{\n  \"1\": \"\\u0022é\\u0022\\u000a\uFFFD\"\n}\n");
}

}  // namespace
}  // namespace rastrum::test
