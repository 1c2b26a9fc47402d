// Robustness probes for an OpenGL 3.3 driver. One process runs one case; `run` runs them all.
#include <cstdio>
#include <string_view>

#include "robustness/harness.h"

namespace {

std::vector<Case> available_cases() {
    std::vector<Case> cases;
    for (const auto& topic : {habit_cases(), mistake_cases(), memory_cases(), limit_cases()})
        for (const Case& candidate : topic)
            if (candidate.available) cases.push_back(candidate);
    return cases;
}

int list_cases() {
    for (const Case& listed : available_cases()) std::puts(listed.name);
    return 0;
}

int name_renderer() {
    const Context context;
    report("ok", format("%s, %s", glGetString(GL_RENDERER), glGetString(GL_VERSION)));
    return 0;
}

int usage() {
    std::fputs("usage: probes NAME | --list | --renderer\n", stderr);
    return 2;
}

int run_case(std::string_view name) {
    for (const Case& candidate : available_cases()) {
        if (name != candidate.name) continue;
        candidate.run();
        report("ok", "");
        step("exiting");
        return 0;
    }
    return usage();
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return usage();
    const std::string_view argument = argv[1];
    if (argument == "--list") return list_cases();
    if (argument == "--renderer") return name_renderer();
    return run_case(argument);
}
