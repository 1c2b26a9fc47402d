// OpenEXR through tinyexr, which loads in a tenth of a millisecond.
#include "toolkit/output/exr_writer.h"

#include <tinyexr.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "toolkit/support/check.h"

namespace rastrum::output {
namespace {

std::vector<uint32_t> exr_plane(const ExrChannel& channel, size_t count) {
    std::vector<uint32_t> plane(count);
    for (size_t i = 0; i < count; ++i)
        std::memcpy(&plane[i], static_cast<const std::byte*>(channel.first) + i * channel.stride, sizeof plane[i]);
    return plane;
}

Bytes saved_exr(const EXRImage& image, const EXRHeader& header) {
    unsigned char* bytes = nullptr;
    const char* problem = nullptr;
    const size_t size = SaveEXRImageToMemory(&image, &header, &bytes, &problem);
    const std::unique_ptr<unsigned char, decltype(&std::free)> owned_bytes(bytes, std::free);
    const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> owned_problem(problem, FreeEXRErrorMessage);
    if (size == 0) detail::fail({"cannot make an EXR: ", problem ? problem : "compression failed"});
    return {bytes, bytes + size};
}

}  // namespace

Bytes make_exr(int width, int height, std::vector<ExrChannel> channels) {
    // The format keeps channels in the order of their names.
    std::sort(channels.begin(), channels.end(), [](auto& a, auto& b) { return std::strcmp(a.name, b.name) < 0; });
    std::vector<std::vector<uint32_t>> planes;
    std::vector<unsigned char*> starts;
    std::vector<EXRChannelInfo> names(channels.size());
    std::vector<int> given_types, stored_types;
    for (const ExrChannel& channel : channels) {
        std::strncpy(names[planes.size()].name, channel.name, sizeof names[0].name - 1);
        planes.push_back(exr_plane(channel, size_t(width) * height));
        starts.push_back(reinterpret_cast<unsigned char*>(planes.back().data()));
        given_types.push_back(channel.type == ExrType::whole ? TINYEXR_PIXELTYPE_UINT : TINYEXR_PIXELTYPE_FLOAT);
        stored_types.push_back(channel.type == ExrType::half ? TINYEXR_PIXELTYPE_HALF : given_types.back());
    }

    EXRImage image{.images = starts.data(), .width = width, .height = height, .num_channels = int(channels.size())};
    const EXRHeader header{.channels = names.data(),
                           .pixel_types = given_types.data(),
                           .num_channels = image.num_channels,
                           .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP,
                           .requested_pixel_types = stored_types.data()};
    return saved_exr(image, header);
}

}  // namespace rastrum::output
