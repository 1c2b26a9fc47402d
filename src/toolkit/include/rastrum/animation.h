// Key frames. Times are in seconds.
#pragma once

#include <string>
#include <vector>

namespace rastrum {

enum class Tween {
    step,
    linear,   // and for a rotation, along the shorter arc
    spline,   // a smooth cubic through the keys
    hermite,  // glTF's cubic spline: each key has a slope in, a value and a slope out
};

// What a track changes, and how many numbers that takes.
enum class Property {
    // Of a node
    translation,    // 3
    rotation,       // 4: a quaternion's x, y, z and w
    euler_angles,   // 3: sets the rotation, as from_euler_angles does; whole turns count
    scale,          // 3
    target,         // 3
    visible,        // 1: a half or more is visible
    morph_weights,  // one for each target
    // Of a node's light
    light_color,      // 3
    light_intensity,  // 1
    // Of a node's camera: 1 each
    camera_fov,
    camera_height,
    camera_aperture,
    camera_focus,
    // Of a material
    color,         // 4
    emission,      // 3
    metallic,      // 1
    roughness,     // 1
    transmission,  // 1
    ior,           // 1
    // Of the scene
    environment_intensity,  // 1
    environment_rotation,   // 1
    fog_color,              // 3
    fog_density,            // 1
};

// Before its first key and after its last, a track holds still.
struct Track {
    Property property = Property::translation;
    int index = 0;  // of the node or the material
    Tween tween = Tween::linear;
    std::vector<double> times;   // which never decrease
    std::vector<double> values;  // key after key

    std::vector<double> at(double time) const;
};

struct Animation {
    std::string name;
    std::vector<Track> tracks;

    // The time of the last key.
    double duration() const;
};

}  // namespace rastrum
