#include "cli/render/batch.h"

#include <fcntl.h>

#include "cli/render/provenance.h"

namespace rastrum::cli {
namespace {

FileSettings file_settings(const Request& request) {
    FileSettings settings = request.files;
    if (request.profile.empty()) return settings;
    settings.print.profile = IccProfile::load(request.profile);
    if (settings.print.profile->channels() != 4) throw FileError(request.profile, "the profile is not for CMYK");
    return settings;
}

Plan plan_of(const Request& request, Shard shard) {
    try {
        return {request, shard};
    } catch (const Error& error) {
        throw Failure(kBadUsage, error.what());
    }
}

bool replaces_unmarked(std::span<const Take> takes, const std::string& input) {
    for (const Take& take : takes)
        for (const Output& output : take.outputs)
            if (would_replace_unmarked(output.file, input)) return true;
    return false;
}

}  // namespace

Batch::Batch(const Request& request)
    : request_(request),
      bar_(!request.quiet),
      shard_(choose_shard()),
      plan_(plan_of(request, shard_)),
      staging_(request, plan_),
      exporter_(file_settings(request), request.driver, [this](const std::string& message) { warn(message); }) {
    for (size_t input = 0; input < request.inputs.size(); ++input) unread_.insert(input);
}

Shard Batch::choose_shard() {
    if (request_.shard && request_.shard != "auto") return Shard::parse(*request_.shard);
    const LaunchedShard launched = launched_shard();
    if (launched.shard.count > 1 && launched.inherited && !request_.shard) {
        note(
            "rendering everything, since the launcher started another program; add --shard auto to divide the work, or "
            "--shard 0/1");
        return {};
    }
    for (const Output& output : request_.outputs)
        if (launched.shard.count > 1 && output.file == "/dev/stdout")
            throw Failure(kBadUsage,
                          "the ranks share one standard output, where their pictures would be mixed; name files");
    return launched.shard;
}

void Batch::note(const std::string& message) {
    if (!request_.quiet) bar_.say(message);
}

std::string Batch::about_input(const std::string& message) const {
    const std::string& input = request_.inputs[input_];
    return message.starts_with(input + ':') ? message : input + ": " + message;
}

void Batch::warn(const std::string& message) {
    const std::lock_guard lock(warning_mutex_);
    if (warned_.insert(message).second) note("warning: " + about_input(message));
}

Scene Batch::load(size_t input, const WarningSink& sink) {
    const std::string& file = request_.inputs[input];
    unread_.erase(input);
    Scene scene = load_scene(file, sink);
    for (const std::string& source : scene.files) plan_.protect(source, "a file that " + file + " uses");
    return scene;
}

void Batch::load_unread_inputs() {
    while (!unread_.empty()) {
        const size_t input = *unread_.begin();
        bar_.show(double(input_) / double(request_.inputs.size()), "reading " + request_.inputs[input]);
        try {
            load(input, {});
        } catch (const std::exception&) {
            continue;  // it is reported in its turn, by its own shard
        }
    }
}

// An input that comes later, or goes to another shard, may use a file that these would replace. Only reading it tells.
std::vector<Take> Batch::safe_takes(size_t input, const Shot& shot) {
    std::vector<Take> takes = plan_.takes(input, shot);
    if (unread_.empty() || !replaces_unmarked(takes, request_.inputs[input])) return takes;
    load_unread_inputs();
    return plan_.takes(input, shot);
}

void Batch::render(size_t input) {
    const std::string& file = request_.inputs[input];
    const Progress progress = [&](double done) {
        bar_.show((double(input) + done) / double(request_.inputs.size()), file);
    };
    progress(0);
    const Shot shot = staging_.shoot(load(input, [this](const std::string& message) { warn(message); }));
    const std::vector<Take> takes = safe_takes(input, shot);
    exporter_.write(shot, takes, progress);
    if (request_.inputs.size() > 1)
        for (const Take& take : takes)
            for (const Output& output : take.outputs) mark_as_made_from(output.file, file);
    if (request_.outputs.empty() && !takes.empty()) {
        const std::string &first = takes.front().outputs[0].file, &last = takes.back().outputs[0].file;
        note("wrote " + first + (last == first ? "" : " to " + last));
    }
}

bool Batch::try_to_render(size_t input) {
    input_ = input;
    warned_.clear();
    try {
        render(input);
        return true;
    } catch (const std::bad_alloc&) {
        bar_.say(about_input("there is not enough memory"));
    } catch (const std::exception& error) {
        bar_.say(about_input(error.what()));
    }
    return false;
}

bool Batch::run() {
    // These stay open until the process ends, or a reader would take the first picture's end for the last's.
    for (const std::string& pipe : plan_.shared_pipes()) open(pipe.c_str(), O_WRONLY | O_CLOEXEC);
    size_t tried = 0, failed = 0;
    for (size_t input = 0; input < request_.inputs.size(); ++input) {
        if (!plan_.may_own(input)) continue;
        ++tried;
        failed += !try_to_render(input);
    }
    if (tried == 0)
        note("shard " + std::to_string(shard_.index) + "/" + std::to_string(shard_.count) + " has nothing to render");
    if (failed > 0 && tried > 1) bar_.say(std::to_string(failed) + " of " + std::to_string(tried) + " inputs failed");
    bar_.erase();
    return failed == 0;
}

}  // namespace rastrum::cli
