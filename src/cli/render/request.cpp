#include "cli/render/request.h"

#include <getopt.h>

#include <algorithm>

#include "cli/render/options.h"
#include "toolkit/support/suggest.h"

namespace rastrum::cli {
namespace {

// getopt_long's view of the options.
class OptionReader {
public:
    OptionReader() {
        for (const OptionGroup& group : option_groups())
            for (const Option& each : group.options) add(each);
        table_.push_back({});
    }

    void read(int count, char** words, Request& request) const {
        for (int at = optind, code; (code = getopt_long(count, words, letters_.c_str(), table_.data(), nullptr)) != -1;
             at = optind) {
            if (code == kInput)
                request.inputs.emplace_back(optarg);
            else
                apply(code, words[at], request);
        }
        request.inputs.insert(request.inputs.end(), words + optind, words + count);
    }

private:
    static constexpr int kInput = 1, kFirstLongCode = 256;

    void add(const Option& each) {
        const int code = each.letter ? each.letter : kFirstLongCode + int(options_.size());
        table_.push_back({each.name, each.value ? required_argument : no_argument, nullptr, code});
        options_.push_back(&each);
        names_.emplace_back(each.name);
        if (each.letter) letters_ += each.letter + std::string(each.value ? ":" : "");
    }

    // getopt_long accepts the start of a name, which a later option could make ambiguous. So that is refused here.
    void apply(int code, std::string_view word, Request& request) const {
        const std::string typed(word.substr(0, word.find('=')));
        const std::string name = typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
        const bool is_long = typed.starts_with("--"), is_name = std::count(names_.begin(), names_.end(), name) > 0;
        if (is_long ? !is_name : is_name || code == '?') {
            const std::string nearest = detail::nearest_word(name, names_);
            throw Failure(kBadUsage,
                          "there is no option " + typed +
                              (nearest.empty() ? "; see rastrum render --help" : "; did you mean --" + nearest + "?"));
        }
        if (code == '?') throw Failure(kBadUsage, typed + " takes no value");
        const auto entry = std::find_if(table_.begin(), table_.end(),
                                        [&](const option& each) { return each.val == (code == ':' ? optopt : code); });
        const Option& found = *options_[entry - table_.begin()];
        const Value value(std::string("--") + found.name, code != ':' && optarg ? optarg : "");
        if (found.value && (value.text().empty() || value.text().starts_with("--")))
            throw Failure(kBadUsage, value.option() + " needs a value: " + found.value);
        found.apply(request, value);
    }

    std::vector<const Option*> options_;
    std::vector<std::string_view> names_;
    std::vector<option> table_;
    std::string letters_ = "-:";  // inputs come in their place, and nothing is printed
};

void refuse_if(bool is_mistake, const std::string& message) {
    if (is_mistake) throw Failure(kBadUsage, message);
}

void check_agreement(const Request& request) {
    refuse_if(request.inputs.empty(), "render needs a model or a scene file; see rastrum render --help");
    refuse_if(request.time && request.frames, "give either --time or --frames");
    refuse_if(request.target && !request.eye, "--target needs --eye");
    refuse_if(request.eye && request.camera, "give either --eye or --camera");
    const bool has_other_camera = request.eye || request.camera.value_or(View::kFramingCamera) != View::kFramingCamera;
    refuse_if(has_other_camera && !request.framing_option.empty(),
              request.framing_option + " is for the camera that frames the scene, and cannot go with " +
                  (request.eye ? "--eye" : "--camera"));
    refuse_if(request.path_tracing && request.renderer != RendererKind::ray, "--path-tracing needs --renderer ray");
    refuse_if(request.environment.mapping && request.environment.files.empty(),
              "--environment-mapping needs --environment");
}

}  // namespace

Request parse_request(int count, char** words) {
    Request request;
    OptionReader().read(count, words, request);
    if (!request.help) check_agreement(request);
    return request;
}

}  // namespace rastrum::cli
