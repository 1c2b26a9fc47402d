#pragma once

#include <set>

#include "toolkit/model/model.h"

namespace rastrum::model {

// The materials of an OBJ file's MTL libraries. Only those that are used join the model, and look for their textures.
class MaterialLibrary {
public:
    MaterialLibrary(Model& model, std::string obj_file) : model_(model), obj_file_(std::move(obj_file)) {}

    // What follows "mtllib": one name, which may have spaces, or several.
    void read(const std::string& names);
    // The material's index in the scene. If there is none of this name, it warns and gives kNone.
    int use(const std::string& name);

private:
    struct Definition {
        Source text;  // its statements
        int index = kNone;
    };

    void read_file(const std::string& file);

    Model& model_;
    std::string obj_file_;
    std::map<std::string, Definition> definitions_;
    std::set<std::string> files_read_;
    bool lacks_a_file_ = false;
};

}  // namespace rastrum::model
