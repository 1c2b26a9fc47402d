#pragma once

#include <set>

#include "cli/render/plan.h"
#include "cli/render/progress_bar.h"
#include "cli/render/staging.h"

namespace rastrum::cli {

// Renders the inputs in turn. One that fails is reported, and the rest go on.
class Batch {
public:
    // Throws if the request cannot be met, before any input is read.
    explicit Batch(const Request& request);

    // Whether everything was written.
    bool run();

private:
    Shard choose_shard();
    Scene load(size_t input, const WarningSink& sink);
    void load_unread_inputs();
    std::vector<Take> safe_takes(size_t input, const Shot& shot);
    void render(size_t input);
    bool try_to_render(size_t input);
    void note(const std::string& message);
    void warn(const std::string& message);
    std::string about_input(const std::string& message) const;

    const Request& request_;
    ProgressBar bar_;
    Shard shard_;
    Plan plan_;
    Staging staging_;
    Exporter exporter_;
    size_t input_ = 0;
    std::set<size_t> unread_;  // the inputs whose textures and other files the plan does not know
    std::mutex warning_mutex_;
    std::set<std::string> warned_;  // of this input, whose every frame may have the same to say
};

}  // namespace rastrum::cli
