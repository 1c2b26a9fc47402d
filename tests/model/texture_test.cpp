#include "model/support.h"
#include "support/shell.h"

namespace rastrum::test {
namespace {

using Pictures = Files;

// An uncompressed OpenEXR file of one pixel.
std::string exr_of(Float3 color) {
    using namespace std::string_literals;
    const auto attribute = [](const std::string& name, const std::string& type, const std::string& value) {
        return name + '\0' + type + '\0' + bytes_of(int(value.size())) + value;
    };
    const std::string channel = '\0' + bytes_of(2, 0, 1, 1), window = bytes_of(5, 7, 5, 7);
    const std::string header =
        bytes_of(20000630, 2) + attribute("channels", "chlist", 'B' + channel + 'G' + channel + 'R' + channel + '\0') +
        attribute("compression", "compression", "\0"s) + attribute("dataWindow", "box2i", window) +
        attribute("displayWindow", "box2i", window) + attribute("lineOrder", "lineOrder", "\0"s) + '\0';
    return header + bytes_of(uint64_t{header.size() + 8}, 7, 12, color.b, color.g, color.r);
}

TEST_F(Pictures, EightBitFormatsComeUprightAndWhole) {
    Image image(16, 16, {200, 100, 0, 255});
    image(15, 0) = {0, 50, 250, 255};
    const std::vector<uint8_t> png = encode_png(image);
    const std::string script =
        "import sys, PIL.Image as I\nfor e in sys.argv[2:]: "
        "I.open(sys.argv[1]).convert('RGB').save(sys.argv[1] + e, lossless=True)";
    const std::string file = write("a.png", std::string(png.begin(), png.end()));
    ASSERT_EQ(run_command(RASTRUM_PYTHON " -c " + in_quotes(script) + ' ' + in_quotes(file) +
                          " .tga .bmp .gif .ppm .tif .webp")
                  .status,
              0);
    for (const char* ending : {"", ".tga", ".bmp", ".gif", ".ppm", ".tif", ".webp"}) {
        EXPECT_TRUE(std::get<Image>(load_texture(file + ending)->texels) == image) << ending;
        const std::string bytes = bytes_in(file + ending);
        EXPECT_REFUSED("cut: ", load_texture(write("cut", bytes.substr(0, bytes.size() * 2 / 3)))) << ending;
    }
}

TEST_F(Pictures, AJbigTiffIsRefused) {
    // Width, height, compression, the strip's offset and its length, each as one 32-bit value.
    std::string file = bytes_of('I', 'I', uint16_t{42}, 8, uint16_t{5});
    for (const auto& [tag, value] : {std::pair{256, 1}, {257, 1}, {259, 34661}, {273, 8}, {279, 1}})
        file += bytes_of(uint16_t(tag), uint16_t{4}, 1, value);
    EXPECT_REFUSED("a.tif: the TIFF is compressed with JBIG", load_texture(write("a.tif", file + bytes_of(0))));
}

TEST_F(Pictures, LightKeepsItsRangeAndIsFinite) {
    const auto texel = [&](const std::string& bytes) {
        return std::get<FloatImage>(load_texture(write("sky", bytes))->texels)(0, 0);
    };
    EXPECT_EQ(texel("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x8A"), Float4(512, 256, 128, 1));
    EXPECT_EQ(texel(exr_of({1e5, 0.25, NAN})), Float4(1e5, 0.25, 0, 1));
}

TEST_F(Pictures, DamageIsNamed) {
    EXPECT_REFUSED("a.png: it is empty", load_texture(write("a.png", "")));
    EXPECT_REFUSED("a.png: it is not PNG, JPEG", load_texture(write("a.png", "words")));
    EXPECT_REFUSED("the limit is", load_texture(write("a.ppm", "P6 30000 30000 255 ")));
    EXPECT_REFUSED("a.exr: it is damaged", load_texture(write("a.exr", exr_of({}).substr(0, 100))));
}

}  // namespace
}  // namespace rastrum::test
