// The matching rules of eglChooseConfig (EGL 1.5 §3.4.1) and glXChooseFBConfig (GLX 1.4 §3.3.3).
#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "base/function_ref.h"

namespace rastrum::winsys {

inline constexpr int kDontCare = -1;

struct Wish {
    enum Rule { at_least, exactly, has_bits, ignored };

    int attribute;
    Rule rule;
    int value;
};

// What a program wants of a config: one wish for each attribute that it may name.
class Wishes {
public:
    using AttributeOf = FunctionRef<int(int attribute)>;

    explicit Wishes(std::span<const Wish> defaults) : wishes_(defaults.begin(), defaults.end()) {}

    // False if the attribute is unknown.
    bool set(int attribute, int value);
    int get(int attribute) const;

    bool are_met(AttributeOf config) const;

    // The config's sum over those of `attributes` of which more than zero was asked.
    int wanted_bits(AttributeOf config, std::initializer_list<int> attributes) const;

private:
    std::vector<Wish> wishes_;
};

// Calls `visit(name, value)` for each pair of a list that ends at `end`. The list may be null.
template <class Word, class Visit>
void for_each_attribute(const Word* list, int end, Visit visit) {
    for (; list && list[0] != end; list += 2) visit(int(list[0]), int(list[1]));
}

}  // namespace rastrum::winsys
