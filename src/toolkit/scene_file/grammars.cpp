#include "toolkit/scene_file/grammars.h"

#include "toolkit/scene_file/node_fields.h"

namespace rastrum::scene_file {
namespace {

void add_rules(const Value& value, LSystem& system) {
    for (const Value::Entry& entry : mapping(value)) {
        if (entry.key->scalar.size() != 1) entry.key->fail({"a rule is for one symbol"});
        for (const Value* choice : one_or_many(*entry.value)) {
            LSystem::Rule rule{entry.key->scalar[0]};
            read_short(*choice, {required({"to", rule.replacement, text}), {"weight", rule.weight, positive}});
            system.rules.push_back(rule);
        }
    }
}

IfsMap read_ifs_map(const Value& value) {
    if (value.is_list()) {
        const std::vector<double> n = numbers(value, 6, 7);
        return IfsMap::planar(n[0], n[1], n[2], n[3], n[4], n[5], n.size() == 7 ? n[6] : 1);
    }
    IfsMap map;
    Placement placement;
    const auto read_rows = [](const Value& rows) {
        const std::vector<Vec3> row = list_of(vec3, 3, 3)(rows);
        return glm::transpose(Mat3(row[0], row[1], row[2]));
    };
    read(value, {{"matrix", placement.matrix, read_rows},
                 {"scale", placement.scale, factors3},
                 {"rotation", placement.rotation, read_rotation},
                 {"position", map.offset, point},
                 {"weight", map.weight, positive}});
    map.linear = Mat3(placement.to_matrix());
    return map;
}

}  // namespace

TurtleWord read_lsystem(const Value& value, Source& source, const Fields& more) {
    LSystem system;
    TurtleStyle style;
    int generations = 3;
    uint64_t chosen_seed = 0;
    read(value, Fields{required({"axiom", system.axiom, text}),
                       {"rules", [&](const Value& rules) { add_rules(rules, system); }},
                       {"generations", generations, whole(0, kMaxGenerations)},
                       {"seed", chosen_seed, seed},
                       {"angle", style.angle, angle},
                       {"step", style.step, positive},
                       {"radius", style.radius, positive},
                       {"thinning", style.thinning, positive},
                       {"shortening", style.shortening, positive},
                       {"draws", style.draws, text}} +
                    more);
    TurtleWord result{system.expand(generations, chosen_seed), style};
    source.spend(double(result.word.size()) * sizeof(Limb), double(result.word.size()) * 10 * generations);
    return result;
}

std::vector<IfsMap> read_ifs_maps(const Value& value) { return list_of(read_ifs_map, 1, kMaxIfsMaps)(value); }

}  // namespace rastrum::scene_file
