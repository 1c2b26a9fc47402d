// Wavefront's MTL, with the PBR statements that Blender and others add to it.
#include "toolkit/model/formats/mtl.h"

#include "base/text.h"
#include "toolkit/model/input/paths.h"
#include "toolkit/model/input/scanner.h"
#include "toolkit/support/text.h"

namespace rastrum::model {
namespace {

constexpr size_t kMaxLibraryBytes = size_t{64} << 20;

class MtlReader {
public:
    MtlReader(Model& model, const Source& text, std::string obj_file)
        : model_(model), file_(text.name()), obj_file_(std::move(obj_file)), scanner_(text) {}

    int read(const std::string& name) {
        material_ = {.name = name, .shading = Shading::phong};
        scanner_.join_continued_lines();
        scanner_.for_each_line([&] {
            const std::string keyword = detail::lower_case(scanner_.word());
            read_factor(keyword);
            read_map_statement(keyword);
        });
        // Programs disagree on which way Tr runs, and none means a wholly invisible material by it.
        terms_.opacity = dissolve_.value_or(transparency_ < 1 ? 1 - transparency_ : 1);
        if (!has_highlights_) terms_.specular = Float3(0);
        terms_.apply_to(material_);
        return model_.scene.add(std::move(material_));
    }

private:
    void read_factor(std::string_view keyword) {
        if (keyword == "kd") read_color(terms_.diffuse);
        if (keyword == "ks") read_color(terms_.specular);
        if (keyword == "ke") read_color(terms_.emission);
        if (keyword == "ns") terms_.shininess = last_number();
        if (keyword == "d") dissolve_ = last_number();
        if (keyword == "tr") transparency_ = last_number();
        if (keyword == "ni") material_.ior = std::clamp(last_number(), 1.0f, 10.0f);
        if (keyword == "illum") has_highlights_ = last_number() >= 2;
        if (keyword == "pr") material_.roughness = std::clamp(last_number(), 0.0f, 1.0f);
        if (keyword == "pm") material_.metallic = std::clamp(last_number(), 0.0f, 1.0f);
        if (lists("pr,pm,map_pr,map_pm", keyword)) material_.shading = Shading::pbr;
    }

    void read_map_statement(std::string_view keyword) {
        if (keyword == "map_kd") material_.color_map = read_map();
        if (keyword == "map_ks") material_.specular_map = read_map();
        if (keyword == "map_ke") material_.emission_map = read_map();
        if (lists("norm,map_kn", keyword)) material_.normal_map = read_map();
        if (lists("bump,map_bump", keyword)) material_.bump_map = read_map();
        if (keyword == "map_d") add_channel(ChannelMap::Quantity::opacity);
        if (keyword == "map_pr") add_channel(ChannelMap::Quantity::roughness);
        if (keyword == "map_pm") add_channel(ChannelMap::Quantity::metallic);
    }

    void add_channel(ChannelMap::Quantity quantity) {
        model_.channel_maps.push_back({int(model_.scene.materials.size()), quantity, read_map()});
    }

    float finite_number() {
        const auto value = float(scanner_.number());
        if (!std::isfinite(value)) scanner_.reject("a number is not finite");
        return value;
    }

    // After any option, as in "d -halo 0.5".
    float last_number() {
        if (scanner_.has_word() && scanner_.peek_word() == "-halo") scanner_.word();
        return finite_number();
    }

    // One number stands for all three. Spectra and CIE XYZ are passed over.
    void read_color(Float3& color) {
        if (lists("spectral,xyz", scanner_.peek_word())) return;
        color = Float3(finite_number());
        for (int axis = 1; axis < 3 && scanner_.has_word(); ++axis) color[axis] = finite_number();
    }

    // Up to three numbers, of which the third is for solid textures.
    Vec2 read_pair(Vec2 pair) {
        for (int axis = 0; axis < 3; ++axis)
            if (const auto value = scanner_.try_number(); value && axis < 2 && std::isfinite(*value))
                pair[axis] = *value;
        return pair;
    }

    TextureMap read_map() {
        constexpr std::string_view kOptions =
            "-blendu,-blendv,-bm,-boost,-cc,-clamp,-colorspace,-imfchan,-mm,-o,-s,-t,-texres,-type";
        TextureMap map;
        Vec2 offset(0), scale(1);
        while (lists(kOptions, scanner_.peek_word())) {
            const std::string_view option = scanner_.word();
            if (option == "-o")
                offset = read_pair(offset);
            else if (option == "-s")
                scale = read_pair(scale);
            else if (option == "-t" || option == "-mm")
                read_pair({});
            else if (option == "-bm")
                set_bump_strength(finite_number());
            else if (scanner_.word() == "on" && option == "-clamp")
                map.sampler = {Wrap::clamp, Wrap::clamp};
        }
        // The file's v runs up the picture, and ours down.
        map.transform = {{scale.x, 0}, {0, scale.y}, {offset.x, 1 - scale.y - offset.y}};
        if (const auto name = scanner_.rest_of_line(); !name.empty())
            map.texture = model_.picture_in_file(find_file(file_, name) ? file_ : obj_file_, name);
        return map;
    }

    void set_bump_strength(float strength) {
        material_.normal_scale = strength;
        material_.bump_height = Material().bump_height * strength;
    }

    Model& model_;
    std::string file_, obj_file_;
    Scanner scanner_;
    Material material_;
    ClassicTerms terms_;
    std::optional<float> dissolve_;
    float transparency_ = 0;
    bool has_highlights_ = true;
};

}  // namespace

void MaterialLibrary::read(const std::string& names) {
    if (const auto file = find_file(obj_file_, names)) return read_file(*file);
    std::vector<std::optional<std::string>> files;
    Scanner words(Source(obj_file_, std::vector<char>(names.begin(), names.end())));
    while (words.has_word()) files.push_back(find_file(obj_file_, words.word()));
    bool is_whole = !files.empty();
    for (const auto& file : files) file ? read_file(*file) : void(is_whole = false);
    if (is_whole) return;
    // People rename a model and its library together, and the name inside stays.
    const auto namesake = find_file(obj_file_, stem_of(obj_file_) + ".mtl");
    if (namesake) read_file(*namesake);
    lacks_a_file_ |= !namesake;
    model_.warnings.push_back("the material library " + to_utf8(names) + why_missing(names) +
                              (namesake ? ", so " + *namesake + " is used" : ""));
}

void MaterialLibrary::read_file(const std::string& file) {
    if (!files_read_.insert(file).second) return;
    model_.scene.files.push_back(file);
    const Source text = Source::open(file).as_text();
    if (text.size() > kMaxLibraryBytes) text.reject("it is larger than the limit of 64 MiB");
    Scanner scanner(text);
    Source* open = nullptr;
    size_t start = 0;
    scanner.for_each_line([&] {
        const size_t line = scanner.offset();
        if (detail::lower_case(scanner.word()) != "newmtl") return;
        if (open) *open = text.slice(start, line - start);
        open = &definitions_[to_utf8(scanner.rest_of_line())].text;
        start = scanner.offset();
        *open = text.slice(start);
    });
}

int MaterialLibrary::use(const std::string& name) {
    const auto found = definitions_.find(name);
    if (found == definitions_.end()) {
        if (!files_read_.empty() && !lacks_a_file_ && !lists(",none,(null),default", detail::lower_case(name)))
            model_.warnings.push_back("the material " + name + " is in none of its libraries");
        return kNone;
    }
    Definition& definition = found->second;
    if (definition.index == kNone) definition.index = MtlReader(model_, definition.text, obj_file_).read(name);
    return definition.index;
}

}  // namespace rastrum::model
