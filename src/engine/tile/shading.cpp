#include "engine/tile/shading.h"

#include <cstring>

namespace rastrum::engine {
namespace {

constexpr uint32_t pack_pixel(int x, int y) { return uint32_t(x) | uint32_t(y) << 16; }

alignas(64) constexpr auto kPixelsOfBlock = make_table<kBlockPixels>([](int i) {
    return pack_pixel(x_in_block(i), y_in_block(i));
});

// The pixels of a fragment that have some samples but not all.
PixelMask partly_covered(const Fragment& fragment, SampleMasks every_sample) {
    return fragment.pixels & every_sample.without(fragment.samples).pixels_with_any();
}

}  // namespace

void Shading::shade(const Draw& draw, std::span<Fragment> fragments, RasterJob& job, TileSurfaces& surfaces) {
    const PixelStage& stage = *draw.pixel;
    const stages::FragmentArguments arguments{draw.fragment_resources, job.scene, &quads_, stage.alpha_reference};
    while (!fragments.empty()) {
        const std::span<Fragment> listed = list_quads(fragments, job);
        fragments = fragments.subspan(listed.size());
        stage.shade->run(&arguments, 4 * quad_count_);
        if (stage.kill_positions != 0) apply_kills(listed, stage.kill_positions);
        if (stage.tests_late) test_late(listed, job, stage.shader_writes_depth);
        for (int target = 0; target < kMaxColorTargets; ++target) {
            if (!stage.colors[target].enabled) continue;
            if (stage.colors[target].blend)
                blend(listed, target, stage, surfaces[target].write());
            else
                replace(listed, target, surfaces[target].write());
        }
    }
}

std::span<Fragment> Shading::list_quads(std::span<Fragment> fragments, const RasterJob& job) {
    constexpr uint32_t kGroup = ir::kLaneGroup / 4;
    const std::byte* vertices = job.scene + offsetof(stages::Triangle, vertices);
    const uint32_t tile_corner = pack_pixel(job.tile_x, job.tile_y);
    uint32_t count = 0, taken = 0;
    for (; taken < fragments.size() && count + kBlockQuads < stages::kListQuads; ++taken) {
        const Fragment fragment = fragments[taken];
        const QuadVector triangle = load_quad(reinterpret_cast<const uint32_t*>(vertices + fragment.triangle));
        const uint32_t corner =
            tile_corner + kBlockSize * pack_pixel(fragment.block % kBlocksPerRow, fragment.block / kBlocksPerRow);
        Placement placement;
#pragma GCC unroll 4
        for (int quad = 0; quad < kBlockQuads; ++quad) {
            store_quad(quads_.triangles[count].data(), triangle);
            store_quad(quads_.pixels[count].data(), load_quad(&kPixelsOfBlock[4 * quad]) + corner);
            placement[quad] = uint8_t(count);
            count += pixels_of_quad(fragment.pixels, quad) != 0;
        }
        placements_[taken] = placement;
    }
    quad_count_ = count;
    for (; count % kGroup != 0; ++count) {
        quads_.triangles[count] = quads_.triangles[0];
        quads_.pixels[count] = quads_.pixels[0];
    }
    return fragments.first(taken);
}

void Shading::apply_kills(std::span<Fragment> fragments, int positions) const {
    for (size_t i = 0; i < fragments.size(); ++i) {
        const auto living = [&](int sample) {
            uint32_t pixels = 0;
            for (int quad = 0; quad < kBlockQuads; ++quad)
                pixels |= (quads_.samples[placements_[i][quad]][0] >> 4 * sample & 0xf) << 4 * quad;
            return PixelMask(pixels);
        };
        SampleMasks alive = positions == 1 ? SampleMasks::repeat(living(0)) : SampleMasks();
        for (int sample = 0; positions > 1 && sample < positions; ++sample) alive.add(sample, living(sample));
        fragments[i].samples = fragments[i].samples & alive;
        fragments[i].pixels = fragments[i].samples.pixels_with_any();
    }
}

void Shading::test_late(std::span<Fragment> fragments, RasterJob& job, bool shader_writes_depth) {
    for (size_t i = 0; shader_writes_depth && i < fragments.size(); ++i)
        for (int quad = 0; quad < kBlockQuads; ++quad)
            std::memcpy(&depths_[i][4 * quad], &quads_.depths[placements_[i][quad]], sizeof(stages::Quad));
    tile_kernels().test_late(job, fragments, shader_writes_depth ? depths_.data() : nullptr);
}

void Shading::replace(std::span<const Fragment> fragments, int target, const TilePlanes& tile) const {
    const TilePlanes planes = tile;
    const SampleMasks every_sample = all_samples(planes.samples());
    for (size_t i = 0; i < fragments.size(); ++i) {
        const Fragment fragment = fragments[i];
        const Placement placement = placements_[i];
        const auto write = [&](int sample, PixelMask pixels) {
            for (int word = 0; word < planes.words(); ++word) {
                const stages::QuadColumn& column = quads_.colors[target][word];
                write_block(planes.block(sample, fragment.block, word), pixels,
                            [&](int quad) { return load_quad(column[placement[quad]].data()); });
            }
        };
        if (planes.samples() > 1) {
            const PixelMask partial = partly_covered(fragment, every_sample);
            split_pixels(planes, fragment.block, partial);
            planes.split()[fragment.block] &= ~fragment.pixels | partial;
            for (int sample = 1; partial != 0 && sample < planes.samples(); ++sample)
                write(sample, fragment.samples[sample]);
        }
        write(0, fragment.samples[0]);
    }
}

void Shading::blend(std::span<const Fragment> fragments, int target, const PixelStage& stage, const TilePlanes& tile) {
    // Every pixel is split first, since the list is blended only later.
    const SampleMasks every_sample = all_samples(tile.samples());
    if (tile.samples() > 1)
        for (const Fragment& fragment : fragments)
            split_pixels(tile, fragment.block, partly_covered(fragment, every_sample));

    transfers_.begin(*stage.colors[target].blend, &quads_.colors[target], tile.plane(0), stage.blend_constant);
    for (size_t i = 0; i < fragments.size(); ++i) {
        const Fragment fragment = fragments[i];
        const Placement placement = placements_[i];
        const auto add = [&](int sample, PixelMask pixels) {
            transfers_.add_block(
                pixels, [&](int quad) { return uint32_t(placement[quad] * sizeof(stages::Quad)); },
                uint32_t((tile.block(sample, fragment.block) - tile.plane(0)) * sizeof(uint32_t)));
        };
        transfers_.keep_apart(fragment.block, fragment.pixels);
        add(0, fragment.samples[0]);
        const PixelMask split = tile.samples() > 1 ? tile.split()[fragment.block] & fragment.pixels : 0;
        for (int sample = 1; split != 0 && sample < tile.samples(); ++sample)
            add(sample, fragment.samples[sample] & split);
        transfers_.note_block(fragment.block);
    }
    transfers_.finish();
}

}  // namespace rastrum::engine
