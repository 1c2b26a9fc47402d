#include <algorithm>
#include <deque>
#include <filesystem>
#include <future>
#include <map>

#include "base/settings.h"
#include "toolkit/output/encode.h"
#include "toolkit/output/gif_writer.h"
#include "toolkit/support/check.h"
#include "toolkit/support/file.h"

namespace rastrum::output {
namespace {

// How much of the progress bar is left for making a GIF, once its frames are rendered.
constexpr double kGifShare = 0.2;
constexpr int kMostEncoders = 8;

struct FinishedFile {
    std::string name;
    Bytes bytes;
};

struct EncodedTake {
    std::vector<FinishedFile> files;
    std::vector<std::pair<std::string, GifFrame>> gif_frames;
};

bool needs_pixels(const Output& output) {
    return output.format != FileFormat::svg && output.content != Content::object_names;
}

// The takes, with every format filled in.
std::vector<Take> checked_takes(std::span<const Take> takes, const RenderSettings& settings, bool transparent) {
    std::vector<Take> checked(takes.begin(), takes.end());
    size_t gif_pixels = 0;
    for (Take& take : checked) {
        for (Output& output : take.outputs) {
            output.format = check_output(output, transparent);
            if (output.format == FileFormat::gif) gif_pixels += size_t(settings.width) * settings.height;
            if (gif_pixels > kMaxGifPixels)
                throw FileError(output.file, "a GIF's frames may have " + std::to_string(kMaxGifPixels) +
                                                 " pixels in all; use fewer or smaller ones");
        }
    }
    return checked;
}

EncodedTake encode_take(const Encoder& encoder, const Take& take, const std::string& svg) {
    EncodedTake encoded;
    for (const Output& output : take.outputs) {
        try {
            if (output.format == FileFormat::gif)
                encoded.gif_frames.emplace_back(output.file, GifFrame{encoder.picture(), take.time});
            else if (output.format == FileFormat::svg)
                encoded.files.push_back({output.file, {svg.begin(), svg.end()}});
            else
                encoded.files.push_back({output.file, encoder.file(output.content, *output.format)});
        } catch (const Error& error) {
            detail::fail({"cannot write ", output.file, ": ", error.what()});
        }
    }
    return encoded;
}

void store(std::span<const FinishedFile> files) {
    std::vector<detail::FileContent> contents;
    for (const FinishedFile& file : files) {
        std::error_code reported_on_writing;
        std::filesystem::create_directories(std::filesystem::path(file.name).parent_path(), reported_on_writing);
        contents.push_back({file.name, std::as_bytes(std::span(file.bytes))});
    }
    detail::write_files(contents);
}

// Encodes and writes frames, in order, while the next are rendered.
class FrameQueue {
public:
    FrameQueue(const Shot& shot, const FileSettings& settings) : shot_(shot), settings_(settings) {}

    // A frame that is encoded in the background takes one thread, since a renderer that found the pool of workers busy
    // would do without it for a whole frame.
    void add(const Take& take, std::shared_ptr<const Developer> developer, RenderResult result, std::string svg,
             bool is_last) {
        // A layer is the caller's function, which may not expect two threads at once.
        wait_for_all_but(shot_.scene().layers.empty() ? std::min(thread_count() / 4, kMostEncoders - 1) : 0);
        const bool in_background = !is_last && thread_count() > 1;
        const std::shared_future<void> before = waiting_.empty() ? std::shared_future<void>() : waiting_.back();
        auto finish = [this, &take, in_background, own = std::move(developer)](
                          RenderResult&& given, const std::string& document, std::shared_future<void>&& last) {
            const std::shared_future<void> previous = std::move(last);  // or each frame would keep all before it alive
            const RenderResult pixels = std::move(given);
            const int threads = in_background ? 1 : thread_count();
            EncodedTake encoded = encode_take({*own, settings_, pixels, threads}, take, document);
            if (previous.valid()) previous.get();
            store(encoded.files);
            for (auto& [name, frame] : encoded.gif_frames) gifs_[name].push_back(std::move(frame));
        };
        waiting_.emplace_back(std::async(in_background ? std::launch::async : std::launch::deferred, finish,
                                         std::move(result), std::move(svg), before));
        if (!in_background) wait_for_all_but(0);
    }

    void wait_for_all_but(size_t count) {
        for (; waiting_.size() > count; waiting_.pop_front()) waiting_.front().get();
    }

    void write_gifs() {
        for (const auto& [name, frames] : gifs_) {
            const FinishedFile file{name, make_gif(frames, shot_.settings().output.dither, thread_count())};
            store({&file, 1});
        }
    }

private:
    const Shot& shot_;
    const FileSettings& settings_;
    std::map<std::string, std::vector<GifFrame>> gifs_;
    std::deque<std::shared_future<void>> waiting_;  // last, since its destructor waits for threads that use the rest
};

bool has_format(const Take& take, FileFormat format) {
    return std::any_of(take.outputs.begin(), take.outputs.end(),
                       [&](const Output& each) { return each.format == format; });
}

}  // namespace
}  // namespace rastrum::output

namespace rastrum {

Exporter::Exporter(FileSettings settings, Driver driver, WarningSink warn)
    : settings_(std::move(settings)), driver_(driver), warn_(std::move(warn)) {
    detail::check_range(settings_.jpeg_quality, 1, 100, "the JPEG quality");
    detail::check_range(settings_.print.dots_per_inch, 1, 100000, "the number of dots per inch");
    if (settings_.print.profile && settings_.print.profile->channels() != 4)
        detail::fail({"the ICC profile is not for CMYK"});
}

Renderer& Exporter::renderer_for(const Shot& shot) {
    const bool traced = shot.settings().renderer == RendererKind::ray;
    std::unique_ptr<Renderer>& renderer = traced ? ray_ : raster_;
    if (!renderer) renderer = traced ? make_ray_renderer(warn_) : make_raster_renderer(driver_, warn_);
    return *renderer;
}

void Exporter::write(const Shot& shot, std::span<const Take> takes, const Progress& progress) {
    if (takes.empty()) return;
    auto developer = std::make_shared<const output::Developer>(shot, takes[0].time);
    const std::vector<Take> checked = output::checked_takes(takes, shot.settings(), !developer->is_opaque());
    const double share =
        (output::has_format(checked[0], FileFormat::gif) ? 1 - output::kGifShare : 1) / double(checked.size());
    output::FrameQueue queue(shot, settings_);
    for (size_t i = 0; i < checked.size(); ++i) {
        const Take& take = checked[i];
        const Progress part = [&](double done) {
            if (progress) progress((double(i) + done) * share);
        };
        part(0);
        if (i > 0) developer = std::make_shared<const output::Developer>(*developer, take.time);
        RenderResult result;
        if (std::any_of(take.outputs.begin(), take.outputs.end(), output::needs_pixels))
            result = renderer_for(shot).render(shot, take.time, part);
        std::string svg;
        if (output::has_format(take, FileFormat::svg)) {
            if (!shot.scene().layers.empty()) queue.wait_for_all_but(0);  // it draws the layers too
            svg = render_svg(shot, take.time, part, warn_);
        }
        queue.add(take, developer, std::move(result), std::move(svg), i + 1 == checked.size());
    }
    queue.write_gifs();
    if (progress) progress(1);
}

void render_to_file(const Shot& shot, const std::string& file, double time) {
    const Take take{time, {{file}}};
    Exporter().write(shot, {&take, 1});
}

}  // namespace rastrum
