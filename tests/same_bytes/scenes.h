// Pictures that between them use every part of the driver that computes a pixel.
#pragma once

#include <span>

namespace rastrum::test {

inline constexpr int kPictureWidth = 150, kPictureHeight = 100;

// Each draws into the default framebuffer of a new compatibility context.
struct NamedScene {
    const char* name;
    void (*draw)();
};

std::span<const NamedScene> same_bytes_scenes();

}  // namespace rastrum::test
