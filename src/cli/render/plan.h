// Which frames of which inputs go to which files.
#pragma once

#include <map>

#include "cli/render/shard.h"
#include "cli/render/target.h"

namespace rastrum::cli {

class Plan {
public:
    // Throws if an output cannot be what is asked, or would replace an input or another output.
    Plan(const Request& request, Shard shard);

    bool is_still() const { return !range_; }
    bool wants(Content content) const;
    bool draws_only_svg() const;

    // Whether this shard may have any frame of an input. That can depend on what the file holds.
    bool may_own(size_t input) const;

    // This shard's frames of an input. Throws, as the constructor does, for what could not be known then.
    std::vector<Take> takes(size_t input, const Shot& shot);

    // The named pipes that several pictures may go to.
    std::vector<std::string> shared_pipes() const;

    // Keeps every output off a file that is read. `role` says in a refusal what the file is.
    void protect(const std::string& file, const std::string& role);

private:
    struct Claim {
        size_t input, target;
        int frame;
        bool operator==(const Claim&) const = default;
    };

    bool has_gif() const;
    std::vector<int> frames_of(const Shot& shot) const;
    bool owns(size_t input, size_t position) const;
    Output claim_file(const Target& target, const Claim& claim);
    std::string collision_advice(const Claim& first, const Claim& second) const;

    const Request& request_;
    Shard shard_;
    std::vector<Target> targets_;
    std::optional<FrameRange> range_;  // none: one picture
    std::vector<int> known_frames_;    // all of them, unless they depend on the input
    std::map<std::string, Claim> claims_;
    std::map<std::string, std::string> protected_;  // where each file is, and its role
};

}  // namespace rastrum::cli
