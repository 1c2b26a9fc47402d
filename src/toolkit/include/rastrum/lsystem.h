// Lindenmayer systems, and the turtles that draw their words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rastrum/path.h"

namespace rastrum {

inline constexpr size_t kMaxLSystemSymbols = size_t{1} << 25;
inline constexpr int kMaxGenerations = 64;

// Symbols are printable ASCII characters, and white space between them is ignored.
struct LSystem {
    // Where several rules have one symbol, each occurrence picks among them by weight.
    struct Rule {
        char symbol = 0;
        std::string replacement;
        double weight = 1;
    };

    std::string axiom;
    std::vector<Rule> rules;

    // Rewrites every symbol at once, so many times. Throws if the word would pass kMaxLSystemSymbols.
    std::string expand(int generations, uint64_t seed = 0) const;
};

// What a turtle does for each symbol; it ignores any other.
//   F G   draw a step        f     move a step        [ ]   start and end a branch     |   turn round
//   + -   turn left, right   & ^   pitch down, up     \ /   roll left, right
//   !     thin the line      "     shorten the step
struct TurtleStyle {
    double angle = kPi / 2;
    double step = 1;
    double radius = 0.1;
    double thinning = 0.7;    // what ! multiplies the radius by
    double shortening = 0.7;  // what " multiplies the step by
    std::string draws = "FG";
};

// The turtle starts at the origin and heads up the canvas, along -y. It stays in the plane: it does not pitch or roll.
Path turtle_2d(std::string_view word, const TurtleStyle& style = {});

struct Limb {
    Vec3 from{0}, to{0};
    double radius = 0;
    int depth = 0;  // of the brackets around it
};

// The turtle starts at the origin and heads along +y, with its back towards +z.
std::vector<Limb> turtle_3d(std::string_view word, const TurtleStyle& style = {});

// A closed prism of 3 to 256 sides around each limb.
Mesh limb_mesh(std::span<const Limb> limbs, int sides = 8);

}  // namespace rastrum
