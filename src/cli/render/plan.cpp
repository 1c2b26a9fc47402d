#include "cli/render/plan.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "toolkit/support/check.h"
#include "toolkit/support/file.h"

namespace rastrum::cli {
namespace {

constexpr double kFastestGif = 50;

std::optional<FrameRange> range_of(const Request& request, const std::vector<Target>& targets) {
    const bool names_sequence = std::any_of(targets.begin(), targets.end(), [](const Target& target) {
        return target.format == FileFormat::gif || target.pattern.has_frame();
    });
    if (request.time || (!request.frames && !request.turntable && !names_sequence)) return std::nullopt;
    FrameRange range = request.frames.value_or(FrameRange{});
    if (!range.last && request.turntable) range.last = *request.turntable - 1;
    return range;
}

std::vector<int> frames_up_to(const FrameRange& range, int last) {
    if (range.first > last) detail::fail({"--frames starts at ", range.first, ", and the last frame is ", last});
    std::vector<int> frames;
    for (int frame = range.first; frame <= last; frame += range.step) frames.push_back(frame);
    return frames;
}

// The last frame comes just before the end, so that a loop does not show the same picture twice.
int last_frame(const Shot& shot) {
    const double count = std::ceil(shot.duration() * shot.settings().fps - 1e-3);
    if (count > kMaxFrames) detail::fail({"the animation has ", count, " frames; the limit is ", kMaxFrames});
    return std::max(int(count), 1) - 1;
}

}  // namespace

Plan::Plan(const Request& request, Shard shard)
    : request_(request), shard_(shard), targets_(targets_of(request)), range_(range_of(request, targets_)) {
    for (const std::string& file : request.inputs) protect(file, "the input " + file);
    for (const std::string& file : request.environment.files) protect(file, "the environment " + file);
    protect(request.profile, "the profile " + request.profile);

    known_frames_ = range_ ? frames_up_to(*range_, range_->last.value_or(range_->first)) : std::vector{0};
    const bool is_sequence = range_ && range_->last != range_->first;
    for (Target& target : targets_)
        if (is_sequence && target.has_file_per_frame() && !target.is_stream && !target.pattern.has_frame())
            target.pattern.add_frame();

    for (size_t input = 0; input < request.inputs.size(); ++input)
        for (size_t target = 0; target < targets_.size(); ++target)
            for (const int frame : known_frames_) claim_file(targets_[target], {input, target, frame});
}

void Plan::protect(const std::string& file, const std::string& role) {
    std::error_code absent;
    if (std::filesystem::is_regular_file(file, absent))
        protected_.emplace(std::filesystem::canonical(file, absent), role);
}

bool Plan::wants(Content content) const {
    return std::any_of(targets_.begin(), targets_.end(), [&](const Target& each) { return each.content == content; });
}

bool Plan::draws_only_svg() const {
    return wants(Content::color) && std::all_of(targets_.begin(), targets_.end(), [](const Target& each) {
               return each.content != Content::color || each.format == FileFormat::svg;
           });
}

std::vector<std::string> Plan::shared_pipes() const {
    std::vector<std::string> pipes;
    for (const Target& target : targets_) {
        const std::string first = target.output(request_.inputs.front(), 0).file;
        const bool is_shared =
            (range_ || request_.inputs.size() > 1) && first == target.output(request_.inputs.back(), 1).file;
        if (is_shared && target.can_be_joined() && !detail::Destination(first).descriptor) pipes.push_back(first);
    }
    return pipes;
}

bool Plan::has_gif() const {
    return std::any_of(targets_.begin(), targets_.end(),
                       [](const Target& each) { return each.format == FileFormat::gif; });
}

bool Plan::owns(size_t input, size_t position) const {
    return shard_.owns(has_gif() ? input : input * known_frames_.size() + position);
}

bool Plan::may_own(size_t input) const {
    const size_t positions = range_ && !range_->last ? size_t{kMaxFrames} : known_frames_.size();
    for (size_t position = 0; position < std::min(positions, shard_.count); ++position)
        if (owns(input, position)) return true;
    return false;
}

std::vector<int> Plan::frames_of(const Shot& shot) const {
    std::vector<int> frames = range_ && !range_->last ? frames_up_to(*range_, last_frame(shot)) : known_frames_;
    if (frames.size() > 1 && has_gif() && shot.settings().fps / range_->step > kFastestGif)
        detail::fail({"a GIF plays at most ", kFastestGif, " frames a second; lower --fps"});
    return frames;
}

std::vector<Take> Plan::takes(size_t input, const Shot& shot) {
    std::vector<Target> targets = targets_;
    for (Target& target : targets) {
        const bool is_free = target.adds_ending && target.content == Content::color && !request_.format;
        if (is_free && shot.settings().renderer == RendererKind::vector) target.format = FileFormat::svg;
    }
    const std::vector<int> frames = frames_of(shot);
    std::vector<Take> takes;
    for (size_t position = 0; position < frames.size(); ++position) {
        Take take{request_.time.value_or(frames[position] / shot.settings().fps)};
        for (size_t i = 0; i < targets.size(); ++i)
            if (position == 0 || targets[i].content != Content::object_names || targets[i].pattern.has_frame())
                take.outputs.push_back(claim_file(targets[i], {input, i, frames[position]}));
        if (owns(input, position)) takes.push_back(std::move(take));
    }
    return takes;
}

Output Plan::claim_file(const Target& target, const Claim& claim) {
    Output output = target.output(request_.inputs[claim.input], claim.frame);
    const detail::Destination to(output.file);
    if (const auto read = protected_.find(to.path); read != protected_.end())
        throw FileError(output.file, "it would replace " + read->second);
    const Claim& first = claims_.emplace(to.path, claim).first->second;
    const bool is_same_file = first == claim || (first.input == claim.input && !target.has_file_per_frame());
    if (to.path != "/dev/null" && (first.target != claim.target || !(is_same_file || target.can_be_joined())))
        throw FileError(output.file, collision_advice(first, claim));
    return output;
}

std::string Plan::collision_advice(const Claim& first, const Claim& second) const {
    if (first.target != second.target) return "two outputs have this name";
    if (targets_[first.target].is_stream) return "a pipe takes one picture, or any number as PNG or JPEG";
    if (first.input == second.input) return "two frames would have this name";
    const std::filesystem::path a = request_.inputs[first.input], b = request_.inputs[second.input];
    const char* place = a.stem() != b.stem()             ? "{name}"
                        : a.extension() != b.extension() ? "{name} and {ext}"
                                                         : "{dir} and {name}";
    return "both " + a.string() + " and " + b.string() + " would be written here; " +
           (a == b ? "give each input once" : "put " + std::string(place) + " in the output's name");
}

}  // namespace rastrum::cli
