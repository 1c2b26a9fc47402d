#include "winsys/config.h"

#include <array>

namespace rastrum::winsys {
namespace {

struct Sampling {
    int samples;
    bool accumulation;
};

struct DepthStencil {
    Format depth;
    bool stencil;
};

constexpr std::array kColors{formats::kRgba8, formats::kRgbx8, formats::kRgb565};
constexpr std::array<DepthStencil, 4> kDepthStencils{
    {{formats::kDepth24, true}, {formats::kDepth24, false}, {formats::kDepth16, false}, {Format{}, false}}};
constexpr std::array<Sampling, 5> kSamplings{{{1, true}, {4, false}, {1, false}, {2, false}, {8, false}}};

constexpr auto kConfigs = [] {
    std::array<Config, kColors.size() * kDepthStencils.size() * kSamplings.size() * 2> configs;
    int count = 0;
    for (const Format& color : kColors)
        for (const DepthStencil& tests : kDepthStencils)
            for (const Sampling& sampling : kSamplings)
                for (const bool double_buffered : {true, false}) {
                    configs[count].id = count + 1;
                    configs[count++].visual = {.color = color,
                                               .depth = tests.depth,
                                               .stencil = tests.stencil,
                                               .accumulation = sampling.accumulation,
                                               .double_buffered = double_buffered,
                                               .samples = sampling.samples};
                }
    return configs;
}();

}  // namespace

std::span<const Config, kConfigCount> all_configs() { return kConfigs; }

}  // namespace rastrum::winsys
