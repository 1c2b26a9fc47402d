// What the readers of a scene file's parts share.
#pragma once

#include <map>
#include <set>

#include "rastrum/font.h"
#include "rastrum/icc.h"
#include "rastrum/scene.h"
#include "toolkit/scene_file/fields.h"

namespace rastrum::scene_file {

// What a file and those that it includes may still ask to have generated.
struct Budget {
    double bytes = 0x1p31;
    double steps = 0x1p36;  // each is about as much work as one iteration of a fractal
    double nodes = kMaxNodes;
};

inline constexpr size_t kMaxIncludeDepth = 8;

// One call of load_scene.
struct Load {
    WarningSink warn;
    Budget budget;
    std::vector<std::string> open_files;
    std::set<std::string> files_read;
    std::map<std::string, std::shared_ptr<const Scene>> scenes;
    std::map<std::string, TexturePtr> pictures;
    std::map<std::string, Font> fonts;
    std::map<std::string, std::shared_ptr<const IccConversion>> profiles;
};

// One file of it.
class Source {
public:
    Source(const Value& root, Load& load) : root_(root), load_(load) {}

    Load& load() const { return load_; }

    // These are called before the work is done, and throw if it is past the budget.
    void spend(double bytes, double steps = 0) const;
    void spend_nodes(double count) const;

    // The path of the file that a value names, which must be there.
    std::string path(const Value& value) const;

    // The entry that a value names in one of the sections "textures", "materials" and "objects".
    const Value& named(const char* section, const char* what, const Value& name) const;
    const Value* section(const char* name) const { return root_.find(name); }
    const Value* find_named(const char* section, const Value& name) const;

    // What a value was made into before, through a name or an alias, or else what `make` gives.
    template <class Made, class Make>
    std::shared_ptr<const Made> once(const Value& value, std::string_view as, const Make& make) {
        const std::pair key(&value, as);
        if (!made_.contains(key)) {
            begin_making(value);
            made_[key] = std::shared_ptr<const Made>(located(value, make));
            making_.erase(&value);
        }
        return std::static_pointer_cast<const Made>(made_[key]);
    }

private:
    void begin_making(const Value& value);

    const Value& root_;
    Load& load_;
    std::map<std::pair<const Value*, std::string_view>, std::shared_ptr<const void>> made_;
    std::set<const Value*> making_;
    mutable std::map<const Value*, std::map<std::string_view, const Value*>> names_;
};

// A reader that needs the source, as one that does not.
template <class Result>
auto in(Source& source, Result (*reader)(const Value&, Source&)) {
    return [&source, reader](const Value& value) { return reader(value, source); };
}

// The file that a value names: a model, or another scene file.
std::shared_ptr<const Scene> included_scene(const Value& name, Source& source);

// parse_scene, with a budget of the caller's choice.
Scene read_scene(std::string_view text, const std::string& file, Load& load);

}  // namespace rastrum::scene_file
