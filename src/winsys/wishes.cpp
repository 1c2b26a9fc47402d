#include "winsys/wishes.h"

#include <algorithm>

namespace rastrum::winsys {

bool Wishes::set(int attribute, int value) {
    const auto wish = std::ranges::find(wishes_, attribute, &Wish::attribute);
    if (wish == wishes_.end()) return false;
    wish->value = value;
    return true;
}

int Wishes::get(int attribute) const { return std::ranges::find(wishes_, attribute, &Wish::attribute)->value; }

bool Wishes::are_met(AttributeOf config) const {
    return std::ranges::all_of(wishes_, [&](const Wish& wish) {
        if (wish.value == kDontCare) return true;
        switch (wish.rule) {
            case Wish::at_least: return config(wish.attribute) >= wish.value;
            case Wish::exactly: return config(wish.attribute) == wish.value;
            case Wish::has_bits: return (config(wish.attribute) & wish.value) == wish.value;
            case Wish::ignored: break;
        }
        return true;
    });
}

int Wishes::wanted_bits(AttributeOf config, std::initializer_list<int> attributes) const {
    int sum = 0;
    for (const int attribute : attributes)
        if (get(attribute) > 0) sum += config(attribute);
    return sum;
}

}  // namespace rastrum::winsys
