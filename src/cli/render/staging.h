#pragma once

#include "cli/render/plan.h"

namespace rastrum::cli {

// Sets each input's scene up as the command line asks.
class Staging {
public:
    // Reads the environment's pictures, once for all inputs.
    Staging(const Request& request, const Plan& plan);

    Shot shoot(Scene scene) const;

private:
    void set_environment(Scene& scene) const;
    void set_camera(Scene& scene) const;

    const Request& request_;
    const Plan& plan_;
    std::optional<Environment> environment_;
};

}  // namespace rastrum::cli
